"""Answers on stdout, in the format asked for."""

from collections.abc import Callable, Iterable

import typer

from paperkin.cli.console import say
from paperkin.cli.hit_table import heading, hit_table
from paperkin.cli.output import print_all
from paperkin.cli.query_options import HitFormat
from paperkin.formats import write_hits
from paperkin.papers import Hit, Paper

Answer = tuple[str, list[Hit]]
"""A query's name and its hits."""
Lookup = Callable[[str], Paper]


def print_answers(
    answers: Iterable[Answer], form: HitFormat, get: Lookup, *, many: bool = False
) -> None:
    """Print each answer as it comes. `many` says that a table must name its query."""
    if form == "table":
        _print_tables(answers, get, many)
    else:
        print_all(write_hits(answers, form, get))


def _print_tables(answers: Iterable[Answer], get: Lookup, many: bool) -> None:
    for name, hits in answers:
        if many:
            typer.echo(heading(name), nl=False)
        if hits:
            typer.echo("".join(hit_table(hits, get)), nl=False)
        elif many:
            typer.echo("No papers found.\n")
        else:
            say("No papers found.")
