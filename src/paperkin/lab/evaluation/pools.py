"""The papers that an experiment ranks: a scratch library of its own, or a sample to ask with."""

import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from paperkin.engines.embedded import EmbeddedEngine
from paperkin.methods.indexes import IndexKeeper
from paperkin.methods.registry import method_named
from paperkin.papers import Hit, Paper
from paperkin.progress import Progress
from paperkin.store.catalogue import Catalogue
from paperkin.store.database import Database, Revision
from paperkin.text.language import settle_languages
from paperkin.workspace import Workspace

_Item = TypeVar("_Item")


@contextmanager
def scratch_workspace(
    papers: Iterable[Paper], progress: Progress, methods_of: Workspace | None = None
) -> Iterator[Workspace]:
    """A library of just these papers, none merged, which ranks by another's methods if told to."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        database = Database(Path(folder), create=True)
        catalogue = Catalogue(database)
        engine = None if methods_of is None else _BorrowingEngine(catalogue, methods_of)
        with Workspace(catalogue, progress, engine) as pool:
            with database.transaction():
                catalogue.append(list(map(settle_languages, papers)), database.new_revision())
            yield pool


def shown_papers(workspace: Workspace) -> Iterator[Paper]:
    return (example.paper for example in workspace.engine.examples())


def drawn(items: Sequence[_Item], size: int, seed: int) -> Sequence[_Item]:
    """At most `size` of the items, at random but in their order."""
    places = random.Random(seed).sample(range(len(items)), min(size, len(items)))
    return [items[place] for place in sorted(places)]


def counted(workspace: Workspace, method: str, queries: Sequence[_Item]) -> Iterator[_Item]:
    """The queries, with the library told of the progress through them."""
    for done, query in enumerate(queries, 1):
        yield query
        workspace.progress(f"Ranking by {method}", done, len(queries))


def ids_of(hits: Iterable[Hit]) -> list[str]:
    return [hit.id for hit in hits]


class _BorrowingEngine(EmbeddedEngine):
    def __init__(self, catalogue: Catalogue, lender: Workspace) -> None:
        super().__init__(catalogue, lender.progress)
        self._lender = lender
        self._borrowed: dict[str, IndexKeeper] = {}

    def keeper(self, method: str, revision: Revision | None = None) -> IndexKeeper:
        if method not in self._borrowed:
            lent = method_named(method, self._lender.database, self._database.folder)
            self._borrowed[method] = IndexKeeper(method, lent, self._catalogue)
        return self._borrowed[method]
