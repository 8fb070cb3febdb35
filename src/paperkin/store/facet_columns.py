"""Every paper's year, venue and languages as arrays, so that any set of papers is soon counted."""

from typing import Any

import numpy as np

from paperkin.arrays import Mask
from paperkin.store.database import Database


class FacetColumn:
    def __init__(self, rows: list[tuple[int, object]]) -> None:
        """Each row is a paper's number and one of its values."""
        codes: dict[object, int] = {}
        self._numbers = np.array([number for number, _ in rows], np.intp)
        self._codes = np.array([codes.setdefault(value, len(codes)) for _, value in rows], np.intp)
        self._values = list(codes)

    def count(self, chosen: Mask) -> dict[Any, int]:
        """`chosen` tells for each paper number whether to count it."""
        counted = np.take(np.append(chosen, False), self._numbers, mode="clip")
        counts = np.bincount(self._codes[counted], minlength=len(self._values))
        return {self._values[code]: int(counts[code]) for code in np.flatnonzero(counts)}


def facet_columns(database: Database) -> tuple[FacetColumn, FacetColumn, FacetColumn]:
    """Of years, of venues and of languages."""
    with database.snapshot():
        return (
            FacetColumn(database.rows("SELECT number, year FROM papers WHERE year IS NOT NULL")),
            FacetColumn(database.rows("SELECT number, venue FROM papers WHERE venue != ''")),
            FacetColumn(database.rows("SELECT DISTINCT paper, lang FROM texts")),
        )
