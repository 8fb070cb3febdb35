"""Answers from the library's own SQLite file and memory-mapped indexes."""

import threading
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, cast

from paperkin.engines.engine import Scope
from paperkin.engines.selector import Selector
from paperkin.mapped_files import INDEXES
from paperkin.methods.indexes import IndexKeeper
from paperkin.methods.registry import DEFAULT_METHOD, method_named
from paperkin.papers import Hit, Paper
from paperkin.passages.asking import Asking
from paperkin.progress import Progress
from paperkin.ranking.query import Example, Query
from paperkin.results import Facets
from paperkin.selection import Selection
from paperkin.store.catalogue import Catalogue
from paperkin.store.database import Revision
from paperkin.store.selection import select
from paperkin.store.stored_papers import StoredPapers

if TYPE_CHECKING:
    from paperkin.arrays import Mask
    from paperkin.passages.hits import Findings, HitMaker
    from paperkin.people.identity.register import Register
    from paperkin.ranking.bridge.method import EmbeddedRanker
    from paperkin.ranking.bridge.querying.ranker import BridgeRanker


class EmbeddedEngine:
    def __init__(self, catalogue: Catalogue, progress: Progress) -> None:
        self._catalogue = catalogue
        self._database = catalogue.database
        self._progress = progress
        self._keepers: dict[str, tuple[Revision, IndexKeeper]] = {}
        self._cuts = 0
        self._guard = threading.Lock()
        self._selector = Selector(catalogue, self._indexed)
        # The revision among the arguments is what outdates an entry.
        self._languages = lru_cache(maxsize=1)(lambda revision: catalogue.languages())
        self._stored = lru_cache(maxsize=1)(partial(StoredPapers, catalogue))

    def example(self, paper_id: str) -> Example:
        number, paper = self._catalogue.find(paper_id)
        return Example(paper, number)

    def examples(self) -> Iterator[Example]:
        shown = select(self._database)
        for number, paper in self._catalogue.papers():
            if number < len(shown) and shown[number]:
                yield Example(paper, number)

    def languages(self) -> Mapping[str, int]:
        return self._languages(self._database.revision())

    def findings(
        self, query: Query, scope: Scope, top: int, method: str, offset: int = 0
    ) -> "Findings":
        revision = self._database.revision()
        keeper = self.keeper(method, revision)
        ranker = keeper.ranker(revision, self._progress)
        # Masks must cover every number in the index, which may be the newer of the two.
        is_outrun = keeper.loaded_revision != revision.number
        newest = self._database.revision() if is_outrun else revision
        selected = partial(self._selector.selected, newest)
        matches = ranker.rank(query, scope.selection, top, selected)[offset:]
        return self._hit_maker.findings(matches, self._asking(query, scope, revision))

    def passages(self, query: Query, number: int, scope: Scope, top: int) -> list[Hit]:
        asking = self._asking(query, scope, self._database.revision())
        return self._hit_maker.within(number, top, asking)

    @cached_property
    def _hit_maker(self) -> "HitMaker":
        from paperkin.passages.hits import HitMaker

        return HitMaker()

    def _asking(self, query: Query, scope: Scope, revision: Revision) -> Asking:
        source = self._stored(revision)
        return Asking(query, scope.reader_lang, scope.shown, source, self.bridge)

    def selected(self, selection: Selection) -> "Mask":
        return self._selector.selected(self._database.revision(), selection)

    def newest(self, selection: Selection, offset: int, count: int) -> list[Paper]:
        return self._selector.newest(selection, offset, count)

    def facets(self, query: Query | None, selection: Selection) -> Facets:
        return self._selector.facets(query, selection)

    def bridge(self) -> "BridgeRanker":
        return self._indexed()[0].bridge

    def register(self) -> "Register":
        from paperkin.store.authors import register_of

        return register_of(self._database)

    def _indexed(self) -> tuple["EmbeddedRanker", int]:
        revision = self._database.revision()
        keeper = self.keeper("bridge", revision)
        return cast(
            "EmbeddedRanker", keeper.ranker(revision, self._progress)
        ), keeper.loaded_revision

    def keeper(self, method: str, revision: Revision | None = None) -> IndexKeeper:
        """The keeper of that method's index, under the settings that the library has now."""
        revision = revision or self._database.revision()
        with self._guard:
            if self._cuts != (cuts := INDEXES.count_cuts()):
                self._cuts = cuts
                self._keepers.clear()
            checked, keeper = self._keepers.get(method, (None, None))
            if keeper is None or checked != revision:
                current = method_named(method, self._database)
                if keeper is None or keeper.method.settings != current.settings:
                    keeper = IndexKeeper(method, current, self._catalogue)
                self._keepers[method] = revision, keeper
            return keeper

    def update(self, *, refit: bool = False) -> None:
        """Index what has changed. Methods other than the default catch up when next used."""
        self.keeper(DEFAULT_METHOD).update(self._progress, refit=refit)

    def close(self) -> None:
        self._keepers.clear()
        self._database.close()
