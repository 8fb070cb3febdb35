"""A source's files: finding them, telling whether one has changed, and reading it."""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from paperkin.digests import file_digest
from paperkin.errors import UnreadableError
from paperkin.papers import Skipped
from paperkin.readers import limits
from paperkin.readers.formats import reader_for
from paperkin.readers.records import Item, ReadOptions, Record, checked
from paperkin.readers.zotero.snapshot import DATABASE, is_data_folder, is_zotero

if TYPE_CHECKING:
    from paperkin.readers.zotero.attachments import Attachment

# What systems and editors leave beside a user's files.
_LITTER = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini", f"{DATABASE}-", f"{DATABASE}.")
# FAT keeps times to two seconds: a file saved again within them may look untouched.
_CLOCK_STEP_SECONDS = 2


def read_path(path: Path, options: ReadOptions) -> Iterator[Item]:
    """An item for each record. In a folder, a file that cannot be read is one `Skipped`."""
    if path.is_dir():
        files, failures = list_files(path)
        yield from failures
        for file in files:
            yield from read_file(file, options)
        return
    try:
        yield from _read(path, options)
    except UnreadableError as error:
        raise UnreadableError(f"{path}: {error}") from error


def list_files(source: Path) -> tuple[list[Path], list[Skipped]]:
    """The file itself or a folder's files, and the folders that could not be looked into."""
    if not source.is_dir():
        return [source], []
    failures: list[OSError] = []
    paths: list[Path] = []
    for parent, folders, names in os.walk(source, onerror=failures.append):
        if is_data_folder(folders, names):
            folders[:], names = [], [DATABASE]
        folders[:] = [name for name in folders if not name.startswith(_LITTER)]
        paths += [Path(parent, name) for name in names if not name.startswith(_LITTER)]
    # Entries come before the PDFs that may join them.
    paths.sort(key=lambda path: (path.suffix.lower() == ".pdf", path))
    return paths, [Skipped(str(failure.filename), _cause(failure)) for failure in failures]


def attachments_of(path: Path) -> "list[Attachment] | None":
    """A Zotero database's PDFs. None for any other file, and for one that cannot be read now."""
    if not is_zotero(path):
        return None
    from paperkin.readers.zotero.attachments import list_attachments

    try:
        return list_attachments(path, stamp_of(path, settled=True) or object())
    except (UnreadableError, OSError):
        return None


def read_file(path: Path, options: ReadOptions) -> Iterator[Item]:
    """If the file cannot be read to its end, the last item is a `Skipped` placed at its path."""
    try:
        yield from _read(path, options)
    except UnreadableError as error:
        yield Skipped(str(path), str(error))


def stamp_of(path: Path, *, settled: bool = False) -> str:
    """Its size and times, or nothing if it is missing.

    A `settled` stamp is also empty while the file could still change without changing it.
    """
    try:
        facts = [part.stat() for part in _parts(path)]
    except OSError:
        return ""
    if settled and any(abs(time.time() - each.st_mtime) < _CLOCK_STEP_SECONDS for each in facts):
        return ""
    return " ".join(f"{each.st_size} {each.st_mtime_ns} {each.st_ctime_ns}" for each in facts)


def checksum_of(path: Path) -> str:
    """Empty for what cannot be read, or is too large to be read whole."""
    try:
        if not path.is_file() or path.stat().st_size > limits.MAX_FILE_BYTES:
            return ""
        return " ".join(map(file_digest, _parts(path)))
    except OSError:
        return ""


def _parts(path: Path) -> list[Path]:
    """An SQLite file that is in use has its latest changes in a log beside it."""
    log = path.with_name(f"{path.name}-wal")
    return [path, log] if path.suffix == ".sqlite" and log.is_file() else [path]


def _read(path: Path, options: ReadOptions) -> Iterator[Item]:
    try:
        if path.exists() and not path.is_file():
            raise UnreadableError("not a regular file")
        for item in reader_for(path)(path, options):
            yield checked(item) if isinstance(item, Record) else item
    except OSError as error:
        raise UnreadableError(_cause(error)) from error


def _cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
