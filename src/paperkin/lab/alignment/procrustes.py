"""Orthogonal Procrustes, and its refinement as in MUSE (Conneau et al. 2018)."""

import numpy as np

from paperkin.arrays import Floats, Integers
from paperkin.lab.alignment.nearest import density, nearest
from paperkin.progress import Progress, silent

REFINING_WORDS = 10_000


def rotation(source: Floats, target: Floats, pairs: Integers) -> Floats:
    """The orthogonal matrix that brings each pair's source vector closest to its target vector."""
    left, _, right = np.linalg.svd(source[pairs[:, 0]].T @ target[pairs[:, 1]])
    matrix: Floats = left @ right
    return matrix


def rotate(
    source: Floats, target: Floats, pairs: Integers, refine: int = 0, progress: Progress = silent
) -> Floats:
    """Unit source vectors, turned onto the target's.

    Each refinement starts again from the common words that are each other's nearest by CSLS.
    """
    matrix = rotation(source, target, pairs)
    for done in range(refine):
        progress("Refining the alignment", done, refine)
        pairs = _mutual_pairs(source[:REFINING_WORDS] @ matrix, target[:REFINING_WORDS])
        matrix = rotation(source, target, pairs)
    progress("Refining the alignment", refine, refine)
    return source @ matrix


def _mutual_pairs(source: Floats, target: Floats) -> Integers:
    forward = nearest(source, target, density(target, source))
    backward = nearest(target, source, density(source, target))
    mutual = np.flatnonzero(backward[forward] == np.arange(len(source)))
    return np.column_stack((mutual, forward[mutual]))
