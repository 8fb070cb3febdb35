"""Precision at a cut-off, as trec_eval defines it."""

from collections.abc import Mapping, Sequence


def precision(
    ranking: Sequence[str], grades: Mapping[str, float], top: int, relevant_from: float = 1
) -> float:
    """The share of the first `top` places that hold a relevant paper.

    An ungraded paper and an empty place both count as not relevant.
    """
    graded = (grades[paper] for paper in ranking[:top] if paper in grades)
    return sum(grade >= relevant_from for grade in graded) / top
