"""What a study's ratings say about each method."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from statistics import fmean, median_low
from typing import NamedTuple

from paperkin.lab.evaluation.agreement import krippendorff_alpha
from paperkin.lab.evaluation.ndcg import ndcg
from paperkin.lab.rating.comparison import Comparison, compare
from paperkin.store.ratings import Rating
from paperkin.store.studies import Pair, Study

RELEVANT_FROM = 2
EVERY_DIRECTION = "all"

Grades = Mapping[Pair, Sequence[int]]


class Figures(NamedTuple):
    """Precision and nDCG are percentages. None is a figure that is not defined yet."""

    method: str
    direction: str
    """`ru-en` for Russian targets and their English results, or `all`."""
    pairs: int
    rated: int
    precision: float | None
    ndcg: float | None
    alpha: float | None
    targets: int
    """How many the figures are over: the same ones for every method."""
    targets_left_out: int
    pairs_left_out: int


def grades_by_pair(ratings: Iterable[Rating]) -> Grades:
    grades: dict[Pair, list[int]] = {}
    for rating in ratings:
        if rating.grade is not None:
            grades.setdefault(rating.pair, []).append(rating.grade)
    return grades


def qrels(grades: Grades) -> dict[str, dict[str, int]]:
    """One grade for each pair: the raters' median, or the lower of the middle two."""
    agreed: dict[str, dict[str, int]] = {}
    for (target, candidate), given in grades.items():
        agreed.setdefault(target, {})[candidate] = median_low(given)
    return agreed


def results(
    study: Study, ratings: Iterable[Rating], hidden: Container[str] = ()
) -> Iterator[Figures]:
    ratings = list(ratings)
    grades, comparison = grades_by_pair(ratings), compare(study, ratings, hidden)
    directions: dict[str, set[Pair]] = {}
    for pair, lang in study.pool.items():
        directions.setdefault(f"{study.targets[pair.target]}-{lang}", set()).add(pair)
    for method in study.runs:
        for direction, pool in [(EVERY_DIRECTION, set(study.pool)), *sorted(directions.items())]:
            yield _figures(study, method, direction, pool, grades, comparison)


def _figures(
    study: Study,
    method: str,
    direction: str,
    pool: set[Pair],
    grades: Grades,
    comparison: Comparison,
) -> Figures:
    """The method's lists and the ideal ones are both cut down to the pairs of `pool`."""
    run = study.runs[method]
    pairs = [p for target in run for hit in run[target] if (p := Pair(target, hit.id)) in pool]
    rated = [pair for pair in pairs if pair in grades]
    agreed = qrels({pair: given for pair, given in grades.items() if pair in pool})
    gains, relevant = [], []
    for target, (rankings, depth) in comparison.judged.items():
        if target in agreed:
            ranking = [paper for paper in rankings[method] if paper in agreed[target]]
            gains.append(ndcg(ranking, agreed[target], depth))
            relevant += [agreed[target][paper] >= RELEVANT_FROM for paper in ranking]
    return Figures(
        method,
        direction,
        len(pairs),
        len(rated),
        100 * fmean(relevant) if relevant else None,
        100 * fmean(gains) if gains else None,
        krippendorff_alpha((grades[pair] for pair in rated), "ordinal"),
        len(gains),
        len({pair.target for pair in pool}) - len(gains),
        len(pairs) - len(relevant),
    )
