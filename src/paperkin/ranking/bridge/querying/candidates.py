"""The seam between the ranker and an engine's inverted index."""

from typing import Protocol

from paperkin.arrays import Floats, Integers, Mask
from paperkin.ranking.bridge.index.rows import Rows
from paperkin.selection import Selection


class Candidates(Protocol):
    """The papers in the order of one query's first-stage scores.

    That score is the dot product of the query's weights with the paper's best text.
    """

    def best(self, selection: Selection, count: int) -> Integers:
        """The best selected papers, ascending. The lower number wins a tie, even one at zero."""

    def rows(self, numbers: Integers) -> Rows:
        """Those of some papers that `best` has named, given in ascending order."""

    def selected(self, selection: Selection, numbers: Integers) -> Mask:
        """Which of those papers are selected."""


class CandidateSource(Protocol):
    def candidates(self, terms: Integers, weights: Floats, without: list[int]) -> Candidates:
        """The weights are positive. The papers numbered in `without` are left out."""
