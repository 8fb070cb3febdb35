"""An open library as Paperkin's own packages use it, with nothing hidden."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self, cast

from paperkin.engines.embedded import EmbeddedEngine
from paperkin.engines.finder import Finder
from paperkin.errors import PaperkinError
from paperkin.methods.registry import method_named
from paperkin.progress import Progress
from paperkin.store.catalogue import Catalogue
from paperkin.store.database import Database
from paperkin.store.dropped_files import are_packed
from paperkin.store.topics import Topic, outdated_topics, replace_topics
from paperkin.topics.tagging import tag

if TYPE_CHECKING:
    from paperkin.ranking.bridge.method import Bridge

_LONG_IMPORT = 2500


class Workspace(Finder):
    """`Library` holds one, and offers of it only what is promised."""

    def __init__(
        self, catalogue: Catalogue, progress: Progress, engine: EmbeddedEngine | None = None
    ) -> None:
        self.catalogue = catalogue
        self.database = catalogue.database
        self.progress = progress
        self.engine = engine or EmbeddedEngine(catalogue, progress)
        super().__init__(self.engine)

    @classmethod
    def open(cls, folder: Path, progress: Progress, *, create: bool = False) -> Self:
        catalogue = Catalogue(Database(folder, create=create))
        if are_packed(catalogue.database):
            from paperkin.intake.restoring import finish_restoring

            finish_restoring(catalogue)
        return cls(catalogue, progress)

    def __len__(self) -> int:
        return len(self.catalogue)

    @contextmanager
    def importing(self, *, keeps_model: bool) -> Iterator[Progress]:
        """The progress of an import. Once a first one proves long, the encoder starts beside it."""
        is_due = keeps_model and not self.catalogue.highest_number()

        def progress(stage: str, done: int, total: int | None) -> None:
            nonlocal is_due
            self.progress(stage, done, total)
            if is_due and total is None and self.catalogue.highest_number() >= _LONG_IMPORT:
                is_due = False
                bridge = cast("Bridge", method_named("bridge", self.database))
                with suppress(PaperkinError):  # The build will meet it again, and report it.
                    started.enter_context(bridge.anticipating(self.catalogue))

        with ExitStack() as started:
            yield progress

    def update(self, *, refit: bool = False) -> None:
        """Bring the index and the topics' tags in step with the papers."""
        with self.database.writing():
            if refit:
                # Loaded indexes and tags are told apart by revision, here and in other processes.
                with self.database.transaction():
                    self.database.new_revision()
            self.engine.update(refit=refit)
            if topics := outdated_topics(self.database):
                self.tag(topics)

    def tag(self, topics: Sequence[Topic]) -> None:
        with self.database.writing():
            replace_topics(self.database, tag(self, topics, self.progress))
            self.engine.update()
