"""A ranker's matches as hits, each with its best passage. Both engines end with this."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from paperkin.arrays import best
from paperkin.papers import Hit, Paper, Passage
from paperkin.passages.asking import Asking
from paperkin.passages.finding import PassageFinder, files_of, for_reader
from paperkin.passages.marking import Marker
from paperkin.passages.scoring import PassageScores, QueryTerms
from paperkin.ranking.bridge.querying.plan import Plan
from paperkin.ranking.method import Match, SharedTerm


class Findings(NamedTuple):
    """Hits, and what was read to make them."""

    hits: list[Hit]
    plan: Plan | None = None
    papers: Mapping[str, Paper] = {}
    """By id. One has its bodies only if its passage may be of them."""
    shared: Mapping[str, Sequence[SharedTerm]] = {}
    """By id, the query's terms in the passage, or in the front matter that it is of."""


class HitMaker:
    def __init__(self) -> None:
        self._held: PassageFinder | None = None

    def findings(self, matches: Sequence[Match], asking: Asking) -> Findings:
        if not matches:
            return Findings([])
        plan = matches[0].plan
        papers: Mapping[int, tuple[Paper, bool]]
        passages: Mapping[int, Passage | None] = {}
        shared = {match.number: match.shared for match in matches}
        if asking.shown.passages:
            # Another method's matches name no terms, so the bridge reads the query for them.
            plan = plan or asking.bridge().planner.plan(asking.query)
            papers, passages = self._finder(plan, asking).best_passages(shared, plan, asking)
        else:
            papers = asking.source.front_matter([match.number for match in matches])
        hits = [
            _hit(found[0], m, passages.get(m.number), asking)
            for m in matches
            if (found := papers.get(m.number))
        ]
        by_id = {paper.id: paper for paper, _ in papers.values()}
        return Findings(hits, plan, by_id, {p.id: shared[n] for n, (p, _) in papers.items()})

    def within(self, number: int, top: int, asking: Asking) -> list[Hit]:
        """One paper's passages that have any of the query's terms, best first."""
        plan = asking.bridge().planner.plan(asking.query)
        finder = self._finder(plan, asking)
        index = finder.indexes([number], asking).get(number)
        if index is None or not index.places:
            return []
        query = QueryTerms(plan)
        scored = PassageScores(query, [index])
        scores = for_reader(scored.of(0, in_context=True), index, asking)
        files = files_of({number: index}, asking).get(number, {})
        hits = []
        for at in best(scores, top).tolist():
            if shared := scored.shared(0, at):
                place = index.places[at]
                file = files.get(place.text.lang)
                passage = finder.marker.passage(place, shared, asking.spoken, file)
                score = float(np.tanh(scores[at] / query.source_weights.sum()))
                hits.append(_hit(index.paper, Match(number, score), passage, asking))
        return hits

    def _finder(self, plan: Plan, asking: Asking) -> PassageFinder:
        held, version = self._held, asking.source.version
        if held is None or held.marker.dictionary is not plan.dictionary:
            held = self._held = PassageFinder(Marker(plan.dictionary), version)
        elif held.version != version:
            held = self._held = PassageFinder(held.marker, version)
        return held


def _hit(paper: Paper, match: Match, passage: Passage | None, asking: Asking) -> Hit:
    heading = paper.id, round(match.score, 4), paper.lang, paper.title_in(asking.reader_lang)
    return Hit(*heading, match.because, paper.authors, paper.year, passage, match.guessed)
