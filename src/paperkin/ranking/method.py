"""The Method seam: a way to index papers, and to rank them from that index."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import numpy as np

from paperkin.arrays import Integers, Mask
from paperkin.progress import Progress
from paperkin.ranking.query import Query
from paperkin.selection import Selection
from paperkin.store.catalogue import Catalogue
from paperkin.store.index_files import Index

if TYPE_CHECKING:
    from paperkin.ranking.bridge.querying.plan import Plan

SharedTerm = tuple[int, str, float]
"""A term of the bridge's index, the query's word that asks for it, and what it adds to a score."""
Select = Callable[[Selection], Mask]
"""For each paper number, whether that paper is selected."""


class Match(NamedTuple):
    number: int
    score: float
    because: tuple[tuple[str, str], ...] = ()
    guessed: tuple[tuple[str, str], ...] = ()
    shared: Sequence[SharedTerm] = ()
    """Weightiest first. Passages are marked by these, and chosen by the plan."""
    plan: "Plan | None" = None


class Ranker(Protocol):
    def rank(self, query: Query, selection: Selection, top: int, select: Select) -> list[Match]:
        """The best of the selected papers, best first.

        The lower number wins a tie. Several threads may call this at once.
        """


class Method(Protocol):
    @property
    def settings(self) -> Mapping[str, Any]:
        """All that an index depends on besides the papers, as JSON values.

        An index made under other settings is built again, so spaces are never mixed.
        """

    def build(self, catalogue: Catalogue, progress: Progress) -> Index:
        """Index every paper."""

    def build_delta(self, base: Index, since: int, catalogue: Catalogue) -> Index | None:
        """A small index of the papers written after revision `since`, when `base` was built.

        None asks for a full build instead.
        """

    def ranker(self, base: Index, delta: Index | None) -> Ranker:
        """Should be quick: it runs at every start."""


def eligible(numbers: Integers, query: Query, selected: Mask) -> Mask:
    """For each paper number, whether it is selected and is not one of the query's own."""
    passing: Mask = np.take(np.append(selected, False), numbers, mode="clip")
    for own in query.own_numbers:
        passing &= numbers != own
    return passing
