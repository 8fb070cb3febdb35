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
        self._paper_of = None if is_first.all() else is_first.cumsum() - 1

    def scores(self, terms: Integers, weights: Floats) -> Floats:
        """For each paper, the sum over those terms alone, in its best text."""
        known = terms < self._postings.shape[0]
        by_row: Floats = self._postings[terms[known]].T @ weights[known].astype(np.float32)
        if self._paper_of is None:
            return by_row
        by_paper = np.zeros(len(self.numbers), np.float32)
        np.maximum.at(by_paper, self._paper_of, by_row)
        return by_paper

    def texts(self, papers: Integers) -> Rows:
        """All the rows of the papers at those places in `numbers`."""
        return self.rows.take(spans(self._paper_starts, papers)[0])


class Segments:
    """Papers stand in one line: the base's, then the delta's."""

    def __init__(self, base: Index, delta: Index | None) -> None:
        self._parts = [Segment(index.arrays) for index in (base, delta) if index]
        self.numbers = np.concatenate([part.numbers for part in self._parts])
        self._superseded = _places(self._parts[:1], self._parts[1].numbers) if delta else []

    def scores(self, terms: Integers, weights: Floats, without: list[int]) -> Floats:
        scores = np.concatenate([part.scores(terms, weights) for part in self._parts])
        scores[self._superseded] = -np.inf
        scores[_places(self._parts, np.array(without, np.intp))] = -np.inf
        return scores

    def rows(self, places: Integers) -> Rows:
        base, size = self._parts[0], len(self._parts[0].numbers)
        if not len(places) or places[-1] < size:
            return base.texts(places)
        later = self._parts[1].texts(places[places >= size] - size)
        return Rows.merge([base.texts(places[places < size]), later])


class EmbeddedSource(NamedTuple):
    segments: Segments
    select: Select

    def candidates(self, terms: Integers, weights: Floats, without: list[int]) -> "_Scored":
        return _Scored(self.segments, self.select, self.segments.scores(terms, weights, without))


class _Scored(NamedTuple):
    segments: Segments
    select: Select
    scores: Floats

    def best(self, selection: Selection, count: int) -> Rows:
        passing = self.selected(selection, self.segments.numbers)
        return self.segments.rows(highest(np.where(passing, self.scores, -np.inf), count))

    def selected(self, selection: Selection, numbers: Integers) -> Mask:
        return self.select(selection).take(numbers)


def _places(segments: list[Segment], numbers: Integers) -> list[int]:
    """Where those papers stand in the line of those segments."""
    found, start = [], 0
    for segment in segments:
        places, present = look_up(segment.numbers, numbers)
        found += (places[present] + start).tolist()
        start += len(segment.numbers)
    return found
