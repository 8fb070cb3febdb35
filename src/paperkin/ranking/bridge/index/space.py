"""Word vectors made comparable: without their language's accent, and with no dominant direction."""

from typing import NamedTuple

import numpy as np

from paperkin.arrays import Floats, Integers, unit


class Space(NamedTuple):
    means: Floats
    """A row per language. The first, that of authors, serves for a language never seen."""
    whitening: Floats

    @classmethod
    def fit(
        cls, vectors: Floats, languages: Integers, language_count: int, shrinkage: float = 0.1
    ) -> "Space":
        overall = vectors.sum(axis=0) / (len(vectors) + 1)
        means = language_means(vectors, languages, language_count, overall, prior=20)
        centred = unit(vectors - means[languages])
        width = vectors.shape[1]
        spreads, axes = np.linalg.eigh((centred.T @ centred).astype(np.float64))
        # Few words say little of the space: whitening by them alone would part them all.
        shrinkage = max(shrinkage, width / (width + len(vectors)))
        spreads = (1 - shrinkage) * spreads + shrinkage * spreads.mean() + 1e-9
        return cls(means, ((axes / np.sqrt(spreads)) @ axes.T).astype(np.float32))

    def place(self, vectors: Floats, languages: Integers) -> Floats:
        return unit((vectors - self.means[languages]) @ self.whitening)


def language_means(
    vectors: Floats, languages: Integers, count: int, fallback: Floats | float, prior: int
) -> Floats:
    """Each language's mean, leaning on `fallback` as if by `prior` rows."""
    members = (languages == np.arange(count)[:, None]).astype(np.float32)
    means = (members @ vectors + prior * fallback) / (members.sum(axis=1, keepdims=True) + prior)
    return np.asarray(means, np.float32)
