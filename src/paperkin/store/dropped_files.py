"""The files that were dropped on the desk, as a backup carries them.

They travel in two tables that are no part of the library's format: a library that is found to have
them was made of a backup, and gives them up when it is opened. Each step of that may be repeated.
"""

import errno
import logging
import os
import sqlite3
from collections.abc import Container, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from paperkin.errors import UnavailableError
from paperkin.store.database import Database

# SQLite holds a value in memory whole, and takes none over 1 GB.
_PIECE_BYTES = 1 << 22
# How systems refuse a name that another system allowed.
_BAD_NAME = (
    errno.ENAMETOOLONG,
    errno.EINVAL,
    errno.EILSEQ,
    errno.ENOENT,
    errno.EEXIST,
    errno.ENOTDIR,
)

log = logging.getLogger(__name__)


def pack(folder: Path, backup: sqlite3.Connection, but: Container[Path]) -> None:
    """Put the folder's files into the backup. A path is kept as bytes: it need not be Unicode."""
    backup.execute("CREATE TABLE dropped_folder AS SELECT ? AS path", [os.fsencode(folder)])
    backup.execute(
        "CREATE TABLE dropped_files (name BLOB, piece INTEGER, content BLOB,"
        " PRIMARY KEY (name, piece))"
    )
    for path in _files_in(folder):
        if path in but:
            continue
        try:
            file = path.open("rb")
        except FileNotFoundError:  # The desk may be in use.
            continue
        with file:
            name = os.fsencode(path.relative_to(folder).as_posix())
            read = partial(file.read, _PIECE_BYTES)
            pieces = enumerate(chain([read()], iter(read, b"")))
            rows = ((name, *piece) for piece in pieces)
            backup.executemany("INSERT INTO dropped_files VALUES (?, ?, ?)", rows)
    backup.commit()


def are_packed(database: Database) -> bool:
    return bool(database.rows("SELECT 1 FROM sqlite_master WHERE name = 'dropped_folder'"))


def unpack(database: Database, folder: Path) -> None:
    """Write each file that the folder lacks, whole. The caller holds the writer's lock."""
    for (name,) in database.rows("SELECT DISTINCT name FROM dropped_files"):
        try:
            _unpack_file(database, name, folder)
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            place = folder / name.decode(errors="replace")
            if isinstance(error, OSError) and error.errno not in _BAD_NAME:
                raise UnavailableError(
                    f"Cannot restore {place}: {cause}. Once that is mended, "
                    "any command on this library finishes restoring it."
                ) from error
            # No later try would do better, and one file must not lock its owner out of the papers.
            log.warning("Skipped %s, which stays in the backup: %s.", place, cause)


def take_former_folder(database: Database) -> str | None:
    """Where the unpacked files lay when they were backed up. Only one transaction is told."""
    # Some builds of SQLite blank what is deleted, in a log as large as the files.
    database.rows("PRAGMA secure_delete = FAST")
    database.rows("DELETE FROM dropped_files")
    found = database.rows("DELETE FROM dropped_folder RETURNING path")
    return os.fsdecode(found[0][0]) if found else None


def drop_tables(database: Database) -> None:
    """Last of all, so that a killed process cannot leave the database as large as the files."""
    database.rows("VACUUM")
    with database.transaction():
        database.rows("DROP TABLE dropped_files")
        database.rows("DROP TABLE dropped_folder")
    database.rows("PRAGMA wal_checkpoint(TRUNCATE)")


def _unpack_file(database: Database, name: bytes, folder: Path) -> None:
    path, unfinished = folder / os.fsdecode(name), folder / ".unpacking.part"
    if folder not in path.parents or ".." in path.relative_to(folder).parts:
        raise ValueError("it is outside the library")
    if path.is_relative_to(unfinished):
        raise ValueError("a restore uses that name itself")
    if os.path.lexists(path):
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    pieces = "SELECT content FROM dropped_files WHERE name = ? ORDER BY piece"
    try:
        with unfinished.open("wb") as file, database.snapshot() as connection:
            file.writelines(content for (content,) in connection.execute(pieces, [name]))
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _files_in(folder: Path) -> Iterator[Path]:
    """Unlike `rglob`, it fails on a folder that it may not read."""
    for path in sorted(folder.iterdir()):
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():
            yield from _files_in(path)
