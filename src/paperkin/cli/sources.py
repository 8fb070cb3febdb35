"""`paperkin sync` and `paperkin edit`."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, cast

import typer

from paperkin.cli.console import open_library, printable, say, say_remarks
from paperkin.errors import UsageError

if TYPE_CHECKING:
    from paperkin import RememberedSource, SyncReport


def sync(
    context: typer.Context,
    prune: Annotated[
        bool, typer.Option("--prune", help="Remove the papers that no source has any more.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Tell what would change, and change nothing.")
    ] = False,
    watch: Annotated[
        bool, typer.Option("--watch", help="Keep going: sync whenever a file changes.")
    ] = False,
    listing: Annotated[bool, typer.Option("--list", help="Only list the sources.")] = False,
    forget: Annotated[
        list[str] | None,
        typer.Option(metavar="SOURCE", help="Only stop following this one. Its papers stay."),
    ] = None,
) -> None:
    """Read again every source that was added."""
    from paperkin import UnfinishedError

    if (listing or forget) and (prune or dry_run or watch):
        raise UsageError("--list and --forget do not go with --prune, --dry-run or --watch.")
    with open_library(context) as library:
        if forget:
            library.sources.forget(*forget)
            say(f"No longer followed: {len(set(forget))}. Their papers stay.")
        elif not any(library.sources) and not watch:
            say("The library has no sources: `paperkin add` remembers what it is given.")
        elif listing:
            print(*(printable(_described(source)) for source in library.sources), sep="\n")
        elif watch:
            say("Watching the sources. Ctrl+C stops.")
            with suppress(KeyboardInterrupt):
                for report in library.sources.watch(prune=prune, dry_run=dry_run):
                    _print(report, dry_run)
        else:
            try:
                _print(library.sync(prune=prune, dry_run=dry_run), dry_run)
            except UnfinishedError as error:
                _print(cast("SyncReport", error.report), dry_run)
                raise


def edit(
    context: typer.Context,
    paper_id: Annotated[str, typer.Argument(metavar="ID")],
    changes: Annotated[
        list[str] | None,
        typer.Argument(metavar="FIELD=VALUE...", help="As in year=2020 or title:en=Bees."),
    ] = None,
    undo: Annotated[
        bool, typer.Option("--undo", help="Take back the named fields' edits, or else all.")
    ] = False,
) -> None:
    """Correct a paper. It lasts through later imports."""
    fields = {}
    for change in changes or ():
        field, sign, value = change.partition("=")
        fields[field] = value
        if not (sign or undo):
            raise UsageError(f"{change[:50]!r} is not FIELD=VALUE. Quote a value that has spaces.")
    with open_library(context) as library:
        paper = library.edit(paper_id, fields, undo=undo)
        edited = ", ".join(library.edits(paper.id))
    say(f"{paper.id} has edits of: {edited}." if edited else f"{paper.id} is as its sources say.")


def _described(source: "RememberedSource") -> str:
    columns = (f" --column {field}={header}" for field, header in (source.columns or {}).items())
    sets = (f" --set {name}" for name in source.sets if name)
    return "".join((source.location, *columns, *sets))


def _print(report: "SyncReport", dry_run: bool) -> None:
    say_remarks(report)
    pruned = set(report.pruned)
    for paper in report.left:
        fate = "another source has it" if paper.elsewhere else "--prune removes it"
        if paper.id in pruned:
            fate = "would be removed" if dry_run else "removed"
        print(printable(f"Left {paper.file}: {paper.id}  {paper.title} ({fate})"))
    print(f"{report}{' Dry run: nothing was changed.' * dry_run}", flush=True)
