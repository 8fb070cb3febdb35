"""The part of a study on which all its methods can be compared alike."""

from collections.abc import Container, Iterable, Mapping
from typing import Literal, NamedTuple

from paperkin.store.ratings import Rating
from paperkin.store.studies import Pair, Study

Reason = Literal["unrated", "unjudgeable", "hidden"]


class Judged(NamedTuple):
    """One target's graded results by method, all cut to one depth."""

    rankings: Mapping[str, list[str]]
    depth: int


class Comparison(NamedTuple):
    judged: Mapping[str, Judged]
    left_out: Mapping[str, Reason]


def compare(study: Study, ratings: Iterable[Rating], hidden: Container[str]) -> Comparison:
    """An ungraded paper would count as a bad one, so a target waits for all its pairs.

    A pair that cannot get a grade leaves the lists. What would have moved up in its place is not
    known, so the other methods' lists lose as many places.
    """
    ratings = list(ratings)
    seen = {rating.pair for rating in ratings}
    graded = {rating.pair for rating in ratings if rating.grade is not None}
    judged: dict[str, Judged] = {}
    left_out: dict[str, Reason] = {}
    for target in study.targets:
        lists = {
            m: [Pair(target, h.id) for h in run.get(target, ())] for m, run in study.runs.items()
        }
        unseen = {pair for pairs in lists.values() for pair in pairs} - seen
        kept = {m: [p.candidate for p in pairs if p in graded] for m, pairs in lists.items()}
        depth = study.top - max((len(lists[m]) - len(kept[m]) for m in lists), default=0)
        if any(target not in run for run in study.runs.values()) or (unseen and target in hidden):
            left_out[target] = "hidden"
        elif any(pair.candidate not in hidden for pair in unseen):
            left_out[target] = "unrated"
        elif not depth or (any(lists.values()) and not any(kept.values())):
            left_out[target] = "unjudgeable"
        else:
            judged[target] = Judged({m: papers[:depth] for m, papers in kept.items()}, depth)
    return Comparison(judged, left_out)
