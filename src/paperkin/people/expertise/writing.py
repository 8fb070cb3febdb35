"""Submissions' reviewers in the formats that other programs read."""

from collections.abc import Iterable, Iterator, Sequence

from paperkin.people.expertise.reviewers import Reviewer
from paperkin.writers.csv import csv_header, csv_line
from paperkin.writers.hits import json_line

Answer = tuple[str, Sequence[Reviewer]]
"""A submission's name and its reviewers."""


def _jsonl(answers: Iterable[Answer]) -> Iterator[str]:
    return (json_line({"id": name, "people": people}) for name, people in answers)


def _csv(answers: Iterable[Answer]) -> Iterator[str]:
    header = csv_header("query rank name score conflicts papers titles".split())
    for name, people in answers:
        yield header  # Only now, so that a query that fails prints nothing.
        header = ""
        for rank, each in enumerate(people, 1):
            lists = (
                map(str, each.conflicts),
                (hit.id for hit in each.papers),
                (hit.title for hit in each.papers),
            )
            yield csv_line((name, rank, each.name, each.score, *map("; ".join, lists)))
    yield header


WRITERS = {"jsonl": _jsonl, "csv": _csv}
