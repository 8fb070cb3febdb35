"""What the baselines share: how examples add up to a query, and which rows may answer it."""

import numpy as np

from paperkin.arrays import Integers, Mask
from paperkin.ranking.method import Example, Query

_UNLIKE_WEIGHT = 0.5


def weighted_examples(query: Query) -> list[tuple[Example, float]]:
    """Rocchio's weights: the mean of the liked papers, less half the mean of the unliked."""
    return [
        *((example, 1 / len(query.like)) for example in query.like),
        *((example, -_UNLIKE_WEIGHT / len(query.unlike)) for example in query.unlike),
    ]


def eligible(numbers: Integers, query: Query, allowed: Mask) -> Mask:
    """For each paper number, whether it is allowed and is not one of the query's own."""
    passing: Mask = np.take(np.append(allowed, False), numbers, mode="clip")
    for own in query.numbers:
        passing &= numbers != own
    return passing
