"""Normalised discounted cumulative gain (Järvelin and Kekäläinen 2002), in trec_eval's form."""

import math
from collections.abc import Iterable, Mapping, Sequence


def ndcg(ranking: Sequence[str], grades: Mapping[str, float], top: int) -> float:
    """The gain of the first `top` places as a share of the best possible; 0 if there is none.

    A grade is its own gain. An ungraded paper and a negative grade gain nothing.
    """
    ideal = _discounted(sorted(grades.values(), reverse=True)[:top])
    return _discounted(grades.get(paper, 0) for paper in ranking[:top]) / ideal if ideal else 0.0


def _discounted(gains: Iterable[float]) -> float:
    return sum(max(gain, 0) / math.log2(rank + 1) for rank, gain in enumerate(gains, 1))
