"""A consistent copy of all that cannot be built again: a library's database and dropped files."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from paperkin.errors import UnavailableError, UnreadableError, UsageError
from paperkin.paths import dropped_folder, writing_at
from paperkin.store.database import FILE_NAME, Database, make_room
from paperkin.store.dropped_files import pack
from paperkin.store.migrations import APPLICATION_ID
from paperkin.whole_files import replacing

_APPLICATION_ID_BYTES = slice(68, 72)
_JOURNAL_BYTES_AT = 18


def back_up(database: Database, path: Path) -> None:
    """An earlier backup of that name is replaced only by a whole new one."""
    _refuse_to_harm(path)
    dropped = dropped_folder(database.folder).resolve()
    try:
        with _connect(database.folder / FILE_NAME) as original, replacing(path) as unfinished:
            _copy(original, unfinished)
            if dropped.is_dir():
                with _out_of_wal_mode(unfinished), _filling(unfinished) as copy:
                    pack(dropped, copy, but={path.resolve(), unfinished.resolve()})
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        if isinstance(error, OSError) and Path(error.filename or "").is_relative_to(dropped):
            cause = f"{error.filename}: {cause}"
        raise UnavailableError(f"Cannot write the backup {path}: {cause}.") from error


def restore_backup(path: Path, folder: Path) -> None:
    """Never over a library: it would be lost, and its write-ahead log applied to the backup."""
    if (folder / FILE_NAME).exists():
        raise UsageError(f"{folder} holds a library: name a new folder with --library.")
    refusal = UnreadableError(f"{path} is not a backup of a Paperkin library.")
    # A young library's own file says whose it is only in its log.
    if not _is_ours(path) and not path.with_name(f"{FILE_NAME}-wal").exists():
        raise refusal
    try:
        with _reading(path.resolve()) as original:
            if original.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise refusal
            make_room(folder)
            with replacing(folder / FILE_NAME) as unfinished:
                _copy(original, unfinished)
    except sqlite3.Error as error:
        raise UnreadableError(f"Cannot restore {path} into {folder}: {error}.") from error


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Unless told that a file is at rest, SQLite writes beside it even to read it."""
    # A library's own file has its latest changes in this log.
    log = Path(f"{path}-wal")
    if os.access(path.parent, os.W_OK) and (log.exists() or path.name == FILE_NAME):
        with _connect(path) as connection:
            yield connection
    elif not log.exists():
        with _connect(path, "immutable=1&mode=ro") as connection:
            yield connection
    else:
        with TemporaryDirectory(prefix="paperkin-") as scratch, writing_at(scratch):
            for file in (path, log):
                shutil.copyfile(file, Path(scratch, file.name))
            with _connect(Path(scratch, path.name)) as connection:
                yield connection


def _copy(original: sqlite3.Connection, unfinished: Path) -> None:
    with _filling(unfinished) as copy:
        original.backup(copy)


@contextmanager
def _filling(unfinished: Path) -> Iterator[sqlite3.Connection]:
    """Nobody else knows of the file, so it needs no lock, and no journal to leave behind."""
    with _connect(unfinished, "nolock=1") as connection:
        connection.execute("PRAGMA journal_mode = OFF")
        yield connection


@contextmanager
def _out_of_wal_mode(unfinished: Path) -> Iterator[None]:
    """Set in the file's header: the pragma would first make a log, which a kill leaves behind."""
    with unfinished.open("r+b", buffering=0) as file:
        file.seek(_JOURNAL_BYTES_AT)
        mode = file.read(2)
        file.seek(_JOURNAL_BYTES_AT)
        file.write(b"\1\1")
        yield
        file.seek(_JOURNAL_BYTES_AT)
        file.write(mode)


def _connect(path: Path, options: str = "") -> closing[sqlite3.Connection]:
    # Not `as_uri`, which makes a host of a Windows share: SQLite refuses hosts.
    address = quote(os.fsencode(path), safe="")
    return closing(sqlite3.connect(f"file:{address}?{options}", uri=True))


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return int.from_bytes(file.read(100)[_APPLICATION_ID_BYTES]) == APPLICATION_ID


def _refuse_to_harm(path: Path) -> None:
    if path.is_dir():
        raise UsageError(f"{path} is a folder: name the file to write.")
    if not path.exists():
        return
    if path.name == FILE_NAME and path.with_name("writer.lock").exists():
        raise UsageError(f"{path} is a library in use: choose another name.")
    if path.is_file() and (not path.stat().st_size or _is_ours(path)):
        return
    raise UsageError(f"{path} exists and is not a backup: choose another name.")
