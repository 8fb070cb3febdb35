"""Krippendorff's alpha (Krippendorff 2011, "Computing Krippendorff's Alpha-Reliability")."""

from collections.abc import Iterable
from typing import Literal

import numpy as np

from paperkin.arrays import Floats
from paperkin.errors import UsageError

Level = Literal["nominal", "ordinal", "interval", "ratio"]


def krippendorff_alpha(units: Iterable[Iterable[float | None]], level: Level) -> float | None:
    """How far raters agree: 1 is fully, 0 is as by chance.

    Each unit is the values given to one item, with None or nothing for a missing one. The result
    is None where alpha is undefined: no item was rated twice, or all the values are the same.
    """
    given = ([value for value in unit if value is not None] for unit in units)
    pairable = [unit for unit in given if len(unit) > 1]
    values = np.unique([value for unit in pairable for value in unit]).astype(float)
    if len(values) < 2:
        return None
    coincidences = np.zeros((len(values), len(values)))
    for unit in pairable:
        places, counts = np.unique(values.searchsorted(unit), return_counts=True)
        pairs = np.outer(counts, counts) - np.diag(counts)
        coincidences[np.ix_(places, places)] += pairs / (len(unit) - 1)
    totals = coincidences.sum(axis=0)
    differences = _differences(values, totals, level)
    expected = totals @ differences @ totals / (totals.sum() - 1)
    return float(1 - (coincidences * differences).sum() / expected)


def _differences(values: Floats, totals: Floats, level: Level) -> Floats:
    """The squared difference between each two of the sorted, distinct values."""
    if level == "nominal":
        return 1 - np.eye(len(values))
    scale = totals.cumsum() - totals / 2 if level == "ordinal" else values
    gaps: Floats = np.subtract.outer(scale, scale)
    if level == "ratio":
        if values[0] < 0:
            raise UsageError("The ratio level has no negative values: use the interval level.")
        sums = np.add.outer(values, values)
        gaps = gaps / np.where(sums, sums, 1)
    return gaps**2
