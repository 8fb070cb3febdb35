"""Ranking by cosine, for any method that gives each paper one vector."""

from collections.abc import Callable

import numpy as np

from paperkin.arrays import Floats, Integers, Mask, best, unit
from paperkin.papers import Paper, Text
from paperkin.ranking.choosing import eligible, weighted_examples
from paperkin.ranking.method import Example, Match, Query


def fullest_first(paper: Paper) -> list[Text]:
    """One text stands for a paper: a mean of two is less noisy, and would outrank other papers."""
    return sorted(paper.texts, key=lambda text: (not text.abstract, not text.body))


class DenseRanker:
    """`vectors` has a unit row for each of the ascending paper `numbers`.

    `embed` gives the unit vector of a paper that has no row. Zeros, in either, mean that the
    method can say nothing of the paper: it is never a hit, and as a query it finds nothing.
    """

    def __init__(
        self, numbers: Integers, vectors: Floats, embed: Callable[[Paper], Floats]
    ) -> None:
        self._numbers = numbers
        self._vectors = vectors
        self._embed = embed
        self._has_vector = vectors.any(axis=1)

    def rank(self, query: Query, allowed: Mask, top: int) -> list[Match]:
        rows = np.flatnonzero(self._has_vector & eligible(self._numbers, query, allowed))
        if not len(rows):
            return []
        parts = [weight * self._vector(example) for example, weight in weighted_examples(query)]
        if not np.any(parts[: len(query.like)]):
            return []
        direction = unit(np.sum(parts, axis=0)).astype(self._vectors.dtype)
        # BLAS rounds a row by its place in the matrix, so equal papers would not tie.
        scores = np.einsum("ij,j->i", self._vectors, direction)[rows]
        return [Match(int(self._numbers[rows[i]]), float(scores[i])) for i in best(scores, top)]

    def _vector(self, example: Example) -> Floats:
        if example.number is not None:
            row = np.searchsorted(self._numbers, example.number)
            if row < len(self._numbers) and self._numbers[row] == example.number:
                stored: Floats = self._vectors[row]
                return stored
        return self._embed(example.paper)
