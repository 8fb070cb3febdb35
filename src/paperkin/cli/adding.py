"""`paperkin add`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paperkin.cli.console import open_library, say, say_remarks
from paperkin.errors import UsageError
from paperkin.formats import check_sources

if TYPE_CHECKING:
    from paperkin import Report


def add(
    context: typer.Context,
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="SOURCE...", help="Files, folders and OAI-PMH addresses."),
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="FIELD=HEADER", help="The column of a sheet that holds a field."),
    ] = None,
    sets: Annotated[
        list[str] | None, typer.Option("--set", metavar="SET", help="Harvest only this set.")
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(metavar="NAME_OR_FOLDER", help="Use this encoder in the library from now on."),
    ] = None,
    glossary: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Link these terms and translations from now on."),
    ] = None,
    deep: Annotated[
        bool | None,
        typer.Option("--deep/--no-deep", help="Also encode whole sentences: better, but slower."),
    ] = None,
    lexicon: Annotated[
        bool | None,
        typer.Option("--lexicon/--no-lexicon", help="Use the built-in terms, as at first, or not."),
    ] = None,
    refit: Annotated[
        bool, typer.Option("--refit", help="Build the index anew from all the papers.")
    ] = False,
) -> None:
    """Add papers from files, folders or journals. They are searchable when it returns."""
    from paperkin import UnfinishedError

    is_setting = bool(model or glossary) or deep is not None or lexicon is not None
    if not (sources or is_setting or refit):
        raise UsageError("Name a file, a folder or an OAI-PMH address to add.")
    columns = dict(map(_field_and_header, column or ()))
    check_sources(sources or ())
    try:
        with open_library(context, create=bool(sources) or is_setting) as library:
            report = library.add(
                *sources or (),
                columns=columns,
                sets=sets or (),
                model=model,
                glossary=glossary,
                deep=deep,
                lexicon=lexicon,
                refit=refit,
            )
    except UnfinishedError as error:
        # The error itself names the cause when there was only one thing to read.
        if error.report.kept or error.report.withdrawn or error.report.read > 1:
            _print(error.report)
        raise
    if sources:
        _print(report)
    else:
        say("The index is up to date. `paperkin status` shows the library's settings.")


def _field_and_header(option: str) -> tuple[str, str]:
    field, _, header = map(str.strip, option.partition("="))
    if not field or not header:
        raise UsageError(f"--column takes FIELD=HEADER, such as title=Name, and not {option!r}.")
    return field.lower(), header


def _print(report: "Report") -> None:
    say_remarks(report)
    print(report)
