"""A dictionary grown from a few pairs or from none (Artetxe, Labaka and Agirre, ACL 2018).

The paper runs every round over 20,000 words, which takes hours without a GPU. Here the many
random rounds use the 4,000 commonest words, and only the last few rounds use all 20,000.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from paperkin.arrays import Floats, Integers, blocks, unit
from paperkin.lab.alignment.nearest import closest_cosines, density, nearest
from paperkin.lab.alignment.procrustes import rotation
from paperkin.lab.alignment.vecmap import normalise
from paperkin.progress import Progress, silent

_STAGE = "Self-learning, rounds"
_CORE_WORDS = 4000
_WORDS_PER_DRAW = 128
_FEWEST_DRAWN = 100


class _Phase(NamedTuple):
    words: int
    keep: float
    """The chance that a candidate translation is considered in a round."""
    idle_rounds: int
    """The phase ends after so many rounds that raise the objective by less than `gain`."""
    gain: float


class _Round(NamedTuple):
    objective: float
    """The mean cosine of a word to its nearest on the other side, under `matrix`."""
    matrix: Floats
    pairs: Integers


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
    elif len(pairs) < source.shape[1]:
        pairs = _pairs_within_span(source, target, pairs)
    matrix = rotation(source, target, pairs)
    random = np.random.default_rng(seed)
    done = count(1)
    for phase in _PHASES:
        # Going on from the best round, not the last, keeps chance from spoiling a good start.
        rounds = _rounds(source[: phase.words], target[: phase.words], matrix, phase.keep, random)
        best, idle = next(rounds), 0
        while idle < phase.idle_rounds:
            latest = next(rounds)
            progress(_STAGE, next(done), None)
            gained = latest.objective >= best.objective + phase.gain
            best, idle = (latest, 0) if gained else (best, idle + 1)
        _, matrix, pairs = best
    progress(_STAGE, 0, 0)
    return pairs


def _rounds(
    source: Floats, target: Floats, matrix: Floats, keep: float, random: np.random.Generator
) -> Iterator[_Round]:
    while True:
        turned = source @ matrix
        forward, backward = closest_cosines(turned, target), closest_cosines(target, turned)
        pairs = _both_ways(
            _nearest_at_random(turned, target, backward.mean(axis=1), keep, random),
            _nearest_at_random(target, turned, forward.mean(axis=1), keep, random),
        )
        objective = float(forward.max(axis=1).mean() + backward.max(axis=1).mean()) / 2
        yield _Round(objective, matrix, pairs)
        matrix = rotation(source, target, pairs)


def _nearest_at_random(
    queries: Floats, candidates: Floats, densities: Floats, keep: float, random: np.random.Generator
) -> Integers:
    """The best by CSLS among a random share of the candidates, which lets a bad start escape.

    Several queries share a draw, so that the cosines of dropped candidates are never computed.
    """
    size = max(round(keep * len(candidates)), _FEWEST_DRAWN)
    if size >= len(candidates):
        return nearest(queries, candidates, densities)
    found = []
    for block in blocks(len(queries), min(_WORDS_PER_DRAW, 1 + len(queries) // 32)):
        kept = random.choice(len(candidates), size, replace=False)
        found.append(kept[nearest(queries[block], candidates[kept], densities[kept])])
    return np.concatenate(found)


def _pairs_by_shape(source: Floats, target: Floats) -> Integers:
    """A word's sorted similarities to its own language's words resemble its translation's."""
    size = min(len(source), len(target), _CORE_WORDS)
    return _matched(_profiles(source[:size]), _profiles(target[:size]))


def _pairs_within_span(source: Floats, target: Floats, pairs: Integers) -> Integers:
    """Few pairs fix a rotation along as few axes. Along the others it would only add noise."""
    left, _, right = np.linalg.svd(source[pairs[:, 0]].T @ target[pairs[:, 1]])
    x, y = source[:_CORE_WORDS] @ left, target[:_CORE_WORDS] @ right.T
    return _matched(unit(x[:, : len(pairs)]), unit(y[:, : len(pairs)]))


def _matched(x: Floats, y: Floats) -> Integers:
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
