"""Which papers of a library's own file a selection lets through, their order and their counts."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from paperkin.arrays import Integers, Mask
from paperkin.engines.facets import matching_terms, ordered_facets
from paperkin.papers import Paper
from paperkin.ranking.query import Query
from paperkin.results import Facets
from paperkin.selection import HasPhrase, Selection
from paperkin.store.browsing import newest_first
from paperkin.store.catalogue import Catalogue
from paperkin.store.database import Revision
from paperkin.store.facet_columns import facet_columns
from paperkin.store.selection import select

if TYPE_CHECKING:
    from paperkin.ranking.bridge.method import EmbeddedRanker


class Selector:
    def __init__(
        self, catalogue: Catalogue, indexed: Callable[[], tuple["EmbeddedRanker", int]]
    ) -> None:
        """`indexed` gives the default method's ranker, and the revision that it covers."""
        self._catalogue, self._indexed = catalogue, indexed
        self._database = database = catalogue.database
        # The revision among the arguments is what outdates an entry.
        self.selected = lru_cache(maxsize=64)(self._select)
        self._having = lru_cache(maxsize=64)(self._search_phrase)
        self._partial = lru_cache(maxsize=1)(self._partly_indexed)
        self._columns = lru_cache(maxsize=1)(lambda revision: facet_columns(database))
        self._newest = lru_cache(maxsize=1)(lambda revision: np.array(newest_first(database), int))

    def newest(self, selection: Selection, offset: int, count: int) -> list[Paper]:
        revision = self._database.revision()
        order = self._newest(revision)
        passing = _at(self.selected(revision, selection), order)
        wanted = order[passing][offset : offset + count].tolist()
        found = self._catalogue.fetch(wanted)
        return [found[number] for number in wanted if number in found]

    def facets(self, query: Query | None, selection: Selection) -> Facets:
        revision = self._database.revision()
        chosen = self.selected(revision, selection)
        if query:
            from paperkin.engines.phrase_search import papers_with_terms

            ranker, _ = self._indexed()
            numbers = papers_with_terms(ranker, matching_terms(ranker.bridge, query))
            chosen = chosen & np.isin(np.arange(len(chosen)), numbers, kind="table")
        counts = (column.count(chosen) for column in self._columns(revision))
        return ordered_facets(int(chosen.sum()), *counts)

    def _select(self, revision: Revision, selection: Selection) -> Mask:
        return select(
            self._database, selection, lambda phrase: self._having(revision, phrase).tolist()
        )

    def _search_phrase(self, revision: Revision, phrase: HasPhrase) -> Integers:
        from paperkin.engines.phrase_search import papers_with_phrase

        ranker, indexed = self._indexed()
        partial = self._partial(revision, indexed)
        return papers_with_phrase(phrase, ranker, partial, self._catalogue)

    def _partly_indexed(self, revision: Revision, indexed: int) -> Integers:
        from paperkin.engines.phrase_search import partly_indexed

        return partly_indexed(self._catalogue, indexed)


def _at(mask: Mask, numbers: Integers) -> Mask:
    """A paper may have been added since the mask was made."""
    return np.take(np.append(mask, False), numbers, mode="clip")
