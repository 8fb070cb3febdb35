"""The facade: a library of papers in a folder. Each of its small objects has a file here."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self, TextIO

from paperkin.engines.finder import Finder
from paperkin.errors import PaperkinError, UsageError
from paperkin.formats import write_papers
from paperkin.intake.report import NOT_INDEXED, Report, Source, SyncReport, UnfinishedError
from paperkin.library.arguments import several
from paperkin.library.settings import read_settings, save_settings
from paperkin.library.status import Status, status_of
from paperkin.methods.indexes import is_indexed
from paperkin.methods.registry import DEFAULT_METHOD
from paperkin.papers import Labels, Paper
from paperkin.paths import UserPath, user_path, writing_at
from paperkin.progress import Progress, silent
from paperkin.store.notes import has_notes, notes_of
from paperkin.workspace import Workspace

if TYPE_CHECKING:
    from paperkin.cluster.publishing import Published
    from paperkin.engines.note_search import NoteSearch
    from paperkin.intake.duplicates import Duplicate
    from paperkin.library.methods import Methods
    from paperkin.library.sources import Sources
    from paperkin.library.studies import Studies
    from paperkin.library.terms import Terms
    from paperkin.library.topics import Topics
    from paperkin.overview.collection import Collection
    from paperkin.store.search_log import SearchLog

_FORMAT_OF_SUFFIX = {".bib": "bibtex", ".ris": "ris", ".csv": "csv", ".jsonl": "jsonl"}


class Library(Finder):
    """Papers, and the search over them. One instance may be shared between threads."""

    folder: Path
    progress: Progress

    def __init__(self, workspace: Workspace) -> None:
        self.folder = workspace.database.folder
        self.progress = workspace.progress
        self._workspace = workspace
        self._database = workspace.database
        self._catalogue = workspace.catalogue
        super().__init__(workspace.engine)

    @classmethod
    def open(cls, path: UserPath, *, create: bool = True, progress: Progress = silent) -> Self:
        """Open the library in that folder, or start one there unless `create` is false."""
        return cls(Workspace.open(user_path(path), progress, create=create))

    @classmethod
    def restore(cls, backup: UserPath, path: UserPath, *, progress: Progress = silent) -> Self:
        """Make a library of a backup, in a new or empty folder. It is indexed when first used."""
        from paperkin.store.backups import restore_backup

        restore_backup(user_path(backup), user_path(path))
        return cls.open(path, create=False, progress=progress)

    @cached_property
    def collection(self) -> "Collection":
        from paperkin.overview.stored import StoredCollection

        return StoredCollection(self._workspace)

    @cached_property
    def topics(self) -> "Topics":
        from paperkin.library.topics import Topics

        return Topics(self._workspace)

    @cached_property
    def terms(self) -> "Terms":
        from paperkin.library.terms import Terms

        return Terms(self._workspace)

    @cached_property
    def methods(self) -> "Methods":
        from paperkin.library.methods import Methods

        return Methods(self._workspace)

    @cached_property
    def studies(self) -> "Studies":
        from paperkin.library.studies import Studies

        return Studies(self._workspace)

    @cached_property
    def sources(self) -> "Sources":
        from paperkin.library.sources import Sources

        return Sources(self._workspace)

    @cached_property
    def searches(self) -> "SearchLog":
        from paperkin.store.search_log import SearchLog

        return SearchLog(self.folder)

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
        model: UserPath | None = None,
        glossary: UserPath | None = None,
        deep: bool | None = None,
        lexicon: bool | None = None,
        refit: bool = False,
    ) -> Report:
        """Take in files, folders, OAI-PMH addresses and papers, and make them searchable.

        `columns` maps a field to its header in a sheet, and `sets` narrows a harvest. `model`,
        `glossary`, `deep` and `lexicon` are as for `configure`, and `refit` as for `reindex`.
        If work is left undone, the error's `report` counts what was stored all the same.
        """
        from paperkin.intake.adding import Intake, require_existing
        from paperkin.readers.records import ReadOptions

        require_existing(sources)
        settings = read_settings(glossary, deep=deep, lexicon=lexicon)
        sets = several(sets)
        with self._database.writing():
            with self._workspace.importing(keeps_model=model is None) as progress:
                intake = Intake(self._catalogue, progress, ReadOptions(columns or {}), sets)
                report = intake.add(sources)
            try:
                save_settings(self._database, settings, model)
                self._workspace.update(refit=refit)
            except PaperkinError as error:
                intake.failures.append(f"{error} {NOT_INDEXED}")
        if intake.failures:
            raise UnfinishedError(" ".join(intake.failures), report)
        return report

    def sync(self, *, prune: bool = False, dry_run: bool = False) -> SyncReport:
        """Read every remembered source again, but for the files that have not changed.

        `prune` removes the papers that no source has any more, and `dry_run` only reports.
        """
        from paperkin.library.sources import sync

        return sync(self._workspace, prune=prune, dry_run=dry_run)

    def configure(
        self,
        *,
        model: UserPath | None = None,
        glossary: UserPath | None = None,
        deep: bool | None = None,
        lexicon: bool | None = None,
    ) -> None:
        """Keep the settings that are given, or none if one is refused, and index by them.

        `model` is the encoder's name or folder, `glossary` a file of terms with translations, a
        `deep` library also reads whole sentences, and `lexicon` switches the built-in terms.
        """
        settings = read_settings(glossary, deep=deep, lexicon=lexicon)
        with self._database.writing():
            save_settings(self._database, settings, model)
            self._workspace.update()

    def reindex(self, *, refit: bool = False) -> None:
        """Index what has changed or, with `refit`, build the index anew from all the papers."""
        self._workspace.update(refit=refit)

    def is_indexed(self) -> bool:
        """Whether the default method's index covers every change, so that no query builds one."""
        return is_indexed(self._database, DEFAULT_METHOD)

    def status(self) -> Status:
        return status_of(self._catalogue)

    def hidden(self) -> set[str]:
        """The ids of the hidden papers."""
        return self._catalogue.hidden()

    def remove(self, *ids: str) -> None:
        """Remove those papers, or none of them if an id is unknown."""
        with self._database.writing():
            self._catalogue.remove([self._catalogue.find(paper_id)[0] for paper_id in ids])
            self._workspace.update()

    def hide(self, *ids: str, undo: bool = False) -> None:
        """Keep those papers out of all results, whatever later imports say of them."""
        with self._database.writing():
            self._catalogue.hide([self._catalogue.find(paper_id)[0] for paper_id in ids], not undo)
            self._workspace.update()

    def edit(
        self,
        paper_id: str,
        fields: Mapping[str, object] | None = None,
        *,
        undo: bool = False,
        **more: object,
    ) -> Paper:
        """Correct fields, as in `year=2020` or `{"title:en": "Bees"}`, whatever imports say later.

        With `undo`, the named fields, or else all, are again as the paper's sources give them.
        """
        from paperkin.intake.writing import PaperWriter

        with self._database.writing():
            with PaperWriter.changing(self._catalogue) as writer:
                paper = writer.correct(paper_id, {**(fields or {}), **more}, undo=undo)
            self._workspace.update()
        return paper

    def edits(self, paper_id: str) -> Mapping[str, object]:
        """The paper's corrected fields, with their values."""
        from paperkin.store.edits import edits_of

        return edits_of(self._database, self._catalogue.find(paper_id)[0])

    def labels(self, paper_id: str) -> Labels:
        """The tags and collections that the paper has in Zotero."""
        from paperkin.store.labels import paper_labels

        number = self._catalogue.find(paper_id)[0]
        return paper_labels(self._database, range(number, number + 1)).get(number, Labels())

    def notes(self, paper_id: str) -> tuple[str, ...]:
        """The notes and annotations that the paper has in Zotero."""
        return notes_of(self._database, self._catalogue.find(paper_id)[0])

    def documents(self, paper_id: str) -> dict[str, Path]:
        """By language, the files that the paper's full texts were read from."""
        from paperkin.store.stored_papers import StoredPapers

        number, paper = self._catalogue.find(paper_id)
        stored = StoredPapers(self._catalogue, self._database.revision())
        files = stored.files({number: paper}).get(number, {})
        return {lang: Path(name) for lang, name in files.items()}

    def merge(self, paper_id: str, *others: str) -> Paper:
        """Make one paper of several. The first keeps its id, and wins where they differ."""
        from paperkin.intake.writing import PaperWriter

        with self._database.writing():
            with PaperWriter.changing(self._catalogue) as writer:
                merged = writer.merge(paper_id, others)
            self._workspace.update()
        return merged

    def duplicates(self) -> list["Duplicate"]:
        """Likely copies and translations, for `merge`. Hidden papers are left out."""
        from paperkin.intake.duplicates import find_duplicates

        return find_duplicates(
            [example.paper for example in self._engine.examples()],
            lambda paper_id, top: self.similar(paper_id, top=top, lang="other", passages=False),
            self.progress,
        )

    def backup(self, path: UserPath) -> None:
        """Copy the database and the dropped files to one SQLite file, even during a change."""
        from paperkin.store.backups import back_up

        back_up(self._database, user_path(path))

    def export(
        self, file: UserPath | TextIO, *, format: str = "", ids: Iterable[str] | None = None
    ) -> None:
        """Write every paper, or those of `ids`, as `bibtex`, `ris`, `csv` or `jsonl`.

        A file's name tells the format by its ending.
        """
        if not format and isinstance(file, str | os.PathLike):
            format = _FORMAT_OF_SUFFIX.get(Path(file).suffix.lower(), "")
        if not format:
            raise UsageError(f"Give a format, or a name ending in {', '.join(_FORMAT_OF_SUFFIX)}.")
        with self._database.snapshot(), ExitStack() as opened:
            pieces = write_papers(self if ids is None else [*map(self.get, several(ids))], format)
            if isinstance(file, str | os.PathLike):
                opened.enter_context(writing_at(user_path(file)))
                file = opened.enter_context(user_path(file).open("w", encoding="utf-8"))
            file.writelines(pieces)

    def publish(
        self, address: str, *, shards: int | None = None, replicas: int | None = None
    ) -> "Published":
        """Copy the library to an OpenSearch cluster, or update the copy. `Cluster` reads it."""
        from paperkin.cluster.publishing import publish

        return publish(self._workspace, address, shards, replicas)

    def _note_search(self) -> "NoteSearch | None":
        if not has_notes(self._database):
            return None
        from paperkin.engines.note_search import NoteSearch

        return NoteSearch(self._catalogue, self._workspace.engine)
