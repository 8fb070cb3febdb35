"""Answers on stdout, in the format asked for."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, TypeVar

import typer

from paperkin.cli.console import say
from paperkin.cli.hit_table import heading, hit_table
from paperkin.cli.output import print_all
from paperkin.cli.query_options import HitFormat
from paperkin.formats import write_hits, write_rows
from paperkin.papers import Hit, Paper

if TYPE_CHECKING:
    from paperkin import Cluster, Facets, Library

_Row = TypeVar("_Row")

Answer = tuple[str, list[Hit]]
"""A query's name and its hits."""
Lookup = Callable[[str], Paper]


def print_answers(
    answers: Iterable[Answer],
    form: HitFormat,
    get: Lookup,
    *,
    many: bool = False,
    nothing: str = "No papers found.",
) -> None:
    """Print each answer as it comes. `many` says that a table must name its query."""
    if form != "jsonl":
        answers = _saying_notes(answers, many)
    if form == "table":
        _print_tables(answers, get, many, nothing)
    else:
        print_all(write_hits(answers, form, get))


def print_facets(counted: Mapping[str, "Facets"], form: HitFormat) -> None:
    """For each query's name, a row for all its matches and one for each value."""
    groups = (
        (name, facet, counts)
        for name, facets in counted.items()
        for facet, counts in (
            ("all", {"": facets.total}),
            ("language", facets.languages),
            ("year", facets.years),
            ("venue", facets.venues),
        )
    )
    rows = [
        {"query": name, "facet": facet, "value": str(value), "papers": papers}
        for name, facet, counts in groups
        for value, papers in counts.items()
    ]
    print_all([write_rows(rows, form)])


def counting(answers: Iterable[_Row], total: int, library: "Library | Cluster") -> Iterator[_Row]:
    """Results that scroll by are their own progress, and a bar would be drawn among them."""
    for done, answer in enumerate(answers, 1):
        yield answer
        if not sys.stdout.isatty():
            library.progress("Answering", done, total)


def _saying_notes(answers: Iterable[Answer], many: bool) -> Iterator[Answer]:
    for name, hits in answers:
        for note in getattr(hits, "notes", ()):
            hint = " Add --no-correct to search as typed." if note.kind == "corrected" else ""
            say(f"{name}: {note.message}" if many else note.message + hint)
        yield name, hits


def _print_tables(answers: Iterable[Answer], get: Lookup, many: bool, nothing: str) -> None:
    for name, hits in answers:
        if many:
            typer.echo(heading(name), nl=False)
        if hits:
            typer.echo("".join(hit_table(hits, get)), nl=False)
        elif many:
            typer.echo(f"{nothing}\n")
        else:
            say(nothing)
