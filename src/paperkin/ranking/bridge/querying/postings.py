"""Candidates from the memory-mapped postings of a base segment and a delta segment."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from paperkin.arrays import Floats, Integers, Mask, highest, look_up, spans
from paperkin.ranking.bridge.index.rows import Rows
from paperkin.ranking.method import Select
from paperkin.selection import Selection
from paperkin.store.index_files import Index

_MASKS_KEPT = 8


class Segment:
    """The rows of one index file."""

    def __init__(self, arrays: Mapping[str, Any]) -> None:
        self.rows = Rows.from_arrays(arrays)
        parts = arrays["posting_weights"], arrays["posting_rows"], arrays["posting_starts"]
        self._postings = csr_array(parts, (len(parts[2]) - 1, len(self.rows)))
        numbers = self.rows.numbers
        is_first = np.diff(numbers, prepend=-1) != 0
        self._paper_starts = np.append(np.flatnonzero(is_first), len(numbers))
        self.numbers = numbers[is_first].astype(np.intp)
        """The papers, ascending."""
        self._later_rows = np.flatnonzero(~is_first)
        self._later_papers = self._later_rows - np.arange(1, len(self._later_rows) + 1)

    def scores(self, terms: Integers, weights: Floats) -> Floats:
        """For each paper, the sum over those terms alone, in its best text."""
        known = terms < self._postings.shape[0]
        by_row: Floats = self._postings[terms[known]].T @ weights[known].astype(np.float32)
        if not len(self._later_rows):
            return by_row
        by_paper = by_row.take(self._paper_starts[:-1])
        np.maximum.at(by_paper, self._later_papers, by_row.take(self._later_rows))
        return by_paper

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
