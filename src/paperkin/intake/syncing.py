# Unlike those of `Path`, the tests of `os.path` answer False where a folder may not be entered.
# ruff: noqa: PTH110, PTH112, PTH113
"""Reading every remembered source again, and finding the papers that have left theirs."""

import os
from collections.abc import Container
from contextlib import nullcontext
from pathlib import Path

from paperkin.intake.adding import is_address
from paperkin.intake.following import Follower
from paperkin.intake.importer import Importer
from paperkin.intake.report import Departure, SyncReport
from paperkin.intake.writing import PaperWriter
from paperkin.progress import Progress
from paperkin.readers.zotero.snapshot import DATABASE, is_zotero
from paperkin.store.catalogue import Catalogue
from paperkin.store.listings import FileListing, ListingStore, Presence
from paperkin.store.records import LinkedPaper, RecordKind, RecordStore
from paperkin.store.sources import FileState, SourceStore


class Sync:
    """One run of `sync`. Its caller holds the writer's lock."""

    def __init__(self, catalogue: Catalogue, progress: Progress) -> None:
        self._catalogue = catalogue
        self._sources = SourceStore(catalogue.database)
        self._listings = ListingStore(catalogue.database)
        self._progress = progress
        self._report = SyncReport()
        self._importer = Importer(catalogue, progress, self._report)
        self._follower = Follower(catalogue, self._importer, changes_only=True)
        self.failures = self._follower.failures
        """Work left undone, one line each."""

    def run(self, *, prune: bool, dry_run: bool, harvest: bool = True) -> SyncReport:
        with self._catalogue.database.rehearsal() if dry_run else nullcontext():
            with self._importer.storing():
                self._read(harvest)
            with PaperWriter.changing(self._catalogue) as writer:
                doubtful = self._mark_vanished_files()
                for linked in RecordStore(self._catalogue).numbered(self._listings.departed()):
                    self._settle(linked, doubtful, writer if prune else None)
        self._report.unchanged_files = self._follower.unchanged_files
        self._progress("Reading", self._report.read, self._report.read)
        return self._report

    def _read(self, harvest: bool) -> None:
        remembered = self._follower.remembered
        # A folder comes first, as it may take over the sources that are its own files.
        for location in sorted(remembered, key=lambda location: not os.path.isdir(location)):
            if is_address(location):
                for set_spec in remembered[location].sets if harvest else ():
                    self._follower.harvest(location, set_spec)
            elif location in remembered and self._is_there(location):
                self._follower.read(Path(location), remembered[location])

    def _is_there(self, location: str) -> bool:
        """Without its database, a Zotero folder is only a heap of PDFs, the trash's among them."""
        database = os.path.join(location, DATABASE)  # noqa: PTH118
        if os.path.isdir(location) and not os.path.exists(database):
            return not (self._sources.file(database) and os.path.isdir(f"{location}/storage"))
        return os.path.exists(location)

    def _mark_vanished_files(self) -> set[str]:
        """Returns the files whose absence or silence proves nothing."""
        doubtful: set[str] = set()
        for source in self._sources.sources():
            if is_address(source.location):
                continue
            files = self._sources.files(source.location)
            is_there = self._is_there(source.location)
            present = [file for file in files if is_there and os.path.isfile(file.path)]
            doubtful.update(file.path for file in present if file.stamp is None)
            if not any(self._listings.lists_any(file.number) for file in present):
                state = "holds no papers" if is_there else "is missing"
                self._report.warnings.append(
                    f"{source.location} {state}, so the papers that it had are kept. "
                    "`sync --forget` stops following it"
                )
                doubtful.update(file.path for file in files)
                continue
            gone = self._gone(source.location, files, present)
            doubtful.update(file.path for file in set(files) - set(present))
            for file in gone:
                doubtful.discard(file.path)
                self._sources.save_file(source.location, file._replace(stamp=None))
                self._listings.mark_left(file.number)
                self._sources.drop_file_if_bare(file.number)
        return doubtful

    def _gone(
        self, location: str, files: list[FileState], present: list[FileState]
    ) -> list[FileState]:
        """A PDF is Zotero's while its database names it, whether or not it is on this disk."""
        follower, absent = self._follower, set(files) - set(present)
        databases = [file for file in present if is_zotero(Path(file.path))]
        if any(file.stamp is None or file.path not in follower.attached_to for file in databases):
            return []
        if not databases:
            return [file for file in absent if not _may_be_hidden(file, location, present)]
        return [
            file
            for file in files
            if file.path not in follower.met
            and (file in absent or file.path.lower().endswith(".pdf"))
            and not _may_be_hidden(file, location, present)
        ]

    def _settle(
        self, linked: LinkedPaper, doubtful: Container[str], pruner: PaperWriter | None
    ) -> None:
        listings = self._listings.of_paper(linked.number)
        held = [each for each in listings if each.state == Presence.LISTED or each.path in doubtful]
        left = [each for each in listings if each.state == Presence.LEFT and each not in held]
        # A record that no file lists came from Python, or from a source that is not followed.
        unlisted = {record.digest for record in linked.records} - {e.digest for e in listings}
        stays = bool(held or unlisted)
        if departed := [each for each in left if not _is_replaced(each, held, linked)]:
            paper = linked.paper
            self._report.left.append(Departure(paper.id, paper.title, departed[0].path, stays))
        if pruner is None or not left:
            return
        if not stays:
            self._listings.settle(linked.number, {each.path for each in listings}, ())
            self._catalogue.remove([linked.number])
            self._report.pruned.append(linked.paper.id)
            return
        gone = {each.digest for each in left} - {each.digest for each in held}
        # A line with the user's own id is often a correction, from a file that was not kept.
        kept = [r for r in linked.records if r.digest not in gone or r.kind is RecordKind.USER_ID]
        kept = kept or list(linked.records)
        if len(kept) < len(linked.records):
            pruner.rewrite(linked, kept, linked.paper.id)
        outliving = gone & {record.digest for record in kept}
        self._listings.settle(linked.number, {each.path for each in left}, outliving)


def _is_replaced(left: FileListing, held: list[FileListing], linked: LinkedPaper) -> bool:
    """Whether its source still has the paper: under another entry, or in another file."""
    return any(
        each.path == left.path
        or (
            each.location == left.location
            and (each.digest == left.digest or not linked.record_with(left.digest))
        )
        for each in held
    )


def _may_be_hidden(file: FileState, location: str, present: list[FileState]) -> bool:
    """Whether a file that is not seen may only be out of reach."""
    if file.path == location:
        # The folder stands for its entries, which may be in a file that cannot be read.
        return any(each.skipped and not each.path.lower().endswith(".pdf") for each in present)
    try:
        Path(file.path).lstat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError:
        return True
    return Path(file.path).is_symlink()
