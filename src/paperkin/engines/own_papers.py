"""Which hits are papers that the asker already has."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from paperkin.engines.engine import Engine
from paperkin.engines.listing import HitListing
from paperkin.interests.holdings import Holdings
from paperkin.papers import Hit, Paper
from paperkin.passages.asking import Shown
from paperkin.ranking.query import Example
from paperkin.selection import Among, Not


class OwnPapers:
    def __init__(self, engine: Engine, papers: Sequence[Example]) -> None:
        self._engine = engine
        self._ids = {each.paper.id for each in papers if each.number is not None}
        self._holdings = Holdings(each.paper for each in papers if each.number is None)

    def among(self, hits: Sequence[Hit]) -> set[str]:
        """The ids of those hits that are one of them, or a copy of one from outside."""
        papers = papers_of(self._engine, hits) if self._holdings else {}
        copies = {paper.id for paper in papers.values() if paper in self._holdings}
        return copies | self._ids.intersection(hit.id for hit in hits)

    def excluded_from(self, listing: HitListing, depth: int) -> HitListing:
        """The listing, with none of them among its first `depth` hits."""
        if not self._ids and not self._holdings:
            return listing
        count = 2 * depth
        while True:
            hits = bare(listing).ranked(0, count)
            had = self.among(hits)
            if len(hits) < count or len(hits) - len(had) >= depth:
                return listing.within(Not(Among(frozenset(had)))) if had else listing
            count *= 4


def bare(listing: HitListing) -> HitListing:
    """The same hits without their passages."""
    return replace(listing, scope=listing.scope._replace(shown=Shown(passages=False)))


def papers_of(engine: Engine, hits: Iterable[Hit]) -> dict[str, Paper]:
    ids = frozenset(hit.id for hit in hits)
    return {paper.id: paper for paper in engine.newest((Among(ids),), 0, len(ids))} if ids else {}
