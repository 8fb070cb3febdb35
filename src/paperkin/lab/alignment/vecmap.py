"""VecMap's multi-step map (Artetxe, Labaka and Agirre, AAAI 2018)."""

import numpy as np

from paperkin.arrays import Floats, Integers, unit

REWEIGHTING = 0.5
_NEGLIGIBLE = 1e-6


def normalise(vectors: Floats) -> Floats:
    """Unit length, centre, unit length."""
    vectors = unit(vectors)
    vectors -= vectors.mean(axis=0)
    return unit(vectors)


def map_both(source: Floats, target: Floats, pairs: Integers) -> tuple[Floats, Floats]:
    """Two normalised spaces in a shared one: whiten, turn, re-weight, and undo the whitening."""
    x, y = source[pairs[:, 0]].astype(float), target[pairs[:, 1]].astype(float)
    (whiten_x, restore_x), (whiten_y, restore_y) = _whitening(x), _whitening(y)
    left, correlations, right = np.linalg.svd(whiten_x @ (x.T @ y) @ whiten_y)
    weights = correlations**REWEIGHTING

    def mapped(vectors: Floats, whiten: Floats, turn: Floats, restore: Floats) -> Floats:
        matrix: Floats = (whiten @ turn * weights) @ (turn.T @ restore @ turn)
        return vectors @ matrix.astype(vectors.dtype)

    return mapped(source, whiten_x, left, restore_x), mapped(target, whiten_y, right.T, restore_y)


def _whitening(rows: Floats) -> tuple[Floats, Floats]:
    """The matrix that decorrelates the rows, and its inverse, within the span of the rows."""
    variances, axes = np.linalg.eigh(rows.T @ rows)
    spanned = variances > _NEGLIGIBLE * variances[-1]
    spreads, axes = np.sqrt(variances[spanned]), axes[:, spanned]
    return (axes / spreads) @ axes.T, (axes * spreads) @ axes.T
