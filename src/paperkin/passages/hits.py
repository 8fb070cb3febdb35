"""A ranker's matches as hits, each with its best passage. Both engines end with this."""

from collections.abc import Mapping, Sequence

import numpy as np

from paperkin.arrays import best
from paperkin.papers import Hit, Paper, Passage
from paperkin.passages.asking import Asking
from paperkin.passages.finding import PassageFinder, files_of, for_reader
from paperkin.passages.marking import Marker
from paperkin.passages.scoring import PassageScores, QueryTerms
from paperkin.ranking.bridge.querying.plan import Plan
from paperkin.ranking.method import Match


class HitMaker:
    def __init__(self) -> None:
        self._held: PassageFinder | None = None

    def hits(self, matches: Sequence[Match], asking: Asking) -> list[Hit]:
        if not matches:
            return []
        papers: Mapping[int, tuple[Paper, bool]]
        passages: Mapping[int, Passage | None] = {}
        if asking.shown.passages:
            # Another method's matches name no terms, so the bridge reads the query for them.
            plan = matches[0].plan or asking.bridge().planner.plan(asking.query)
            papers, passages = self._finder(plan, asking).best_passages(matches, plan, asking)
        else:
            papers = asking.source.front_matter([match.number for match in matches])
        return [
            _hit(found[0], m.score, m.because, passages.get(m.number), asking)
            for m in matches
            if (found := papers.get(m.number))
        ]

    def within(self, number: int, top: int, asking: Asking) -> list[Hit]:
        """One paper's passages that have any of the query's terms, best first."""
        plan = asking.bridge().planner.plan(asking.query)
        finder = self._finder(plan, asking)
        index = finder.indexes([number], asking).get(number)
        if index is None or not index.places:
            return []
        query = QueryTerms(plan)
        scored = PassageScores(query, [index])
        scores = for_reader(scored.of(0, in_context=True), index, asking.reader_lang)
        files = files_of({number: index}, asking).get(number, {})
        hits = []
        for at in best(scores, top).tolist():
            if shared := scored.shared(0, at):
                place = index.places[at]
                file = files.get(place.text.lang)
                passage = finder.marker.passage(place, shared, asking.spoken, file)
                score = float(np.tanh(scores[at] / query.source_weights.sum()))
                hits.append(_hit(index.paper, score, (), passage, asking))
        return hits

    def _finder(self, plan: Plan, asking: Asking) -> PassageFinder:
        held, version = self._held, asking.source.version
        if held is None or held.marker.dictionary is not plan.dictionary:
            held = self._held = PassageFinder(Marker(plan.dictionary), version)
        elif held.version != version:
            held = self._held = PassageFinder(held.marker, version)
        return held


def _hit(
    paper: Paper,
    score: float,
    because: tuple[tuple[str, str], ...],
    passage: Passage | None,
    asking: Asking,
) -> Hit:
    title = paper.title_in(asking.reader_lang)
    return Hit(
        paper.id, round(score, 4), paper.lang, title, because, paper.authors, paper.year, passage
    )
