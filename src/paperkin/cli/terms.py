"""`paperkin terms`: how terms are translated, and the owner's last word on it."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from paperkin.cli.cluster import EngineOption, open_finder, refuse_engine
from paperkin.cli.console import open_library, printable, say
from paperkin.cli.output import Output, print_all, writing_to
from paperkin.cli.rows import Format
from paperkin.formats import check_sources, write_rows

if TYPE_CHECKING:
    from paperkin import TermEntry

app = typer.Typer(no_args_is_help=True)

Term = Annotated[str, typer.Argument(metavar="TERM", help="Quote a term of several words.")]
Translated = Annotated[str, typer.Argument(metavar="TRANSLATION", help="Or a synonym.")]
Lang = Annotated[
    str, typer.Option("--lang", metavar="LANG", help="The term's language. Default: detected.")
]
To = Annotated[
    str, typer.Option("--to", metavar="LANG", help="The translation's. Default: detected.")
]


@app.callback()
def _terms(context: typer.Context) -> None:
    """Show, add, block, import and export translations of terms."""
    if context.invoked_subcommand not in ("show", "missing"):
        refuse_engine(context, "Terms are changed in the library: then `publish` it again.")


@app.command()
def show(
    context: typer.Context,
    term: Term,
    lang: Lang = "",
    form: Format = "table",
    engine: EngineOption = None,
) -> None:
    """Show a term's translations, with their weight and source."""
    from paperkin import Terms

    with open_finder(context, engine) as finder:
        rows = [row._asdict() for row in finder.terms.show(term, lang=lang)]
        own = finder.terms.entries(term, lang=lang) if isinstance(finder.terms, Terms) else []
    _print(rows, form)
    if not rows:
        say(f"No translation of {term!r} is known. `paperkin terms add` gives it one.")
    elif form == "table" and not all(row["weight"] for row in rows):
        say("A search does not use those of weight 0: mostly, no paper has them.")
    if blocked := [entry.translation for entry in own if entry.kind == "blocked"]:
        say(f"Blocked: {', '.join(blocked)}.")


@app.command()
def add(
    context: typer.Context, term: Term, translation: Translated, lang: Lang = "", to: To = ""
) -> None:
    """Link a term and its translation, in both directions."""
    with open_library(context, create=True) as library:
        entry = library.terms.add(term, translation, lang=lang, translation_lang=to)
    say(f"Added {_pair(entry)}.")


@app.command()
def block(
    context: typer.Context, term: Term, translation: Translated, lang: Lang = "", to: To = ""
) -> None:
    """Never link the two, whatever any list or guess says."""
    with open_library(context, create=True) as library:
        entry = library.terms.block(term, translation, lang=lang, translation_lang=to)
    say(f"Blocked {_pair(entry)}.")


@app.command()
def remove(
    context: typer.Context,
    term: Term,
    translation: Annotated[
        str | None, typer.Argument(metavar="[TRANSLATION]", help="Default: all of the term's.")
    ] = None,
) -> None:
    """Forget what was added, blocked or imported for a term."""
    with open_library(context) as library:
        removed = library.terms.remove(term, translation)
    for entry in removed:
        say(f"{'Unblocked' if entry.kind == 'blocked' else 'Removed'} {_pair(entry)}.")


@app.command("import")
def import_file(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="CSV, TSV, Excel, SKOS or TBX.")],
    lang: Annotated[
        list[str] | None,
        typer.Option(metavar="LANG", help="Read only these languages. Give it twice or more."),
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take the file's pairs out again.")] = False,
) -> None:
    """Add the pairs of a sheet, a thesaurus or a termbase."""
    check_sources([file])
    languages = [code for given in lang or () for code in given.split(",")]
    with open_library(context, create=not undo) as library:
        done = library.terms.import_file(file, languages=languages, undo=undo)
    if left_out := done.unfindable:
        examples = "; ".join(term[:60] for term in left_out[:3])
        say(f"Left out {len(left_out):,} terms that are too long or not searched for: {examples}")
    print(f"Pairs read: {done.pairs:,}. {'Removed' if undo else 'New'}: {done.changed:,}.")


@app.command()
def export(context: typer.Context, output: Output = None) -> None:
    """Write what was added, blocked and imported, as CSV."""
    with open_library(context) as library, writing_to(output):
        library.terms.export(sys.stdout)
        sys.stdout.flush()


@app.command()
def missing(
    context: typer.Context,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="How many terms.")] = 100,
    form: Annotated[
        Literal["csv", "table", "jsonl"],
        typer.Option("--format", case_sensitive=False, help="The sheet to fill in is csv."),
    ] = "csv",
    output: Output = None,
    engine: EngineOption = None,
) -> None:
    """List the commonest terms with no trusted translation."""
    with open_finder(context, engine) as finder, writing_to(output):
        if form == "csv":
            finder.terms.export_missing(sys.stdout, top)
            sys.stdout.flush()
        else:
            _print([row._asdict() for row in finder.terms.missing(top)], form)


def _pair(entry: "TermEntry") -> str:
    return f"{entry.term} ({entry.term_lang}) ↔ {entry.translation} ({entry.translation_lang})"


def _print(rows: Sequence[dict[str, Any]], form: str) -> None:
    print_all(f"{printable(line)}\n" for line in write_rows(rows, form).splitlines())
