"""Pairs that are probably one paper, but not surely enough to be merged unasked."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from paperkin.intake.duplicates.copies import find_copies
from paperkin.intake.duplicates.translations import Neighbours, find_translations
from paperkin.papers import Paper
from paperkin.progress import Progress


class Duplicate(NamedTuple):
    """`first` was added earlier."""

    first: str
    second: str
    kind: Literal["duplicate", "translation"]
    reason: str


def find_duplicates(
    papers: Sequence[Paper], neighbours: Neighbours, progress: Progress
) -> list[Duplicate]:
    order = {paper.id: position for position, paper in enumerate(papers)}
    found: dict[tuple[str, str], Duplicate] = {}
    for one, other, facts in (
        *find_copies(papers),
        *find_translations(papers, neighbours, progress),
    ):
        first, second = sorted((one.id, other.id), key=order.__getitem__)
        is_copy, reason = one.lang == other.lang, ", ".join([*facts, *_years(one, other)])
        pair = Duplicate(first, second, "duplicate" if is_copy else "translation", reason)
        found.setdefault((first, second), pair)
    return sorted(found.values(), key=lambda p: (p.kind, order[p.first], order[p.second]))


def _years(one: Paper, other: Paper) -> list[str]:
    if not (one.year and other.year):
        return []
    first, last = sorted((one.year, other.year))
    return ["same year" if first == last else f"years {first} and {last}"]
