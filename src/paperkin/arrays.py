"""Array types, and the few operations on them that every numeric layer needs."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


def unit(vectors: Floats) -> Floats:
    """Scale each row to length one. A row of zeros stays zeros."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    scaled: Floats = vectors / np.maximum(lengths, 1e-12)
    return scaled


def best(scores: Floats, count: int) -> Integers:
    """The positions of the highest scores, best first; the earlier position wins a tie."""
    if count >= len(scores):
        return np.argsort(-scores, kind="stable")
    cut = len(scores) - count
    kept = np.flatnonzero(scores >= np.partition(scores, cut)[cut])
    return kept[np.argsort(-scores[kept], kind="stable")[:count]]


def blocks(total: int, size: int) -> Iterator[slice]:
    """Consecutive slices of at most `size` that cover `range(total)`."""
    return (slice(start, min(start + size, total)) for start in range(0, total, size))


def quantise_rows(rows: Floats, limit: int = 127) -> tuple[NDArray[np.int8], Floats]:
    """Whole numbers within ±limit, and for each row the factor that gives it back."""
    peaks = np.maximum(rows.max(axis=1, initial=1e-12), -rows.min(axis=1, initial=0))
    scales = (peaks / limit).astype(np.float32)
    codes = np.empty(rows.shape, np.int8)
    for block in blocks(len(rows), 4096):
        codes[block] = np.rint(rows[block] / scales[block, None])
    return codes, scales
