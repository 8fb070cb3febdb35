"""Ranking by cosine, for any method that gives each paper one vector."""

from collections.abc import Callable

import numpy as np

from paperkin.arrays import Floats, Integers, best, unit
from paperkin.papers import Paper, Text
from paperkin.ranking.method import Match, Select, eligible
from paperkin.ranking.query import Example, Query, TextQuery
from paperkin.selection import Selection


def fullest_first(subject: Paper | Text) -> list[Text]:
    """One text stands for a paper: a mean of two is less noisy, and would outrank other papers."""
    texts = [subject] if isinstance(subject, Text) else subject.texts
    return sorted(texts, key=lambda text: (not text.abstract, not text.body))


class DenseRanker:
    """`vectors` has a unit row for each of the ascending paper `numbers`.

    `embed` gives the unit vector of a typed text, or of a paper that has no row. Zeros mean that
    the method can say nothing of a paper: it is never a hit, and as a query it finds nothing.
    """

    def __init__(
        self, numbers: Integers, vectors: Floats, embed: Callable[[Paper | Text], Floats]
    ) -> None:
        self._numbers = numbers
        self._vectors = vectors
        self._embed = embed
        self._has_vector = vectors.any(axis=1)

    def rank(self, query: Query, selection: Selection, top: int, select: Select) -> list[Match]:
        rows = np.flatnonzero(self._has_vector & eligible(self._numbers, query, select(selection)))
        if not len(rows):
            return []
        direction = unit(self._direction(query)).astype(self._vectors.dtype)
        if not direction.any():
            return []
        # BLAS rounds a row by its place in the matrix, so equal papers would not tie.
        scores = np.einsum("ij,j->i", self._vectors, direction)[rows]
        return [Match(int(self._numbers[rows[i]]), float(scores[i])) for i in best(scores, top)]

    def _direction(self, query: Query) -> Floats:
        if isinstance(query, TextQuery):
            return self._embed(query.text)
        parts = [weight * self._vector(example) for example, weight in query.weighted]
        total: Floats = np.sum(parts, axis=0) * np.any(parts[: len(query.like)])
        return total

    def _vector(self, example: Example) -> Floats:
        if example.number is not None:
            row = np.searchsorted(self._numbers, example.number)
            if row < len(self._numbers) and self._numbers[row] == example.number:
                stored: Floats = self._vectors[row]
                return stored
        return self._embed(example.paper)
