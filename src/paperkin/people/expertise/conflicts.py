"""Ties between people that an editor should know of before asking one to review the other."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from paperkin.papers import Paper
from paperkin.people.identity.register import Person
from paperkin.text.spelling import romanise

_WORD = re.compile(r"[^\W_]{2,}")
_FILLERS = frozenset("the of for and at in de du des la le der für im ран ras".split())


@dataclass(frozen=True, slots=True)
class Conflict:
    """A tie with a submission's authors: a joint paper, or an affiliation in common."""

    kind: Literal["coauthor", "colleague"]
    shared: str
    """The name of that author, or the affiliation."""
    year: int | None = None
    """Of the latest paper that shows it."""

    def __str__(self) -> str:
        tie = "co-author of" if self.kind == "coauthor" else "colleague at"
        return f"{tie} {self.shared}" + f" ({self.year})" * bool(self.year)


def affiliations_of(papers: Sequence[Paper]) -> dict[str, int | None]:
    """Where the author of those papers has worked, each with the latest year, latest first.

    Papers do not say which author has which affiliation. So one counts if it can only be theirs,
    or if it stands on most of their papers, which are several.
    """
    placed = [paper for paper in papers if paper.affiliations]
    counts = Counter(place for paper in placed for place in set(paper.affiliations))
    own = {place for place, count in counts.items() if count > max(len(placed) / 2, 1)}
    own.update(
        place
        for paper in placed
        if len(paper.authors) == 1 or len(paper.affiliations) == 1
        for place in paper.affiliations
    )
    latest: dict[str, int | None] = {}
    for paper in _latest_first(placed):
        for place in filter(own.__contains__, paper.affiliations):
            latest.setdefault(place, paper.year)
    return latest


def conflicts_of(
    papers: Sequence[Paper], authors: Sequence[Person], places: Sequence[str]
) -> tuple[Conflict, ...]:
    """`papers` are all of a candidate's; the authors and their places are the submission's."""
    found = []
    for author in authors:
        joint = (
            p for p in _latest_first(papers) if not set(author.spellings).isdisjoint(p.authors)
        )
        found += [Conflict("coauthor", author.name, paper.year) for paper in joint][:1]
    found += [
        Conflict("colleague", place, year)
        for place, year in affiliations_of(papers).items()
        if any(_same_place(place, other) for other in places)
    ]
    return tuple(found)


def _latest_first(papers: Iterable[Paper]) -> list[Paper]:
    return sorted(papers, key=lambda paper: -(paper.year or 0))


def _same_place(one: str, other: str) -> bool:
    """Whether they name one institution, whatever the city or the department."""
    ours, theirs = _institutions(one), _institutions(other)
    return any(
        a == b or (min(len(a), len(b)) > 2 and (a < b or b < a)) for a in ours for b in theirs
    )


def _institutions(affiliation: str) -> list[frozenset[str]]:
    parts = [frozenset(_WORD.findall(romanise(part))) - _FILLERS for part in affiliation.split(",")]
    named = [part for part in parts if any(word.startswith("universi") for word in part)]
    return [part for part in named or parts[:1] if part]
