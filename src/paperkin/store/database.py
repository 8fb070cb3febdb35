"""A library's folder: its SQLite file, its transactions and its writer's lock."""

import logging
import secrets
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from paperkin.errors import PaperkinError, UnavailableError, UnreadableError, UsageError
from paperkin.store.migrations import migrate
from paperkin.whole_files import discard_unfinished

FILE_NAME = "library.sqlite"
WAIT_SECONDS = 30

log = logging.getLogger(__name__)


class Revision(NamedTuple):
    """A state of the papers."""

    number: int
    token: str


class Database:
    """Safe to share between threads: each gets its own connection."""

    def __init__(self, folder: Path, *, create: bool) -> None:
        self.folder = folder
        self._local = threading.local()
        self._connections: dict[threading.Thread, sqlite3.Connection] = {}
        self._guard = threading.Lock()
        if not (folder / FILE_NAME).is_file():
            if not create:
                raise UnreadableError(
                    f"{folder} is not a Paperkin library: `paperkin add` starts one."
                )
            make_room(folder)
        with self._translating_errors():
            migrate(self._connection, str(folder / FILE_NAME))

    def rows(self, sql: str, values: Sequence[Any] | Mapping[str, Any] = ()) -> list[Any]:
        """Run one statement and return all its rows."""
        try:
            return self._connection.execute(sql, values).fetchall()
        except (sqlite3.DatabaseError, UnicodeEncodeError) as error:
            raise self._explain(error) from error

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Write all or nothing, durably. Keep it short: other writers wait. It may be nested."""
        with self._begin("BEGIN IMMEDIATE") as connection:
            yield connection

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """Write as in one transaction, and then take it all back."""
        with self.transaction() as connection:
            yield
            connection.rollback()

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        """Let this thread's reads see one state, whatever is written meanwhile."""
        with self._begin("BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self, wait: float = WAIT_SECONDS) -> Iterator[None]:
        """Be the one process that changes papers and indexes. It may be nested."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.folder.resolve() / "writer.lock", is_singleton=True)
        try:
            try:
                lock.acquire(timeout=min(wait, 1))
            except Timeout:
                if wait <= 1:
                    raise
                log.warning("Waiting for another process that is changing the library...")
                lock.acquire(timeout=wait - 1)
        except Timeout:
            raise UnavailableError(
                f"Another process is changing the library in {self.folder}: try again when it ends."
            ) from None
        try:
            yield
        finally:
            lock.release()

    def revision(self) -> Revision:
        return Revision(*self.rows("SELECT * FROM revisions ORDER BY number DESC LIMIT 1")[0])

    def new_revision(self) -> int:
        """Within a transaction, tell indexes and caches that papers or their tags changed."""
        insert = "INSERT INTO revisions (token) VALUES (?) RETURNING number"
        return int(self.rows(insert, [secrets.token_hex(8)])[0][0])

    def has_been(self, revision: Revision) -> bool:
        return bool(self.rows("SELECT 1 FROM revisions WHERE number = ? AND token = ?", revision))

    def setting(self, name: str, default: str = "") -> str:
        found = self.rows("SELECT value FROM settings WHERE name = ?", [name])
        return str(found[0][0]) if found else default

    def set(self, name: str, value: str) -> None:
        with self.transaction() as connection:
            connection.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))
            self.new_revision()

    def close(self) -> None:
        with self._guard:
            while self._connections:
                self._connections.popitem()[1].close()
            self._local = threading.local()

    @property
    def _connection(self) -> sqlite3.Connection:
        connection: sqlite3.Connection | None = getattr(self._local, "connection", None)
        if connection is None:
            connection = sqlite3.connect(
                self.folder / FILE_NAME, WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
            with self._guard:
                for thread in [thread for thread in self._connections if not thread.is_alive()]:
                    self._connections.pop(thread).close()
                self._connections[threading.current_thread()] = connection
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA synchronous = FULL")
            # In KiB. With the default 2 MiB, a large import writes its index pages many times over.
            connection.execute("PRAGMA cache_size = -16384")
            self._local.connection = connection
        return connection

    @contextmanager
    def _begin(self, statement: str) -> Iterator[sqlite3.Connection]:
        with self._translating_errors():
            connection = self._connection
            if connection.in_transaction:
                yield connection
                return
            with connection:
                connection.execute(statement)
                yield connection

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, UnicodeEncodeError) as error:
            raise self._explain(error) from error

    def _explain(self, error: sqlite3.DatabaseError | UnicodeEncodeError) -> PaperkinError:
        if isinstance(error, UnicodeEncodeError):
            return UsageError(f"{error.object[:50]!r} is not valid UTF-8: type it again.")
        path = self.folder / FILE_NAME
        if type(error) is sqlite3.DatabaseError:
            return UnreadableError(f"{path} is damaged or is not a library ({error}).")
        if getattr(error, "sqlite_errorname", "") in ("SQLITE_FULL", "SQLITE_IOERR_WRITE"):
            return UnavailableError(
                f"Cannot use {path}: {error}. Make room there, and in the temporary folder."
            )
        return UnavailableError(f"Cannot use {path}: {error}.")


def make_room(folder: Path) -> None:
    """Make the folder of a new library, or refuse one that is in other use."""
    if folder.is_file():
        raise UnreadableError(f"{folder} is a file, and a library is a folder.")
    if folder.is_dir() and any(not _may_stay(path.name) for path in folder.iterdir()):
        raise UnreadableError(
            f"{folder} holds other files and is not a Paperkin library: name a new or empty folder."
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        discard_unfinished(folder)
    except OSError as error:
        raise UnavailableError(f"Cannot make the folder {folder}: {error.strerror}.") from error


def _may_stay(name: str) -> bool:
    """What a file manager leaves, and what another process makes that starts a library now."""
    litter = (".DS_Store", ".gitkeep", ".gitignore", "desktop.ini", "Thumbs.db", "lost+found")
    return name.startswith(FILE_NAME) or name in (*litter, "writer.lock")
