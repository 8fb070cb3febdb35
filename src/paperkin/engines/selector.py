"""Which papers of a library's own file a selection lets through, their order and their counts."""

from collections.abc import Callable
from functools import lru_cache, reduce
from typing import TYPE_CHECKING

import numpy as np

from paperkin.arrays import Integers, Mask
from paperkin.engines.facets import matching_terms, ordered_facets
from paperkin.papers import Paper
from paperkin.ranking.query import Query
from paperkin.results import Facets
from paperkin.selection import AnyOf, Condition, HasPhrase, Not, Selection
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
        self._passing = lru_cache(maxsize=64)(self._test)
        self._partial = lru_cache(maxsize=1)(self._partly_indexed)
        self._columns = lru_cache(maxsize=1)(lambda revision: facet_columns(database))
        self._newest = lru_cache(maxsize=1)(lambda revision: np.array(newest_first(database), int))

    def newest(self, selection: Selection, offset: int, count: int) -> list[Paper]:
        revision = self._database.revision()
        order = self._newest(revision)
        passing = _resized(self.selected(revision, selection), order.max(initial=0) + 1)[order]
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
            chosen = chosen & _mask_of(numbers, len(chosen))
        counts = (column.count(chosen) for column in self._columns(revision))
        return ordered_facets(int(chosen.sum()), *counts)

    def _select(self, revision: Revision, selection: Selection) -> Mask:
        """Each condition has a mask of its own, which pages, counts and years all use again."""
        shown = self._passing(revision, None)
        masks = (self._passing(revision, condition) for condition in selection)
        return reduce(np.logical_and, (_resized(mask, len(shown)) for mask in masks), shown)

    def _test(self, revision: Revision, condition: Condition | None) -> Mask:
        """Whether a hidden paper passes is left open."""
        if condition is None:
            return select(self._database)
        size = len(self._passing(revision, None))
        match condition:
            case HasPhrase():
                return _mask_of(self._search_phrase(revision, condition), size)
            case Not(negated):
                return ~_resized(self._passing(revision, negated), size)
            case AnyOf(conditions):
                masks = (_resized(self._passing(revision, each), size) for each in conditions)
                return reduce(np.logical_or, masks, np.zeros(size, bool))
        return select(self._database, (condition,))

    def _search_phrase(self, revision: Revision, phrase: HasPhrase) -> Integers:
        from paperkin.engines.phrase_search import papers_with_phrase

        ranker, indexed = self._indexed()
        partial = self._partial(revision, indexed)
        return papers_with_phrase(phrase, ranker, partial, self._catalogue)

    def _partly_indexed(self, revision: Revision, indexed: int) -> Integers:
        from paperkin.engines.phrase_search import partly_indexed

        return partly_indexed(self._catalogue, indexed)


def _resized(mask: Mask, size: int) -> Mask:
    """A paper may have been added between the making of two masks."""
    return mask[:size] if len(mask) >= size else np.pad(mask, (0, size - len(mask)))


def _mask_of(numbers: Integers, size: int) -> Mask:
    mask = np.zeros(size, bool)
    mask[numbers[numbers < size]] = True
    return mask
