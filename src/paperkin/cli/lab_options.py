"""`--format table|jsonl`, and rows of figures printed in it."""

import sys
from collections.abc import Sequence
from typing import Annotated, Any, Literal

import typer

from paperkin.cli.console import say

Format = Annotated[
    Literal["table", "jsonl"],
    typer.Option("--format", case_sensitive=False, help="How to print the results."),
]


def print_rows(rows: Sequence[dict[str, Any]], form: str) -> None:
    from paperkin.evaluation.tables import jsonl, markdown

    if not rows:
        say("There is nothing to measure: the library has too few papers.")
    sys.stdout.write(jsonl(rows) if form == "jsonl" else markdown(rows))
    sys.stdout.flush()
