"""The stored format's version, and the steps from each version to the next."""

import ast
import os
import sqlite3
from collections.abc import Iterator
from importlib.resources import files

from paperkin.errors import UnreadableError

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"PKIN", "big")


def migrate(connection: sqlite3.Connection, name: str) -> None:
    """Bring the database to `FORMAT`, by all the steps or none.

    The step to version N is the SQL files in `formats/N`. A released step is never edited.
    """
    if _version(connection, name) == FORMAT:
        return
    connection.execute("PRAGMA journal_mode = WAL")
    # Format 1 kept a source's path as Python spells a string.
    connection.create_function("path_from_literal", 1, lambda s: os.fsencode(ast.literal_eval(s)))
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        # Read again under the lock: another process may have just done this.
        for version in range(_version(connection, name) + 1, FORMAT + 1):
            for statement in _statements(version):
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {FORMAT}")


def _version(connection: sqlite3.Connection, name: str) -> int:
    version, application, tables = connection.execute(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if tables and application != APPLICATION_ID:
        raise UnreadableError(f"{name} is another program's database, not a Paperkin library.")
    if version > FORMAT:
        raise UnreadableError(
            f"{name} has library format {version}, and this Paperkin reads up to {FORMAT}: "
            "upgrade Paperkin."
        )
    return int(version)


def _statements(version: int) -> Iterator[str]:
    # `executescript` would commit the transaction that makes a migration all or nothing.
    folder = files("paperkin.store") / "formats" / str(version)
    for script in sorted(folder.iterdir(), key=lambda script: script.name):
        statement = ""
        for line in script.read_text(encoding="utf-8").splitlines(keepends=True):
            statement += line
            if sqlite3.complete_statement(statement):
                yield statement
                statement = ""
