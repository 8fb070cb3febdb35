"""The papers that an experiment ranks: a scratch library of its own, or a sample to ask with."""

import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import TypeVar

from paperkin.engines.embedded import EmbeddedEngine
from paperkin.library import Library
from paperkin.methods.indexes import IndexKeeper
from paperkin.methods.registry import method_named
from paperkin.papers import Hit, Paper
from paperkin.progress import Progress
from paperkin.store.catalogue import Catalogue
from paperkin.store.database import Revision
from paperkin.text.language import settle_languages

_Item = TypeVar("_Item")


@contextmanager
def scratch_library(
    papers: Iterable[Paper], progress: Progress, methods_of: Library | None = None
) -> Iterator[Library]:
    """A library of just these papers, none merged, which ranks by another's methods if told to."""
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        Library.open(folder, progress=progress) as pool,
    ):
        with pool._database.transaction():
            pool._catalogue.append(
                list(map(settle_languages, papers)), pool._database.new_revision()
            )
        if methods_of is not None:
            pool._engine = _BorrowingEngine(pool._catalogue, methods_of)
        yield pool


def shown_papers(library: Library) -> Iterator[Paper]:
    return (example.paper for example in library._engine.examples())


def drawn(items: Sequence[_Item], size: int, seed: int) -> Sequence[_Item]:
    """At most `size` of the items, at random but in their order."""
    places = random.Random(seed).sample(range(len(items)), min(size, len(items)))
    return [items[place] for place in sorted(places)]


def counted(library: Library, method: str, queries: Sequence[_Item]) -> Iterator[_Item]:
    """The queries, with the library told of the progress through them."""
    for done, query in enumerate(queries, 1):
        yield query
        library._progress(f"Ranking by {method}", done, len(queries))


def ids_of(hits: Iterable[Hit]) -> list[str]:
    return [hit.id for hit in hits]


class _BorrowingEngine(EmbeddedEngine):
    def __init__(self, catalogue: Catalogue, lender: Library) -> None:
        super().__init__(catalogue, lender._progress)
        self._lender = lender
        self._borrowed: dict[str, IndexKeeper] = {}

    def keeper(self, method: str, revision: Revision | None = None) -> IndexKeeper:
        if method not in self._borrowed:
            lent = method_named(method, self._lender._database, self._database.folder)
            self._borrowed[method] = IndexKeeper(method, lent, self._catalogue)
        return self._borrowed[method]
