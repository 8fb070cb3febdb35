"""Papers like several others, or like one but for those that the reader has."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, islice
from typing import TYPE_CHECKING

from paperkin.engines.listing import HitListing
from paperkin.engines.own_papers import OwnPapers, bare, papers_of
from paperkin.interests.seats import in_proportion
from paperkin.methods.registry import DEFAULT_METHOD
from paperkin.papers import Hit, Precedent
from paperkin.ranking.query import Example, ExampleQuery
from paperkin.selection import Among

if TYPE_CHECKING:
    from paperkin.interests.grouping import Interests

_PRECEDENTS_NAMED = 3
# The first request allows for hits that another interest took, and for copies of own papers.
_SPARE_HITS, _MOST_SPARED = 10, 100


class Recommending:
    def __init__(self, listing: HitListing, query: ExampleQuery, not_in: Sequence[Example]) -> None:
        self._listing, self._query = listing, query
        # One paper from outside still finds its copy: that is how to ask whether a library has it.
        own = [*not_in, *(query.like if len(query.like) > 1 else ())]
        self._own = OwnPapers(listing.engine, own)
        self._interests: Interests | None = None
        # The other methods are there to be compared, and so rank by the mean of the papers.
        if len(query.like) > 1 and listing.method == DEFAULT_METHOD:
            from paperkin.interests import grouping

            self._interests = grouping.Interests(query.like, listing.engine.bridge())
        self._groups = self._interests.groups if self._interests else [query.like]

    def page(self, offset: int, top: int) -> list[Hit]:
        sizes = list(map(len, self._groups))
        due = [(offset + top) * size // sum(sizes) for size in sizes]
        rankings = [self._new_hits(group, count) for group, count in enumerate(due)]
        dealt = list(islice(in_proportion(rankings, sizes), offset + top))
        # Each interest has a scale of its own, and a list's scores are promised never to rise.
        scores = list(accumulate((hit.score for _, hit in dealt), min))[offset:]
        hits = self._explained(dealt[offset:])
        return [replace(hit, score=score) for hit, score in zip(hits, scores, strict=True)]

    def _for_group(self, group: int) -> HitListing:
        like = self._interests.examples(group) if self._interests else self._query.like
        return replace(self._listing, query=replace(self._query, like=like))

    def _new_hits(self, group: int, due: int) -> Iterator[Hit]:
        listing = bare(self._for_group(group))
        offset, count = 0, due + _SPARE_HITS + min(len(self._groups[group]), _MOST_SPARED)
        while True:
            hits = listing.ranked(offset, count)
            had = self._own.among(hits)
            yield from (hit for hit in hits if hit.id not in had)
            if len(hits) < count:
                return
            offset, count = offset + count, 2 * count

    def _explained(self, dealt: Sequence[tuple[int, Hit]]) -> list[Hit]:
        """With their passages, which are found only for the hits that are shown."""
        listing, hits = self._listing, {hit.id: hit for _, hit in dealt}
        for group in {group for group, _ in dealt} if listing.scope.shown.passages else ():
            ids = frozenset(hit.id for number, hit in dealt if number == group)
            found = self._for_group(group).within(Among(ids)).ranked(0, len(ids))
            hits |= {hit.id: hit for hit in found}
        if self._interests:
            papers = papers_of(listing.engine, hits.values())
            for group, hit in (pair for pair in dealt if pair[1].id in papers):
                own = self._interests.closest(group, Example(papers[hit.id]), _PRECEDENTS_NAMED)
                hits[hit.id] = replace(hits[hit.id], led_by=tuple(map(self._precedent, own)))
        return list(hits.values())

    def _precedent(self, example: Example) -> Precedent:
        paper = example.paper
        title = paper.title_in(self._listing.scope.reader_lang)
        return Precedent(paper.id or paper.citation.get("key", ""), title)
