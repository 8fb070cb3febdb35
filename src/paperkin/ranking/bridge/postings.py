"""The embedded inverted index, which picks the candidates worth scoring exactly."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from paperkin.arrays import Floats, Integers, spans
from paperkin.ranking.bridge.rows import Rows


def invert(rows: Rows, term_count: int) -> csr_array:
    """For each term, the rows that have it."""
    return csr_array((rows.weights, rows.terms, rows.starts), (len(rows), term_count)).T.tocsr()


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
        by_paper = np.full(len(self.numbers), -np.inf, np.float32)
        np.maximum.at(by_paper, self._paper_of, by_row)
        return by_paper

    def texts(self, papers: Integers) -> Rows:
        """All the rows of the papers at those places in `numbers`."""
        return self.rows.take(spans(self._paper_starts, papers)[0])
