"""Nearest words between two sets of unit vectors, by cosine or by CSLS (Conneau et al. 2018).

CSLS is twice the cosine, less each word's density: its mean cosine to its ten nearest words on
the other side. That keeps hubs from being everyone's translation.
"""

from collections.abc import Iterator

import numpy as np

from paperkin.arrays import Floats, Integers, blocks

NEIGHBOURS = 10
_CELLS = 1 << 24
_SAMPLE = 2000


def _cosines(queries: Floats, candidates: Floats) -> Iterator[Floats]:
    for block in blocks(len(queries), max(1, _CELLS // len(candidates))):
        yield queries[block] @ candidates.T


def closest_cosines(queries: Floats, candidates: Floats) -> Floats:
    """Each query's ten highest cosines, in no order. Their mean is its density."""
    cut = max(0, len(candidates) - NEIGHBOURS)
    highest = []
    for cosines in _cosines(queries, candidates):
        cosines.partition(cut, axis=1)
        highest.append(cosines[:, cut:].copy())
    return np.concatenate(highest)


def density(queries: Floats, candidates: Floats) -> Floats:
    means: Floats = closest_cosines(queries, candidates).mean(axis=1)
    return means


def nearest(queries: Floats, candidates: Floats, densities: Floats | None = None) -> Integers:
    """Each query's best candidate: by cosine, or by CSLS given the candidates' densities."""
    found = []
    for cosines in _cosines(queries, candidates):
        if densities is not None:
            cosines -= densities / 2
        found.append(cosines.argmax(axis=1))
    return np.concatenate(found)


def nearest_by_csls(queries: Floats, source: Floats, target: Floats) -> Integers:
    """The best target word for a few source words, without comparing the whole vocabularies.

    A density among some of the source words is a lower bound, so it can only flatter a candidate.
    Whichever candidate still wins once its own density is exact is the true winner.
    """
    densities = density(target, source[:_SAMPLE])
    exact = np.full(len(target), len(source) <= _SAMPLE)
    found = []
    for cosines in _cosines(queries, target):
        winners = (cosines - densities / 2).argmax(axis=1)
        while len(doubtful := np.flatnonzero(~exact[winners])):
            rows = np.unique(winners[doubtful])
            densities[rows], exact[rows] = density(target[rows], source), True
            winners[doubtful] = (cosines[doubtful] - densities / 2).argmax(axis=1)
        found.append(winners)
    return np.concatenate(found)
