"""Percentile bootstrap intervals over queries (Efron and Tibshirani 1993)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

RESAMPLES = 2000
CONFIDENCE = 0.95


class Estimate(NamedTuple):
    """A mean, and the ends of its 95% interval."""

    mean: float
    low: float
    high: float


def bootstrap(scores: Sequence[float], seed: int = 0) -> Estimate:
    """The mean of one score per query. There must be at least one."""
    values = np.asarray(scores, dtype=float)
    random = np.random.default_rng(seed)
    means = [random.choice(values, len(values)).mean() for _ in range(RESAMPLES)]
    low, high = np.quantile(means, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    return Estimate(float(values.mean()), float(low), float(high))


def paired_bootstrap(scores: Sequence[float], baseline: Sequence[float], seed: int = 0) -> Estimate:
    """By how much `scores` exceed `baseline`, both over the same queries in the same order."""
    return bootstrap([ours - theirs for ours, theirs in zip(scores, baseline, strict=True)], seed)
