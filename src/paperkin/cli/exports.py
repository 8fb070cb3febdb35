"""`paperkin export`: the library in formats that other tools open."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paperkin.cli.console import open_library, say
from paperkin.cli.output import Output, writing_to

if TYPE_CHECKING:
    from paperkin import Library

export = typer.Typer(no_args_is_help=True, help="Write the library out for other tools.")

_FORMATS = {
    "bibtex": "BibTeX, under your own citation keys.",
    "ris": "RIS, for Zotero, EndNote and Mendeley.",
    "csv": "CSV that opens in a spreadsheet.",
    "jsonl": "JSON Lines, which `add` reads back without loss.",
}


def print_papers(library: "Library", form: str, ids: Iterable[str] | None) -> None:
    library.export(sys.stdout, format=form, ids=ids)
    sys.stdout.flush()


def _export(
    context: typer.Context,
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="Default: every paper.")
    ] = None,
    output: Output = None,
) -> None:
    with writing_to(output), open_library(context) as library:
        print_papers(library, str(context.info_name), ids or None)


for _form, _help in _FORMATS.items():
    export.command(_form, help=_help)(_export)


@export.command("site")
def export_site(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    top: Annotated[int, typer.Option(min=1, max=20, metavar="N", help="Papers in a list.")] = 10,
    lang: Annotated[
        str, typer.Option(metavar="any|same|other|CODE", help="Which papers to list.")
    ] = "any",
) -> None:
    """The "similar papers" widget with all its lists, as static files."""
    from paperkin.web.widget.static_site import export_widget

    with open_library(context) as library:
        count = export_widget(library, folder, top, lang)
    say(f"Wrote lists for {count:,} papers to {folder}. Upload it, and put this on each article:")
    typer.echo('<script async src="ADDRESS_OF_THE_FOLDER/widget.js"></script>')
