"""Texts as the index holds them."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from paperkin.arrays import Floats, Integers, pieces, unit

WEIGHT_UNIT = 0xFFFF
"""What a weight of 1 is stored as."""


@dataclass(frozen=True)
class Rows:
    """A row per text, in the order of their papers' numbers."""

    numbers: Integers
    languages: Integers
    sizes: Integers
    """How many different words each has."""
    centroids: NDArray[np.int8]
    starts: Integers
    """Row r has `terms[starts[r]:starts[r + 1]]`, with the `weights` in the same places."""
    terms: Integers
    weights: NDArray[np.uint16]

    def __len__(self) -> int:
        return len(self.numbers)

    def take(self, rows: Integers) -> "Rows":
        firsts, ends = self.starts[rows], self.starts[1:][rows]
        starts = np.zeros(len(rows) + 1, np.int64)
        (ends - firsts).cumsum(out=starts[1:])
        by_row = (
            self.numbers[rows],
            self.languages[rows],
            self.sizes[rows],
            self.centroids.take(rows, 0),
        )
        return Rows(*by_row, starts, *pieces(firsts, ends, self.terms, self.weights))

    @classmethod
    def merge(cls, parts: list["Rows"]) -> "Rows":
        """The rows of all the parts, which share no paper."""
        parts = [part for part in parts if len(part)] or parts[:1]
        if len(parts) == 1:
            return parts[0]
        joined = {
            field.name: np.concatenate([getattr(part, field.name) for part in parts])
            for field in fields(cls)
            if field.name != "starts"
        }
        counts = [np.diff(part.starts) for part in parts]
        rows = cls(starts=np.concatenate([[0], *counts]).cumsum(), **joined)
        return rows.take(np.argsort(rows.numbers, kind="stable"))

    def arrays(self) -> dict[str, Any]:
        return {f"row_{field.name}": getattr(self, field.name) for field in fields(self)}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> Self:
        return cls(*(arrays[f"row_{field.name}"] for field in fields(cls)))


def pack_weights(weights: Floats) -> NDArray[np.uint16]:
    """Rounded to the nine significant bits that Lucene keeps, so that all engines sum alike."""
    whole = np.ceil(np.minimum(weights, 1) * WEIGHT_UNIT).astype(np.float32)
    packed: NDArray[np.uint16] = (
        (whole.view(np.uint32) >> 15 << 15).view(np.float32).astype(np.uint16)
    )
    return packed


def centroid_unit(width: int) -> float:
    """What a component of 1 would be stored as: a byte then spans five usual components."""
    return float(127 * width**0.5 / 5)


def pack_centroids(vectors: Floats) -> NDArray[np.int8]:
    scaled = unit(vectors) * centroid_unit(vectors.shape[-1])
    packed: NDArray[np.int8] = np.rint(scaled.clip(-127, 127)).astype(np.int8)
    return packed
