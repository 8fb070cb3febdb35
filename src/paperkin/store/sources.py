"""The remembered sources, and what each of their files was when it was last read."""

import json
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from paperkin.store.database import Database

_FILES = "SELECT path, number, stamp, checksum, skipped FROM source_files"


@dataclass(frozen=True, slots=True)
class RememberedSource:
    """What `add` was given, and `sync` reads again."""

    location: str
    """An absolute path, or an address."""
    columns: Mapping[str, str] | None = field(default_factory=dict, hash=False)
    """None if it was added before libraries kept them."""
    sets: tuple[str, ...] = ()
    """An address's sets, among which the empty string is the whole repository."""


class FileState(NamedTuple):
    path: str
    number: int = 0
    stamp: str | None = None
    """None if the file must be read again, and empty if its checksum must tell."""
    checksum: str = ""
    skipped: int = 0


class SourceStore:
    def __init__(self, database: Database) -> None:
        self._rows = database.rows

    def sources(self, paper: int | None = None) -> list[RememberedSource]:
        """In the order added: all of them, or those that have the paper of that number."""
        rows = self._rows(
            """SELECT location, coalesce(columns, 'null'), sets FROM sources
               WHERE ?1 IS NULL OR number IN (
                   SELECT source FROM listings JOIN source_files ON number = file
                   WHERE paper = ?1 AND state = 0)
               ORDER BY number""",
            [paper],
        )
        return [
            RememberedSource(os.fsdecode(location), json.loads(columns), tuple(json.loads(sets)))
            for location, columns, sets in rows
        ]

    def remember(self, source: RememberedSource) -> None:
        columns = None if source.columns is None else json.dumps(dict(source.columns))
        self._rows(
            """INSERT INTO sources (location, columns, sets) VALUES (?1, ?2, ?3)
               ON CONFLICT (location) DO UPDATE SET columns = ?2, sets = ?3""",
            [os.fsencode(source.location), columns, json.dumps(source.sets)],
        )

    def forget(self, location: str) -> None:
        self._rows("DELETE FROM sources WHERE location = ?", [os.fsencode(location)])

    def forget_fileless(self) -> None:
        """Forget the sources whose files have all moved to others."""
        self._rows("DELETE FROM sources WHERE number NOT IN (SELECT source FROM source_files)")

    def adopt(self, location: str, inner: str) -> None:
        """Let a folder's source take the place of the source of one of its files."""
        self._rows(
            """UPDATE source_files SET source = sources.number FROM sources
               WHERE location = ? AND path = ?""",
            [os.fsencode(location), os.fsencode(inner)],
        )
        self.forget(inner)

    def rename(self, renamed: Callable[[str], str]) -> None:
        """Give each source and file the path that `renamed` makes of its own, if it is free."""
        for table, column in (("sources", "location"), ("source_files", "path")):
            for number, old in self._rows(f"SELECT number, {column} FROM {table}"):
                if (new := os.fsencode(renamed(os.fsdecode(old)))) != old:
                    update = f"UPDATE OR IGNORE {table} SET {column} = ? WHERE number = ?"
                    self._rows(update, [new, number])

    def files(self, location: str) -> list[FileState]:
        of_source = "source = (SELECT number FROM sources WHERE location = ?)"
        return self._files(of_source, os.fsencode(location))

    def file(self, path: str) -> FileState | None:
        return next(iter(self._files("path = ?", os.fsencode(path))), None)

    def files_with(self, checksum: str) -> list[FileState]:
        return self._files("checksum = ?", checksum) if checksum else []

    def save_file(self, location: str, state: FileState) -> int | None:
        """Returns its number, or None if that source is not remembered."""
        saved = self._rows(
            """INSERT INTO source_files (source, path, stamp, checksum, skipped)
               SELECT number, ?2, ?3, ?4, ?5 FROM sources WHERE location = ?1
               ON CONFLICT (path) DO UPDATE
               SET source = excluded.source, stamp = ?3, checksum = ?4, skipped = ?5
               RETURNING number""",
            [os.fsencode(location), os.fsencode(state.path), *state[2:]],
        )
        return int(saved[0][0]) if saved else None

    def move_file(self, number: int, path: str) -> None:
        move = "UPDATE OR REPLACE source_files SET path = ? WHERE number = ?"
        self._rows(move, [os.fsencode(path), number])

    def drop_file_if_bare(self, number: int) -> None:
        self._rows(
            """DELETE FROM source_files WHERE number = ?1
               AND NOT EXISTS (SELECT 1 FROM listings WHERE file = ?1 AND paper IS NOT NULL)""",
            [number],
        )

    def _files(self, condition: str, value: Any) -> list[FileState]:
        rows = self._rows(f"{_FILES} WHERE {condition}", [value])
        return [FileState(os.fsdecode(path), *rest) for path, *rest in rows]
