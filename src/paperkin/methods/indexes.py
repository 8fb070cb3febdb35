"""Keeps one method's index in step with the papers."""

import hashlib
import json
import logging
import shutil
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from paperkin.errors import PaperkinError, UnavailableError
from paperkin.progress import Progress
from paperkin.ranking.method import Method, Ranker
from paperkin.store.catalogue import Catalogue
from paperkin.store.database import Database, Revision
from paperkin.store.index_files import Index, is_whole, read_index, write_index
from paperkin.whole_files import discard_unfinished

_FIRST_BUILD_WAIT = 3600

log = logging.getLogger(__name__)


class Built(NamedTuple):
    """A full index, and the delta segment that covers what was written after it."""

    base: Index
    delta: Index | None

    @property
    def revision(self) -> Revision:
        return _revision(self.delta or self.base)


class IndexKeeper:
    """Files are named by revision and never rewritten, so a reader never sees half of one."""

    def __init__(self, name: str, method: Method, catalogue: Catalogue) -> None:
        self.method = method
        self._catalogue = catalogue
        self._database = catalogue.database
        self._folder = index_folder(self._database.folder, name)
        settings = json.dumps(method.settings, sort_keys=True).encode()
        self._stamp = hashlib.sha256(settings).hexdigest()[:12]
        self._guard = threading.Lock()
        self._loaded: tuple[Revision, Ranker] | None = None
        self._failed_at: Revision | None = None

    def ranker(self, revision: Revision, progress: Progress) -> Ranker:
        """The newest ranker to be had. While another process writes, that may be a stale one."""
        if self._loaded is None or self._loaded[0] != revision:
            with self._guard:
                built = self._newest_possible(revision, progress)
                if self._loaded is None or self._loaded[0] != built.revision:
                    self._loaded = built.revision, self.method.ranker(*built)
        return self._loaded[1]

    @property
    def loaded_revision(self) -> int:
        """The revision that the last ranker covers, or -1."""
        return self._loaded[0].number if self._loaded else -1

    def update(self, progress: Progress, *, refit: bool = False) -> Built:
        """Bring the files up to date, by a delta segment if the method can and `refit` allows."""
        with self._database.writing(), self._database.snapshot():
            revision = self._database.revision()
            built = self.stored()
            if built and built.revision == revision and not (refit and built.delta):
                return built
            delta = None
            if built and not refit:
                since = _revision(built.base)
                delta = self.method.build_delta(built.base, since.number, self._catalogue)
            if built and delta:
                kept = self._path(since, "base")
                return Built(built.base, self._save(delta, revision, since.token, kept))
            del built  # Windows could not delete its files while they are mapped.
            base = self.method.build(self._catalogue, progress)
            return Built(self._save(base, revision, "base"), None)

    def stored(self) -> Built | None:
        """The newest whole index of this library's own history under today's settings."""
        base = self._newest("base")
        return Built(base, self._newest(_revision(base).token)) if base else None

    def _newest_possible(self, revision: Revision, progress: Progress) -> Built:
        built = self.stored()
        if built is None:
            with self._database.writing(_FIRST_BUILD_WAIT):
                return self.update(progress)
        if revision in (built.revision, self._failed_at):
            return built
        # A lock that is taken means that its holder is about to bring a newer index.
        with suppress(UnavailableError), self._database.writing(wait=0):
            try:
                return self.update(progress)
            except PaperkinError as error:
                self._failed_at = revision
                log.warning("The newest papers are not searchable yet. %s", error)
        return built

    def _path(self, revision: Revision, part: str) -> Path:
        return self._folder / f"{_prefix(revision)}.{self._stamp}.{part}.index"

    def _newest(self, part: str) -> Index | None:
        for path in sorted(self._folder.glob(f"*.{self._stamp}.{part}.index"), reverse=True):
            index = read_index(path)
            if index and self._database.has_been(_revision(index)):
                return index
        return None

    def _save(self, index: Index, revision: Revision, part: str, *kept: Path) -> Index:
        path = self._path(revision, part)
        facts = {**index.facts, "revision": revision, "settings": dict(self.method.settings)}
        try:
            write_index(path, Index(facts, index.arrays))
        except OSError as error:
            raise UnavailableError(f"Cannot write the index {path}: {error.strerror}.") from error
        for outdated in set(self._folder.iterdir()) - {path, *kept}:
            with suppress(OSError):  # Windows keeps a mapped file; a later update removes it.
                outdated.unlink()
        return read_index(path) or Index(facts, index.arrays)


def index_folder(library_folder: Path, method_name: str) -> Path:
    return library_folder / "index" / method_name


def is_indexed(database: Database, method_name: str) -> bool:
    """Told from the files alone, since a method's settings may take a download to know."""
    revision = database.revision()
    folder = index_folder(database.folder, method_name)
    for path in filter(is_whole, folder.glob(f"{_prefix(revision)}.*.*.index")):
        stamp, part = path.name.split(".")[1:3]
        if part == "base" or any(map(is_whole, folder.glob(f"*-{part}.{stamp}.base.index"))):
            return True
    return False


def sentences_file(library_folder: Path, method_name: str) -> Path:
    """Where an encoder method keeps its texts' vectors from one build to the next."""
    return index_folder(library_folder, method_name).with_name(f"{method_name}.sentences")


def discard_index(library_folder: Path, method_name: str) -> None:
    # Windows keeps a mapped file. Its settings tell it apart from a later one.
    shutil.rmtree(index_folder(library_folder, method_name), ignore_errors=True)
    discard_unfinished(index_folder(library_folder, method_name).parent)
    with suppress(OSError):
        sentences_file(library_folder, method_name).unlink()


def _prefix(revision: Revision) -> str:
    return f"{revision.number:09}-{revision.token}"


def _revision(index: Index) -> Revision:
    return Revision(*index.facts["revision"])
