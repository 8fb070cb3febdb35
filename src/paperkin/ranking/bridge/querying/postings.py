"""Candidates from the memory-mapped postings of a base segment and a delta segment."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import numpy as np

from paperkin.arrays import Floats, Integers, Mask, highest, look_up, pieces, spans
from paperkin.ranking.bridge.index.rows import Rows
from paperkin.ranking.method import Select
from paperkin.selection import Selection
from paperkin.store.index_files import Index

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# SciPy sums more postings faster than NumPy does, but takes as long to import as a search takes.
_FEW_POSTINGS = 1 << 16

_MASKS_KEPT = 8


class Segment:
    """The rows of one index file."""

    def __init__(self, arrays: Mapping[str, Any]) -> None:
        self.rows = Rows.from_arrays(arrays)
        self._weights, self._holders = arrays["posting_weights"], arrays["posting_rows"]
        self._starts = arrays["posting_starts"]
        numbers = self.rows.numbers
        is_first = np.diff(numbers, prepend=-1) != 0
        self._paper_starts = np.append(np.flatnonzero(is_first), len(numbers))
        self.numbers = numbers[is_first].astype(np.intp)
        """The papers, ascending."""
        self._later_rows = np.flatnonzero(~is_first)
        self._later_papers = self._later_rows - np.arange(1, len(self._later_rows) + 1)

    def scores(self, terms: Integers, weights: Floats) -> Floats:
        """For each paper, the sum over those terms alone, in its best text."""
        known = terms < len(self._starts) - 1
        by_row = self._row_scores(terms[known], weights[known].astype(np.float32))
        if not len(self._later_rows):
            return by_row
        by_paper = by_row.take(self._paper_starts[:-1])
        np.maximum.at(by_paper, self._later_papers, by_row.take(self._later_rows))
        return by_paper

    def _row_scores(self, terms: Integers, weights: Floats) -> Floats:
        starts, ends = self._starts[terms], self._starts[terms + 1]
        sizes = ends - starts
        if sizes.sum() > _FEW_POSTINGS:
            return cast(Floats, self._postings[terms].T @ weights)
        by_row = np.zeros(len(self.rows), np.float32)
        holders, held = pieces(starts, ends, self._holders, self._weights)
        products = weights.repeat(sizes)
        products *= held
        np.add.at(by_row, holders, products)
        return by_row

    @cached_property
    def _postings(self) -> "csr_array":
        from scipy.sparse import csr_array

        shape = len(self._starts) - 1, len(self.rows)
        return csr_array((self._weights, self._holders, self._starts), shape)

    def texts(self, numbers: Integers) -> Rows:
        """All the rows of those papers."""
        places = self.numbers.searchsorted(numbers)
        return self.rows.take(spans(self._paper_starts, places)[0])


class Segments:
    """Papers stand in one line: the base's, then the delta's."""

    def __init__(self, base: Index, delta: Index | None) -> None:
        self._parts = [Segment(index.arrays) for index in (base, delta) if index]
        self.numbers = np.concatenate([part.numbers for part in self._parts])
        self._superseded = (
            _places(self._parts[:1], self._parts[-1].numbers.tolist()) if delta else []
        )
        self._passing: dict[int, tuple[Mask, Integers]] = {}

    def scores(self, terms: Integers, weights: Floats, without: list[int]) -> Floats:
        first, *later = (part.scores(terms, weights) for part in self._parts)
        scores = np.concatenate([first, *later]) if later else first
        if left_out := self._superseded + _places(self._parts, without):
            scores[left_out] = -np.inf
        return scores

    def passing(self, selected: Mask) -> Integers:
        """Where the selected papers stand. Every query asks it of the same few masks."""
        if not (kept := self._passing.get(id(selected))):
            if len(self._passing) >= _MASKS_KEPT:
                self._passing = {}
            # The mask is held so that no other gets its id.
            kept = self._passing[id(selected)] = selected, selected.take(self.numbers).nonzero()[0]
        return kept[1]

    def rows(self, numbers: Integers) -> Rows:
        base, *later = self._parts
        if not later:
            return base.texts(numbers)
        is_newer = look_up(later[0].numbers, numbers)[1]
        return Rows.merge([base.texts(numbers[~is_newer]), later[0].texts(numbers[is_newer])])


class EmbeddedSource(NamedTuple):
    segments: Segments
    select: Select

    def candidates(self, terms: Integers, weights: Floats, without: list[int]) -> "_Scored":
        return _Scored(self.segments, self.select, self.segments.scores(terms, weights, without))


class _Scored(NamedTuple):
    segments: Segments
    select: Select
    scores: Floats

    def best(self, selection: Selection, count: int) -> Integers:
        places = self.segments.passing(self.select(selection))
        numbers = self.segments.numbers[places[highest(self.scores.take(places), count)]]
        numbers.sort()
        return numbers

    def rows(self, numbers: Integers) -> Rows:
        return self.segments.rows(numbers)

    def selected(self, selection: Selection, numbers: Integers) -> Mask:
        return self.select(selection).take(numbers)


def _places(segments: list[Segment], numbers: list[int]) -> list[int]:
    """Where those papers stand in the line of those segments."""
    found, start = [], 0
    for segment in segments if numbers else ():
        places, present = look_up(segment.numbers, np.array(numbers))
        found += (places[present] + start).tolist()
        start += len(segment.numbers)
    return found
