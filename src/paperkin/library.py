"""The facade: a library of papers in a folder."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from paperkin.engines.embedded import EmbeddedEngine
from paperkin.engines.finder import Finder
from paperkin.papers import Paper
from paperkin.progress import Progress, silent
from paperkin.store.catalogue import Catalogue
from paperkin.store.database import Database


class Library(Finder):
    """Papers, and the search over them. One instance may be shared between threads."""

    _engine: EmbeddedEngine

    def __init__(self, database: Database, progress: Progress) -> None:
        self._database = database
        self._catalogue = Catalogue(database)
        self._progress = progress
        super().__init__(EmbeddedEngine(self._catalogue, progress))

    @classmethod
    def open(
        cls, path: str | os.PathLike[str], *, create: bool = True, progress: Progress = silent
    ) -> Self:
        """Open the library in that folder, or start one there unless `create` is false."""
        return cls(Database(Path(path).expanduser(), create=create), progress)

    def __len__(self) -> int:
        return len(self._catalogue)

    def __iter__(self) -> Iterator[Paper]:
        """Every paper, hidden ones too, in the order added."""
        return (paper for _, paper in self._catalogue.papers())

    def remove(self, *ids: str) -> None:
        """Remove those papers, or none of them if an id is unknown."""
        with self._database.writing():
            self._catalogue.remove([self._catalogue.find(paper_id)[0] for paper_id in ids])
            self._engine.update()
