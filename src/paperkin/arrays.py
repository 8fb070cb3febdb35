"""Array types, and the few operations on them that every numeric layer needs."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]

_STRIDE = 16


def unit(vectors: Floats) -> Floats:
    """Scale each row to length one. A row of zeros stays zeros."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    scaled: Floats = vectors / np.maximum(lengths, 1e-12)
    return scaled


def best(scores: Floats, count: int) -> Integers:
    """The positions of the highest scores, best first; the earlier position wins a tie."""
    if count >= len(scores):
        return (-scores).argsort(kind="stable")
    kept = _first_highest(scores, count)
    return kept[(-scores[kept]).argsort(kind="stable")]


def highest(scores: Floats, count: int) -> Integers:
    """The ascending places of the highest finite scores; the earlier place wins a tie."""
    if len(scores) > _STRIDE * count:
        # A sample gives a bar that a few times `count` clear: most scores are never sorted.
        bar = _nth_highest(scores[::_STRIDE], 1 + 3 * count // _STRIDE)
        places: Integers = (scores > bar).nonzero()[0]
        if len(places) >= count:
            return places[_first_highest(scores[places], count)]
        # A rare word or a narrow filter leaves most scores tied, which is slow to partition.
        if bar == -np.inf:
            return places
        tied = np.flatnonzero(scores == bar)[: count - len(places)]
        if len(places) + len(tied) == count:
            return np.union1d(places, tied)
    places = _first_highest(scores, count)
    return places[scores[places] > -np.inf]


def _first_highest(scores: Floats, count: int) -> Integers:
    if not 0 < count < len(scores):
        return np.arange(min(count, len(scores)))
    bar = _nth_highest(scores, count)
    places: Integers = (scores >= bar).nonzero()[0]
    if len(places) > count:
        is_tied = scores[places] == bar
        places = places[~is_tied | (is_tied.cumsum() <= is_tied.sum() + count - len(places))]
    return places


def _nth_highest(scores: Floats, nth: int) -> Any:
    return np.partition(scores, -nth)[-nth]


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


def spans(starts: Integers, rows: Integers) -> tuple[Integers, Integers]:
    """In a ragged table whose row r is `starts[r]:starts[r + 1]`: those rows' places and sizes."""
    first = starts[rows]
    sizes = starts[rows + 1] - first
    ends = sizes.cumsum()
    return (first - ends + sizes).repeat(sizes) + np.arange(ends[-1] if len(ends) else 0), sizes


def pieces(starts: Integers, ends: Integers, *arrays: NDArray[Any]) -> list[NDArray[Any]]:
    """Of each array, those stretches end to end. Long ones are copied faster than `spans` lists."""
    stretches = list(map(slice, starts.tolist(), ends.tolist()))
    return [
        np.frombuffer(bytearray().join(map(array.data.__getitem__, stretches)), array.dtype)
        for array in arrays
    ]


def distinct(values: Integers) -> tuple[Integers, Integers]:
    """The ascending values, and each one's place among them. A value and a place share 63 bits."""
    # Sorting values that carry their places is several times as fast as an `argsort`.
    bits = len(values).bit_length()
    packed = np.left_shift(values, bits, dtype=np.int64) | np.arange(len(values))
    packed.sort()
    ordered, order, is_first = packed >> bits, packed & (1 << bits) - 1, np.ones(len(values), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_first[1:])
    places = np.empty(len(values), np.intp)
    places[order] = is_first.cumsum() - 1
    return ordered[is_first], places


def look_up(ascending: Integers, wanted: Integers) -> tuple[Integers, Mask]:
    """Where each wanted value stands among the ascending ones, and whether it is there at all."""
    if not len(ascending):
        return np.zeros(len(wanted), np.intp), np.zeros(len(wanted), bool)
    places = np.minimum(ascending.searchsorted(wanted), len(ascending) - 1)
    return places, ascending[places] == wanted


def sums(groups: Integers, values: Floats, count: int) -> Floats:
    """The sum of the values in each of `count` groups."""
    return np.bincount(groups, values, count).astype(float, copy=False)
