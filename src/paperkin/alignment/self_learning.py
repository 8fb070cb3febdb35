"""A dictionary grown from a few pairs or from none (Artetxe, Labaka and Agirre, ACL 2018).

The paper runs every round over 20,000 words, which takes hours without a GPU. Here the many
random rounds use the 4,000 commonest words, and only the last few rounds use all 20,000.
"""

import math
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

import numpy as np

from paperkin.alignment.nearest import closest_cosines, density, nearest
from paperkin.alignment.procrustes import rotation
from paperkin.alignment.vecmap import normalise
from paperkin.arrays import Floats, Integers, blocks
from paperkin.progress import Progress, silent

_STAGE = "Self-learning, rounds"
_CORE_WORDS = 4000
_WORDS_PER_DRAW = 128


class _Phase(NamedTuple):
    words: int
    keep: float
    """The chance that a candidate translation is considered in a round."""
    patience: int
    """The phase ends after so many rounds that raise the mean best cosine by less than `gain`."""
    gain: float


_PHASES = (
    *(_Phase(_CORE_WORDS, keep, 50, 1e-6) for keep in (0.1, 0.2, 0.4, 0.8)),
    _Phase(20_000, 1.0, 1, 1e-4),
)


def self_learn(
    source: Floats, target: Floats, pairs: Integers | None, seed: int, progress: Progress = silent
) -> Integers:
    """Pairs of rows of two normalised spaces, found by mapping and matching in turns."""
    if pairs is None:
        pairs = _pairs_by_shape(source, target)
    random = np.random.default_rng(seed)
    rounds = count(1)
    for phase in _PHASES:
        pairs = _learn(
            source, target, pairs, phase, random, lambda: progress(_STAGE, next(rounds), None)
        )
    progress(_STAGE, 0, 0)
    return pairs


def _learn(
    source: Floats,
    target: Floats,
    pairs: Integers,
    phase: _Phase,
    random: np.random.Generator,
    tick: Callable[[], None],
) -> Integers:
    best, idle = -np.inf, 0
    while idle < phase.patience:
        x, y = source[: phase.words] @ rotation(source, target, pairs), target[: phase.words]
        near_x, near_y = closest_cosines(x, y), closest_cosines(y, x)
        pairs = _both_ways(
            _nearest_at_random(x, y, near_y.mean(axis=1), phase.keep, random),
            _nearest_at_random(y, x, near_x.mean(axis=1), phase.keep, random),
        )
        objective = float(near_x.max(axis=1).mean() + near_y.max(axis=1).mean()) / 2
        best, idle = (objective, 0) if objective >= best + phase.gain else (best, idle + 1)
        tick()
    return pairs


def _nearest_at_random(
    queries: Floats, candidates: Floats, densities: Floats, keep: float, random: np.random.Generator
) -> Integers:
    """The best by CSLS among a random share of the candidates, which lets a bad start escape.

    Several queries share a draw, so that the cosines of dropped candidates are never computed.
    """
    if keep == 1:
        return nearest(queries, candidates, densities)
    found = []
    for block in blocks(len(queries), min(_WORDS_PER_DRAW, 1 + len(queries) // 32)):
        kept = random.choice(len(candidates), math.ceil(keep * len(candidates)), replace=False)
        found.append(kept[nearest(queries[block], candidates[kept], densities[kept])])
    return np.concatenate(found)


def _pairs_by_shape(source: Floats, target: Floats) -> Integers:
    """A word's sorted similarities to its own language's words resemble its translation's."""
    size = min(len(source), len(target), _CORE_WORDS)
    x, y = _profiles(source[:size]), _profiles(target[:size])
    return _both_ways(nearest(x, y, density(y, x)), nearest(y, x, density(x, y)))


def _profiles(vectors: Floats) -> Floats:
    left, spreads, _ = np.linalg.svd(vectors, full_matrices=False)
    return normalise(np.sort((left * spreads) @ left.T, axis=1))


def _both_ways(forward: Integers, backward: Integers) -> Integers:
    return np.concatenate(
        (
            np.column_stack((np.arange(len(forward)), forward)),
            np.column_stack((backward, np.arange(len(backward)))),
        )
    )
