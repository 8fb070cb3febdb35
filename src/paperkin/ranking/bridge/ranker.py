"""Ranking from index files: rough scores for all papers, and exact ones for the best."""

import numpy as np

from paperkin.arrays import Floats, Integers, Mask, best, look_up
from paperkin.encoder import Encoder
from paperkin.ranking.bridge.lexicon import Lexicon
from paperkin.ranking.bridge.plan import Planner
from paperkin.ranking.bridge.postings import Segment
from paperkin.ranking.bridge.rows import Rows
from paperkin.ranking.bridge.scoring import rank_candidates
from paperkin.ranking.bridge.tuning import Tuning
from paperkin.ranking.method import Match, Query
from paperkin.store.index_files import Index

_STRIDE = 16


class EmbeddedRanker:
    def __init__(
        self, base: Index, amendment: Index | None, encoder: Encoder, tuning: Tuning
    ) -> None:
        self._tuning = tuning
        self._lexicon = Lexicon.from_arrays((amendment or base).arrays)
        self._planner = Planner(self._lexicon, encoder, tuning)
        self._segments = [Segment(index.arrays) for index in (base, amendment) if index]
        # Papers stand in one line: the base's, then the amendment's.
        self._numbers = np.concatenate([segment.numbers for segment in self._segments])
        self._superseded = self._places(self._segments[1].numbers, 1) if amendment else []

    def rank(self, query: Query, allowed: Mask, top: int) -> list[Match]:
        plan = self._planner.plan(query)
        probe = self._planner.probe(plan)
        rough = np.concatenate([segment.scores(*probe) for segment in self._segments])
        rough[self._superseded] = -np.inf
        rough[self._places(np.array(query.numbers, np.intp), len(self._segments))] = -np.inf
        count = self._tuning.candidates_for(top)
        # The best papers of all give the feedback, so that a filter changes no score.
        places = _highest(rough, count)
        if not allowed[self._numbers[places]].all():
            passing = _highest(np.where(allowed[self._numbers], rough, -np.inf), count)
            places = passing if plan.typed else np.union1d(places, passing)
        rows = self._rows(places)
        return rank_candidates(plan, rows, allowed[rows.numbers], top, self._lexicon, self._tuning)

    def _places(self, numbers: Integers, segments: int) -> list[int]:
        """Where those papers stand in the line, within its first so many segments."""
        found, start = [], 0
        for segment in self._segments[:segments]:
            places, present = look_up(segment.numbers, numbers)
            found += (places[present] + start).tolist()
            start += len(segment.numbers)
        return found

    def _rows(self, places: Integers) -> Rows:
        base, size = self._segments[0], len(self._segments[0].numbers)
        if not len(places) or places[-1] < size:
            return base.texts(places)
        later = self._segments[1].texts(places[places >= size] - size)
        rows = Rows.join([base.texts(places[places < size]), later])
        return rows.take(np.argsort(rows.numbers, kind="stable"))


def _highest(scores: Floats, count: int) -> Integers:
    """The ascending places of the highest finite scores; the earlier place wins a tie."""
    if len(scores) > _STRIDE * count:
        # A sample gives a bar that a few times `count` clear: most scores are never sorted.
        bar = np.sort(scores[::_STRIDE])[-1 - 3 * count // _STRIDE]
        places = np.flatnonzero(scores > bar)
        if len(places) >= count:
            return places[np.sort(best(scores[places], count))]
        # A rare word or a narrow filter leaves most scores tied, which is slow to partition.
        if bar == -np.inf:
            return places
        tied = np.flatnonzero(scores == bar)[: count - len(places)]
        if len(places) + len(tied) == count:
            return np.union1d(places, tied)
    places = np.sort(best(scores, count))
    return places[scores[places] > -np.inf]
