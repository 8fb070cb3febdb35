"""The one ranker: a first stage from any engine's postings, and a window that is rescored.

The window is chosen among all shown papers, before any filter and whatever the list's length. So
a paper's score depends on neither, and every list is a slice of one order.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from paperkin.arrays import Floats, Integers, Mask, best, look_up
from paperkin.encoder import Encoder
from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.ranking.bridge.index.rows import Rows
from paperkin.ranking.bridge.querying.candidates import Candidates, CandidateSource
from paperkin.ranking.bridge.querying.explaining import explain
from paperkin.ranking.bridge.querying.plan import Plan, Planner
from paperkin.ranking.bridge.querying.scoring import Overlap, overlap_of, score_window
from paperkin.ranking.bridge.tuning import Tuning
from paperkin.ranking.method import Match
from paperkin.ranking.query import Query, TextQuery
from paperkin.selection import Equals, Not, Selection


class _Shortlist(NamedTuple):
    """Some candidates, by ascending number, and what their texts share with the query."""

    rows: Rows
    overlap: Overlap
    numbers: Integers
    first_stage: Floats

    @classmethod
    def of(cls, numbers: Integers, candidates: Candidates, plan: Plan) -> "_Shortlist":
        rows = candidates.rows(numbers)
        overlap = overlap_of(plan, rows)
        scores = overlap.scores(plan.first_stage, len(rows))
        if len(rows) > len(numbers):
            scores = np.maximum.reduceat(scores, rows.numbers.searchsorted(numbers))
        return cls(rows, overlap, numbers, scores)


class BridgeRanker:
    def __init__(self, arrays: Mapping[str, Any], encoder: Encoder, tuning: Tuning) -> None:
        self.dictionary = TermDictionary.from_arrays(arrays)
        self.planner = Planner(self.dictionary, encoder, tuning)
        self._tuning = tuning

    def rank(
        self, query: Query, selection: Selection, top: int, source: CandidateSource
    ) -> list[Match]:
        plan = self.planner.plan(query)
        if not len(plan.terms):
            return []
        read = plan.first_stage > 0
        candidates = source.candidates(plan.terms[read], plan.first_stage[read], query.own_numbers)
        # Each side of the language line has a window, so that `lang="other"` is rescored too.
        same = Equals("lang", query.lang)
        size = max(self._tuning.window, 0 if isinstance(query, TextQuery) else query.window)
        halves = {side: candidates.best((side,), size) for side in (same, Not(same))}
        numbers = np.sort(np.concatenate([*halves.values()]))
        if not len(numbers):
            return []
        window = _Shortlist.of(numbers, candidates, plan)
        scores = score_window(plan, window.rows, window.overlap, self.dictionary, self._tuning)
        wanted = window.first_stage > 0 if plan.typed else np.ones(len(scores), bool)
        if selection:
            wanted &= candidates.selected(selection, window.numbers)
        matches = _matches(plan, window, scores, wanted, top)
        for side, half in halves.items():
            if len(half) < size:
                continue
            places = numbers.searchsorted(half)
            scale, ceiling = _extrapolation(window.first_stage[places], scores[places])
            if len(matches) < top or matches[-1].score <= ceiling:
                count = top + int(wanted[places].sum())
                matches += _beyond(window, plan, candidates, (*selection, side), count, scale)
                matches = sorted(matches, key=lambda match: (-match.score, match.number))[:top]
        return matches


def _beyond(
    window: _Shortlist,
    plan: Plan,
    candidates: Candidates,
    selection: Selection,
    count: int,
    scale: float,
) -> list[Match]:
    """Papers outside the window keep the first stage's order."""
    papers = _Shortlist.of(candidates.best(selection, count), candidates, plan)
    wanted = ~look_up(window.numbers, papers.numbers)[1]
    if plan.typed:
        wanted &= papers.first_stage > 0
    return _matches(plan, papers, scale * papers.first_stage, wanted, count)


def _extrapolation(first_stage: Floats, scores: Floats) -> tuple[float, float]:
    """What puts first-stage scores beyond a window on its scale, and the most that they come to.

    It is the usual ratio of the two scores in the window's weaker half.
    """
    weaker = first_stage.argsort(kind="stable")[: 1 + len(scores) // 2]
    if not (edge := first_stage[weaker[0]]):
        return 0.0, 0.0
    ratios = np.sort(scores[weaker] / first_stage[weaker])
    scale = float(ratios[len(ratios) // 2])
    return scale, scale * float(edge)


def _matches(plan: Plan, papers: _Shortlist, scores: Floats, wanted: Mask, top: int) -> list[Match]:
    chosen = wanted.nonzero()[0]
    chosen = chosen[best(scores[chosen], top)]
    numbers = papers.numbers[chosen]
    reasons = explain(plan, papers.rows, papers.overlap, numbers)
    found = zip(numbers.tolist(), scores[chosen].tolist(), reasons, strict=True)
    return [Match(number, score, *why, plan) for number, score, why in found]
