"""`--format table|jsonl`, and rows of figures printed in it."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

import typer

from paperkin.cli.console import say
from paperkin.cli.output import print_all
from paperkin.formats import write_rows

Format = Annotated[
    Literal["table", "jsonl"],
    typer.Option("--format", case_sensitive=False, help="How to print the results."),
]


def print_rows(rows: Sequence[dict[str, Any]], form: str) -> None:
    if not rows:
        say("There is nothing to measure: the library has too few papers.")
    print_all([write_rows(rows, form)])
