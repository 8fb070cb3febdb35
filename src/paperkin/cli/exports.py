"""`paperkin export`: the library in formats that other tools open."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Annotated

import typer

from paperkin.cli.console import open_library
from paperkin.cli.output import Output, print_all, writing_to
from paperkin.papers import Paper

export = typer.Typer(no_args_is_help=True, help="Write the library out for other tools.")

_FORMATS = {
    "bibtex": "BibTeX, under your own citation keys.",
    "ris": "RIS, for Zotero, EndNote and Mendeley.",
    "csv": "CSV that opens in a spreadsheet.",
    "jsonl": "JSON Lines, which `add` reads back without loss.",
}


def written(papers: Iterable[Paper], form: str) -> Iterator[str]:
    writer = getattr(import_module(f"paperkin.writers.{form}"), f"write_{form}")
    yield from writer(papers)


def _export(
    context: typer.Context,
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="Default: every paper.")
    ] = None,
    output: Output = None,
) -> None:
    with writing_to(output), open_library(context) as library, library._database.snapshot():
        papers = [library.get(paper_id) for paper_id in dict.fromkeys(ids)] if ids else library
        print_all(written(papers, str(context.info_name)))


for _form, _help in _FORMATS.items():
    export.command(_form, help=_help)(_export)
