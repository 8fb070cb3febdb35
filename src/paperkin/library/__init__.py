"""The facade: a library of papers in a folder."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Self

from paperkin.engines.embedded import EmbeddedEngine
from paperkin.engines.finder import Finder
from paperkin.errors import PaperkinError
from paperkin.intake.report import Report, Source, UnfinishedError
from paperkin.methods.indexes import discard_index
from paperkin.papers import Paper
from paperkin.paths import user_path
from paperkin.progress import Progress, silent
from paperkin.store.catalogue import Catalogue
from paperkin.store.database import Database
from paperkin.store.topics import Topic, outdated_topics, replace_topics
from paperkin.topics.tagging import tag

if TYPE_CHECKING:
    from paperkin.intake.duplicates import Duplicate

_NOT_INDEXED = "The papers are kept, and the next `add` or search will index them."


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
        return cls(Database(user_path(path), create=create), progress)

    def __len__(self) -> int:
        return len(self._catalogue)

    def __iter__(self) -> Iterator[Paper]:
        """Every paper, hidden ones too, in the order added."""
        return (paper for _, paper in self._catalogue.papers())

    def add(
        self,
        *sources: Source | Iterable[Source],
        columns: Mapping[str, str] | None = None,
        sets: Sequence[str] = (),
        model: str | os.PathLike[str] | None = None,
        glossary: str | os.PathLike[str] | None = None,
        deep: bool | None = None,
        refit: bool = False,
    ) -> Report:
        """Take in files, folders, OAI-PMH addresses and papers, and make them searchable.

        `columns` maps a field to its header in a sheet, and `sets` narrows a harvest. The
        library keeps its `model`, its `glossary` file's terms and whether it is `deep` (also reads
        whole sentences). `refit` builds the index anew rather than amending it.
        If work is left undone, the error's `report` counts what was stored all the same.
        """
        from paperkin.intake.adding import Intake, require_existing
        from paperkin.readers.records import ReadOptions

        require_existing(sources)
        settings = _ranking_settings(glossary, deep)
        sets = [sets] if isinstance(sets, str) else sets
        with self._database.writing():
            intake = Intake(self._catalogue, self._progress, ReadOptions(columns or {}), sets)
            report = intake.add(sources)
            try:
                for name, value in settings.items():
                    if value != self._database.setting(name):
                        self._database.set(name, value)
                if model:
                    self._use_model(os.fspath(model))
                self._update(refit=refit)
            except PaperkinError as error:
                intake.failures.append(f"{error} {_NOT_INDEXED}")
        if intake.failures:
            raise UnfinishedError(" ".join(intake.failures), report)
        return report

    def remove(self, *ids: str) -> None:
        """Remove those papers, or none of them if an id is unknown."""
        with self._database.writing():
            self._catalogue.remove([self._catalogue.find(paper_id)[0] for paper_id in ids])
            self._update()

    def hide(self, *ids: str, undo: bool = False) -> None:
        """Keep those papers out of all results, whatever later imports say of them."""
        with self._database.writing():
            self._catalogue.hide([self._catalogue.find(paper_id)[0] for paper_id in ids], not undo)
            self._update()

    def merge(self, paper_id: str, *others: str) -> Paper:
        """Make one paper of several. The first keeps its id, and wins where they differ."""
        from paperkin.intake.writing import PaperWriter

        with self._database.writing():
            with PaperWriter.changing(self._catalogue) as writer:
                merged = writer.merge(paper_id, others)
            self._update()
        return merged

    def duplicates(self) -> list["Duplicate"]:
        """Likely copies and translations, for `merge`. Hidden papers are left out."""
        from paperkin.intake.duplicates import find_duplicates

        return find_duplicates(
            [example.paper for example in self._engine.examples()],
            lambda paper_id, top: self.similar(paper_id, top=top, lang="other"),
            self._progress,
        )

    def backup(self, path: str | os.PathLike[str]) -> None:
        """Copy the library's database to one file, consistently, even while it is being changed."""
        from paperkin.store.backups import back_up

        back_up(self._database, user_path(path))

    def _update(self, *, refit: bool = False) -> None:
        """Bring the index and the topics' tags in step with the papers."""
        self._engine.update(refit=refit)
        if topics := outdated_topics(self._database):
            self._tag(topics)

    def _tag(self, topics: Sequence[Topic]) -> None:
        with self._database.writing():
            replace_topics(self._database, tag(self, topics, self._progress))
            self._engine.update()

    def _use_model(self, model: str) -> None:
        from paperkin.encoder import DEFAULT_MODEL, Encoder

        folder = user_path(model)
        model = str(folder.resolve()) if folder.is_dir() else model
        # Tried first, so that a mistyped name does not cost the library the model that it has.
        if Encoder(model).revision and model != self._database.setting("model", DEFAULT_MODEL):
            self._database.set("model", model)
            discard_index(self._database.folder, "encoder")


def _ranking_settings(glossary: str | os.PathLike[str] | None, deep: bool | None) -> dict[str, str]:
    settings = {} if deep is None else {"deep": "yes" if deep else "no"}
    if glossary is not None:
        from paperkin.intake.adding import require_existing
        from paperkin.terms.glossary import read_glossary

        require_existing([glossary])
        settings["glossary"] = json.dumps(read_glossary(user_path(glossary)))
    return settings
