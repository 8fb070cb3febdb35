"""Recognising Zotero's files, and reading a database that Zotero has locked and is writing to."""

import shutil
import sqlite3
import time
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from paperkin.errors import UnreadableError
from paperkin.paths import NO_ROOM

DATABASE = "zotero.sqlite"
_OWN_FOLDERS = ("storage", "translators", "styles")
# Zotero 10 keeps its latest changes in the log. Earlier ones need the journal to undo half a write.
_PARTS = ("", "-wal", "-journal")
_ATTEMPTS = 8
_PAUSE_SECONDS = 0.25

# Neither a feed's items nor what lies in the trash, itself or by its parent or its grandparent.
_LIVE = """
    CREATE TEMP TABLE live (itemID INTEGER PRIMARY KEY, key, libraryID, itemTypeID, typeName);
    INSERT INTO live SELECT itemID, key, libraryID, itemTypeID, typeName
        FROM items JOIN itemTypes USING (itemTypeID) JOIN libraries USING (libraryID)
        WHERE libraries.type != 'feed' AND itemID NOT IN (SELECT itemID FROM deletedItems);
    DELETE FROM live WHERE itemID IN (
        SELECT itemID FROM itemAttachments WHERE parentItemID NOT IN (SELECT itemID FROM live));
"""
# What Zotero 5 did not have yet.
_LATER_TABLES = {
    "deletedCollections": "collectionID",
    "itemAnnotations": "itemID, parentItemID, text, comment, sortIndex",
}


def is_data_folder(folders: Collection[str], names: Collection[str]) -> bool:
    """By what a folder holds: all else in it is Zotero's own, or lies in its trash."""
    has_database = any(name.startswith(DATABASE) for name in names)
    return has_database and any(name in folders for name in _OWN_FOLDERS)


def is_zotero(path: Path) -> bool:
    """By its name or, for a renamed copy, by its tables."""
    if path.name == DATABASE or path.suffix.lower() not in (".sqlite", ".db", ".bak"):
        return path.name == DATABASE
    if not path.is_file():
        return False
    address = f"{path.resolve().as_uri()}?immutable=1&mode=ro"
    try:
        with closing(sqlite3.connect(address, uri=True)) as database:
            return "itemDataValues" in _tables(database)
    except (sqlite3.Error, UnicodeDecodeError):
        return False


@contextmanager
def snapshot(path: Path) -> Iterator[sqlite3.Connection]:
    """A private copy, in which the table `live` has the items that Zotero shows."""
    with TemporaryDirectory(prefix="paperkin-") as folder:
        copy = Path(folder, DATABASE)
        try:
            _copy_at_rest(path, copy)
        except OSError as error:
            if error.errno not in NO_ROOM:
                raise
            raise UnreadableError(f"no room for its copy in {Path(folder).parent}") from error
        try:
            with closing(sqlite3.connect(copy)) as database:
                database.text_factory = lambda content: content.decode(errors="replace")
                _prepare(database)
                yield database
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise UnreadableError(f"a damaged or unfamiliar Zotero database ({error})") from error


def _prepare(database: sqlite3.Connection) -> None:
    if not (tables := _tables(database)):
        raise UnreadableError("the file is empty")
    if "itemDataValues" in tables and "feeds" not in tables:
        raise UnreadableError("a database of Zotero 4 or older; open it once in a newer Zotero")
    for table in _LATER_TABLES.keys() - tables:
        database.execute(f"CREATE TEMP TABLE {table} ({_LATER_TABLES[table]})")
    database.executescript(_LIVE)


def _tables(database: sqlite3.Connection) -> set[str]:
    return {name for (name,) in database.execute("SELECT name FROM sqlite_master")}


def _copy_at_rest(path: Path, copy: Path) -> None:
    """A copy is whole if nothing was written while it was made."""
    for _ in range(_ATTEMPTS):
        before = _states(path)
        with suppress(FileNotFoundError):  # A journal comes and goes.
            for part in _PARTS:
                Path(f"{copy}{part}").unlink(missing_ok=True)
                if part in before:
                    shutil.copyfile(f"{path}{part}", f"{copy}{part}")
            if _states(path) == before:
                return
        time.sleep(_PAUSE_SECONDS)
    raise UnreadableError("Zotero keeps writing to it; try again once Zotero has synced")


def _states(path: Path) -> dict[str, tuple[int, int]]:
    states = {}
    for part in _PARTS:
        with suppress(FileNotFoundError):
            facts = Path(f"{path}{part}").stat()
            states[part] = facts.st_size, facts.st_mtime_ns
    return states
