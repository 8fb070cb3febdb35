"""A consistent copy of a library's database, which is all that cannot be built again."""

import secrets
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from paperkin.errors import UnavailableError, UnreadableError, UsageError
from paperkin.store.database import FILE_NAME, Database, make_room
from paperkin.store.migrations import APPLICATION_ID

_APPLICATION_ID_BYTES = slice(68, 72)


def back_up(database: Database, path: Path) -> None:
    """An earlier backup of that name is replaced only by a whole new one."""
    _refuse_to_harm(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _copy(database.folder / FILE_NAME, path)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise UnavailableError(f"Cannot write the backup {path}: {cause}.") from error


def restore_backup(path: Path, folder: Path) -> None:
    """Never over a library: it would be lost, and its write-ahead log applied to the backup."""
    if (folder / FILE_NAME).exists():
        raise UsageError(f"{folder} holds a library: name a new folder with --library.")
    if not _is_ours(path):
        raise UnreadableError(f"{path} is not a backup of a Paperkin library.")
    make_room(folder)
    # A library's own file has its latest changes in the log beside it, which SQLite reads.
    try:
        _copy(path, folder / FILE_NAME)
    except sqlite3.Error as error:
        raise UnreadableError(f"Cannot restore {path}: {error}.") from error


def _copy(source: Path, path: Path) -> None:
    unfinished = path.with_name(f"{path.name}.{secrets.token_hex(4)}.part")
    try:
        with (
            closing(sqlite3.connect(source)) as original,
            closing(sqlite3.connect(unfinished)) as copy,
        ):
            original.backup(copy)
        unfinished.replace(path)
    finally:
        with suppress(OSError):
            unfinished.unlink()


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
