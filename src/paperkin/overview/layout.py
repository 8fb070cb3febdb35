"""From papers' vectors to places in the unit square."""

from importlib.util import find_spec

import numpy as np

from paperkin.arrays import Floats

_KEPT_COMPONENTS = 50
_MOST_PERPLEXITY = 30
_FEWEST_TO_REFINE = 10


def rough_layout(vectors: Floats) -> Floats:
    """The first two principal components."""
    return _fitted(_components(vectors, 2))


def can_refine(papers: int) -> bool:
    return papers >= _FEWEST_TO_REFINE and find_spec("openTSNE") is not None


def refined_layout(vectors: Floats) -> Floats:
    """t-SNE (van der Maaten and Hinton 2008), which keeps a paper beside its neighbours."""
    from openTSNE import TSNE

    embed = TSNE(
        perplexity=min(_MOST_PERPLEXITY, len(vectors) / 6),
        metric="cosine",
        neighbors="exact",
        negative_gradient_method="bh",
        random_state=0,
    )
    return _fitted(np.asarray(embed.fit(_components(vectors, _KEPT_COMPONENTS))))


def _components(vectors: Floats, count: int) -> Floats:
    centred = vectors - vectors.mean(axis=0)
    _, axes = np.linalg.eigh(centred.T @ centred)
    projected: Floats = centred @ axes[:, : -count - 1 : -1]
    return projected


def _fitted(places: Floats) -> Floats:
    low, high = places.min(axis=0), places.max(axis=0)
    fitted: Floats = 0.5 + (places - (low + high) / 2) / np.maximum(high - low, 1e-6)
    return fitted.clip(0, 1)
