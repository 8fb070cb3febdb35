"""A consistent copy of a library's database, which is all that cannot be built again."""

import secrets
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from paperkin.errors import UnavailableError, UsageError
from paperkin.store.database import FILE_NAME, Database
from paperkin.store.migrations import APPLICATION_ID

_APPLICATION_ID_BYTES = slice(68, 72)


def back_up(database: Database, path: Path) -> None:
    """An earlier backup of that name is replaced only by a whole new one."""
    _refuse_to_harm(path)
    unfinished = path.with_name(f"{path.name}.{secrets.token_hex(4)}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with (
            closing(sqlite3.connect(database.folder / FILE_NAME)) as original,
            closing(sqlite3.connect(unfinished)) as copy,
        ):
            original.backup(copy)
        unfinished.replace(path)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise UnavailableError(f"Cannot write the backup {path}: {cause}.") from error
    finally:
        with suppress(OSError):
            unfinished.unlink()


def _refuse_to_harm(path: Path) -> None:
    if path.is_dir():
        raise UsageError(f"{path} is a folder: name the file to write.")
    if not path.exists():
        return
    if path.name == FILE_NAME and path.with_name("writer.lock").exists():
        raise UsageError(f"{path} is a library in use: choose another name.")
    if path.is_file():
        with path.open("rb") as file:
            header = file.read(100)
        if not header or int.from_bytes(header[_APPLICATION_ID_BYTES]) == APPLICATION_ID:
            return
    raise UsageError(f"{path} exists and is not a backup: choose another name.")
