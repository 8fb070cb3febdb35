"""Word vectors made comparable: without their language's accent, and with no dominant direction."""

from typing import NamedTuple

import numpy as np

from paperkin.arrays import Floats, Integers, unit

PRIOR_TEXTS = 10
"""The mean of fewer texts or words than this says more of them than of their language."""


class Space(NamedTuple):
    means: Floats
    """A row per language. The first, that of authors, serves for a language never seen."""
    whitening: Floats

    @classmethod
    def fit(
        cls, vectors: Floats, languages: Integers, language_count: int, shrinkage: float = 0.1
    ) -> "Space":
        means = language_means(vectors, languages, language_count)
        centred = unit(vectors - means[languages])
        width = vectors.shape[1]
        variances, axes = np.linalg.eigh((centred.T @ centred).astype(np.float64))
        # Few words say little of the space: whitening by them alone would part them all.
        shrinkage = max(shrinkage, width / (width + len(vectors)))
        variances = (1 - shrinkage) * variances + shrinkage * variances.mean() + 1e-9
        return cls(means, ((axes / np.sqrt(variances)) @ axes.T).astype(np.float32))

    def place(self, vectors: Floats, languages: Integers) -> Floats:
        return unit((vectors - self.means[languages]) @ self.whitening)


def language_means(vectors: Floats, languages: Integers, count: int) -> Floats:
    """Each language's mean, leaning on that of all."""
    overall = vectors.sum(axis=0) / (len(vectors) + PRIOR_TEXTS)
    members = (languages == np.arange(count)[:, None]).astype(np.float32)
    sizes = members.sum(axis=1, keepdims=True) + PRIOR_TEXTS
    return np.asarray((members @ vectors + PRIOR_TEXTS * overall) / sizes, np.float32)
