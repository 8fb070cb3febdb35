"""How well each passage of some papers answers a query.

It is BM25 within each paper, over the query's own words: an occurrence of a translation or a
synonym counts as a fraction of an occurrence of the word, as in Darwish and Oard's probabilistic
structured queries. A word weighs by its IDF both in the library and in the paper.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from paperkin.arrays import Floats, sums
from paperkin.passages.paper_index import PaperIndex
from paperkin.ranking.bridge.querying.plan import Plan
from paperkin.ranking.method import SharedTerm

_CONTEXT_SHARE = 0.1
"""What a passage gains of its neighbours' scores: a section names its subject only once."""


class QueryTerms:
    """For each slot of a plan, the query's word that asks for it the most, and how strongly."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        sources, slots, values = plan.entries
        own = np.flatnonzero((sources >= 0) & (values > 0) & (plan.weights[slots] > 0))
        own = own[values[own].argsort(kind="stable")]
        sources, slots, values = sources[own], slots[own], values[own]
        # Of repeated places the last is written, which is the greatest.
        self.source_weights = np.zeros(len(plan.labels))
        self.source_weights[sources] = values
        self.sources = np.zeros(len(plan.terms), np.intp)
        self.sources[slots] = sources
        self.links = np.zeros(len(plan.terms))
        self.links[slots] = values / self.source_weights[sources]

    @cached_property
    def slot_of(self) -> np.ndarray:
        """For each term of the index, one more than its slot, or 0."""
        size = max(self.plan.dictionary.term_count, 1)
        table = np.zeros(size, np.int32 if len(self.links) > 0x7FFE else np.int16)
        asked = np.flatnonzero(self.links)
        table[self.plan.terms[asked]] = asked + 1
        return table


class PassageScores:
    def __init__(self, query: QueryTerms, papers: Sequence[PaperIndex]) -> None:
        self._query = query
        counts = np.array([len(paper.places) for paper in papers])
        self._firsts = [0, *counts.cumsum().tolist()]
        sizes = np.array([len(paper.terms) for paper in papers])
        ends = np.concatenate([p.ends for p in papers]) + np.repeat(sizes.cumsum() - sizes, counts)
        slots = query.slot_of.take(np.concatenate([paper.terms for paper in papers]))
        found = np.flatnonzero(slots.astype(bool))
        self._slots = slots[found].astype(np.intp) - 1
        self._bounds = np.append(0, found.searchsorted(ends))

        width = max(len(query.source_weights), 1)
        owners = np.repeat(np.arange(len(ends)), np.diff(self._bounds))
        cells, cell_of = np.unique(owners * width + query.sources[self._slots], return_inverse=True)
        frequencies = sums(cell_of, query.links[self._slots], len(cells))
        passages, sources = np.divmod(cells, width)
        paper_of = np.repeat(np.arange(len(papers)), counts)[passages]
        in_paper = paper_of * width + sources
        having = np.bincount(in_paper, np.minimum(frequencies, 1))[in_paper]
        idf = np.log((counts[paper_of] + 1) / (having + 0.5)) ** 0.5
        saturations = np.concatenate([paper.saturations for paper in papers])[passages]
        gains = query.source_weights[sources] * idf * frequencies / (frequencies + saturations)
        own = sums(passages, gains, len(ends))
        self._own = own * np.concatenate([paper.priors for paper in papers])
        before, after = np.append(0, own[:-1]), np.append(own[1:], 0)
        starts = (counts.cumsum() - counts)[counts > 0]
        before[starts] = after[starts - 1] = 0
        self._scores = self._own * (1 + _CONTEXT_SHARE * (before + after) / np.maximum(own, 1e-12))

    def of(self, paper: int, *, in_context: bool = False) -> Floats:
        """The scores of the passages of the paper at that place."""
        scores: Floats = self._scores if in_context else self._own
        return scores[self._firsts[paper] : self._firsts[paper + 1]]

    def shared(self, paper: int, passage: int) -> list[SharedTerm]:
        """The query's terms in that passage, weightiest first."""
        plan, at = self._query.plan, self._firsts[paper] + passage
        slots = self._slots[self._bounds[at] : self._bounds[at + 1]]
        terms, sources = plan.terms[slots].tolist(), self._query.sources[slots].tolist()
        weighted = sorted(set(zip(plan.weights[slots].tolist(), terms, sources, strict=True)))
        return [(term, plan.labels[source], weight) for weight, term, source in weighted[::-1]]
