"""Taking in a source's files or its harvest, and keeping account of the records that each lists."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from paperkin.intake.attaching import attach, sort_out
from paperkin.intake.file_reading import FileReading
from paperkin.intake.harvested import HarvestedRecords
from paperkin.intake.importer import Importer
from paperkin.papers import Skipped
from paperkin.readers.files import attachments_of, checksum_of, list_files, read_file, stamp_of
from paperkin.readers.records import Checkpoint, Failure, Notice, ReadOptions, Record, Withdrawn
from paperkin.readers.zotero.snapshot import is_zotero
from paperkin.store.catalogue import Catalogue
from paperkin.store.harvests import harvest_marks, harvested_repositories, move_mark
from paperkin.store.listings import ListingStore
from paperkin.store.sources import FileState, RememberedSource, SourceStore

_SHEETS = frozenset((".csv", ".tsv", ".tab", ".xlsx"))


class Follower:
    """Reads sources into an importer. A file's state is stored only after its records."""

    def __init__(self, catalogue: Catalogue, importer: Importer, *, changes_only: bool) -> None:
        """With `changes_only`, a file or a record that is as it was last read is passed over."""
        self._catalogue = catalogue
        self._importer = importer
        self._changes_only = changes_only
        self._database = catalogue.database
        self._sources = SourceStore(self._database)
        self._listings = ListingStore(self._database)
        self._harvested = HarvestedRecords(catalogue, importer)
        self.remembered = {source.location: source for source in self._sources.sources()}
        self.failures: list[str] = []
        """Why a harvest broke off, one line each."""
        self.unchanged_files = 0
        self.met: set[str] = set()
        """The files that this run's sources have named."""
        self.attached_to: set[str] = set()
        """The Zotero databases of which all attachments are among those."""
        self._moved: set[int] = set()

    def read(self, named: Path, source: RememberedSource) -> bool:
        """Take in the file or folder. False if it held no record and had no fault to report."""
        files, failures = source_files(named, self._database.folder)
        for failure in failures:
            self._importer.take(failure)
        root = Path(source.location)
        if not named.is_dir():
            outer = _innermost(root.parents, self.remembered)
            is_inner = source.location not in self.remembered and _may_join(source, outer)
            return self._read_with_attachments(named, root, outer if outer and is_inner else source)
        inner = [each for each in self.remembered.values() if root in Path(each.location).parents]
        joining = [each for each in inner if _may_join(each, source)]
        apart = {each.location: each for each in set(inner) - set(joining)}
        found = []
        for file in files:
            path = root / file.relative_to(named)
            own = _innermost([path, *path.parents], apart) if apart else None
            if not (own and self._changes_only):
                found.append(self._read_with_attachments(file, path, own or source))
        if source.location in self.remembered:
            for each in joining:
                del self.remembered[each.location]
                self._importer.take(partial(self._sources.adopt, source.location, each.location))
        return bool(failures) or any(found)

    def harvest(self, address: str, set_spec: str) -> None:
        from paperkin.readers.harvest.repository import Harvest

        harvest = Harvest(address, set_spec)
        self._importer.store()
        marks = harvest_marks(self._database)
        harvest.recognise([url for url, _ in marks], harvested_repositories(self._database))
        digests: list[int] = []
        is_whole = True
        for item in harvest.items(marks):
            if isinstance(item, Checkpoint):
                self._importer.take(partial(move_mark, self._database, *item))
            elif isinstance(item, Failure):
                self.failures.append(item.message)
                is_whole = False
            elif isinstance(item, Record):
                digests += self._harvested.take(item, is_asked_again=bool(harvest.dates))
            elif isinstance(item, Withdrawn):
                self._harvested.withdraw(item)
            else:
                self._importer.take(item)
        self._harvested.finish()
        if digests or is_whole:
            known = self.remembered.get(harvest.address, RememberedSource(harvest.address))
            source = replace(known, sets=tuple(dict.fromkeys((*known.sets, harvest.set_spec))))
            self._remember(source)
            self._importer.take(partial(self._list_harvest, source.location, digests))

    def _read_with_attachments(self, named: Path, path: Path, source: RememberedSource) -> bool:
        if path.suffix.lower() == ".pdf" and self.attached_to and str(path) in self.met:
            return True
        has_records = self._read_file(named, path, source)
        if (attachments := attachments_of(path)) is None:
            return has_records
        present, notices = sort_out(attachments, str(named))
        for notice in notices:
            self._importer.take(notice)
        for attachment in present:
            if str(attachment.path) not in self.met:
                has_records |= self._read_file(attachment.path, attachment.path, source)
        self._importer.take(partial(attach, self._catalogue, present))
        self.met.update(os.path.realpath(attachment.path) for attachment in attachments)
        self.attached_to.add(str(path))
        return has_records

    def _read_file(self, named: Path, path: Path, source: RememberedSource) -> bool:
        self.met.add(str(path))
        before = self._sources.file(str(path))
        stamp = stamp_of(path, settled=True)
        can_pass = self._changes_only and before is not None and before.stamp is not None
        if before and can_pass and stamp and stamp == before.stamp:
            self.unchanged_files += 1
            return True
        state = FileState(str(path), 0, stamp, checksum_of(path), before.skipped if before else 0)
        if before and can_pass and state.checksum and state.checksum == before.checksum:
            self.unchanged_files += 1
            self._importer.take(partial(self._sources.save_file, source.location, state))
            return True
        if not before and (before := self._moved_from(state)):
            self._importer.take(partial(self._sources.move_file, before.number, state.path))
        earlier = self._listings.of_file(before.number) if before else []
        reading = FileReading(self._catalogue, self._importer, state.path, earlier)
        items = self._harvested.as_known(read_file(named, ReadOptions(source.columns or {})))
        is_unverified = source.columns is None and not (before and before.checksum)
        reading.take(items, str(named), passing_over=self._changes_only, waiting=is_unverified)
        if is_unverified:
            reading.inherit(self._sources.file(source.location))
        if is_unverified and path.suffix.lower() in _SHEETS and not reading.is_recognised:
            advice = "its columns are not known: add it again, with any --column that it needs"
            self._importer.take(Notice(str(named), advice))
            state = state._replace(stamp=None, checksum="", skipped=1)
            self._importer.take(partial(self._sources.save_file, source.location, state))
            return True
        reading.finish()
        self._account(reading, state, source, named)
        return bool(reading.digests or reading.skipped)

    def _account(
        self, reading: FileReading, state: FileState, source: RememberedSource, named: Path
    ) -> None:
        """A record that is no longer found has left, unless it may only have become unreadable."""
        is_damaged = reading.broke_off or (reading.skipped > state.skipped and not is_zotero(named))
        is_doubtful = reading.has_lost_any and (is_damaged or not reading.digests)
        if is_doubtful:
            cause = "not all of it can be read" if is_damaged else "it is empty"
            self._importer.take(Notice(str(named), f"{cause}, so the papers that it had are kept"))
        state = (
            state._replace(stamp=None) if is_doubtful else state._replace(skipped=reading.skipped)
        )
        if reading.digests:
            self._remember(source)
        self._importer.take(partial(self._list_file, source.location, state, reading.digests))

    def _remember(self, source: RememberedSource) -> None:
        if self.remembered.get(source.location) != source:
            self.remembered[source.location] = source
            self._importer.take(partial(self._sources.remember, source))

    def _moved_from(self, state: FileState) -> FileState | None:
        for copy in self._sources.files_with(state.checksum):
            if copy.number not in self._moved and not os.path.lexists(copy.path):
                self._moved.add(copy.number)
                return copy
        return None

    def _list_file(self, location: str, state: FileState, digests: Sequence[int]) -> None:
        if (file := self._sources.save_file(location, state)) is None:
            return
        if state.stamp is not None:
            self._listings.mark_left(file)
        self._listings.add(file, digests, self._importer.unstored)
        self._listings.drop_replaced(file)
        if file in self._moved:
            self._sources.forget_fileless()

    def _list_harvest(self, address: str, digests: Sequence[int]) -> None:
        if file := self._sources.save_file(address, FileState(address, stamp="")):
            self._listings.add(file, digests, {})
            self._listings.drop_unstored(file)


def source_files(source: Path, library: Path) -> tuple[list[Path], list[Skipped]]:
    """As `list_files` finds them, but for those of a library that lies within its own source."""
    files, failures = list_files(source)
    if source.resolve() not in library.resolve().parents:
        return files, failures
    inside = source / library.resolve().relative_to(source.resolve())
    return [file for file in files if inside not in file.parents], failures


def _innermost(
    paths: Iterable[Path], sources: Mapping[str, RememberedSource]
) -> RememberedSource | None:
    return next((sources[str(path)] for path in paths if str(path) in sources), None)


def _may_join(inner: RememberedSource, folder: RememberedSource | None) -> bool:
    """Whether it is a file that reading the folder reads the same way."""
    path = Path(inner.location)
    if folder is None or path.is_dir():
        return False
    return inner.columns == folder.columns or not (inner.columns or path.suffix.lower() in _SHEETS)
