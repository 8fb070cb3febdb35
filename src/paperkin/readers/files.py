"""A file or a folder, read by the reader that each file's content and name call for."""

import os
from collections.abc import Iterator
from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.papers import Skipped
from paperkin.readers.formats import reader_for
from paperkin.readers.records import Item, ReadOptions, Record, checked

# What systems and editors leave beside a user's files.
_LITTER = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")


def read_path(path: Path, options: ReadOptions) -> Iterator[Item]:
    """An item for each record. In a folder, a file that cannot be read is one `Skipped`."""
    if path.is_dir():
        yield from _read_folder(path, options)
        return
    try:
        yield from _read_file(path, options)
    except UnreadableError as error:
        raise UnreadableError(f"{path}: {error}") from error


def _read_folder(folder: Path, options: ReadOptions) -> Iterator[Item]:
    failures: list[OSError] = []
    paths: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=failures.append):
        folders[:] = [name for name in folders if not name.startswith(_LITTER)]
        paths += [Path(parent, name) for name in names if not name.startswith(_LITTER)]
    for failure in failures:
        yield Skipped(str(failure.filename), _cause(failure))
    # Entries come before the PDFs that may join them.
    for path in sorted(paths, key=lambda path: (path.suffix.lower() == ".pdf", path)):
        try:
            yield from _read_file(path, options)
        except UnreadableError as error:
            yield Skipped(str(path), str(error))


def _read_file(path: Path, options: ReadOptions) -> Iterator[Item]:
    try:
        if path.exists() and not path.is_file():
            raise UnreadableError("not a regular file")
        for item in reader_for(path)(path, options):
            yield checked(item) if isinstance(item, Record) else item
    except OSError as error:
        raise UnreadableError(_cause(error)) from error


def _cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
