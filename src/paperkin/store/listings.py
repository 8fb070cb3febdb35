"""Which records each file of a source has or had. Whatever writes must run in a transaction."""

import json
import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

from paperkin.store.catalogue import NUMBER_OF
from paperkin.store.database import Database

_IS_STORED = """EXISTS (
    SELECT 1 FROM match_keys WHERE match_key = listings.digest AND paper = listings.paper)"""


class Presence(IntEnum):
    LISTED = 0
    LEFT = 1
    OUTLIVED = 2
    """It left its file, and a prune kept it."""


class FileListing(NamedTuple):
    """That a file has or had a record."""

    path: str
    location: str
    """Of the file's source."""
    digest: int
    paper: int | None
    """None once the user has removed it."""
    state: int


class ListingStore:
    def __init__(self, database: Database) -> None:
        self._rows = database.rows

    def of_file(self, file: int) -> list[FileListing]:
        """In the file's order."""
        return self._select("file = ? ORDER BY position", file)

    def of_paper(self, paper: int) -> list[FileListing]:
        return self._select("paper = ?", paper)

    def lists_any(self, file: int) -> bool:
        listed = f"SELECT 1 FROM listings WHERE file = ? AND state = {Presence.LISTED} LIMIT 1"
        return bool(self._rows(listed, [file]))

    def departed(self) -> list[int]:
        """The papers of which some record has left a file."""
        left = f"""SELECT DISTINCT paper FROM listings
                   WHERE state = {Presence.LEFT} AND paper NOT NULL ORDER BY 1"""
        return [paper for (paper,) in self._rows(left)]

    def mark_left(self, file: int) -> None:
        listed = f"file = ? AND state = {Presence.LISTED}"
        self._rows(f"UPDATE listings SET state = {Presence.LEFT} WHERE {listed}", [file])

    def add(self, file: int, digests: Sequence[int], unstored: Mapping[int, str]) -> None:
        """List the records, in order. `unstored` has the paper's id for those not kept."""
        self._rows(
            f"""INSERT INTO listings (file, digest, position, paper)
               SELECT ?, value, key, (SELECT paper FROM match_keys WHERE match_key = value)
               FROM json_each(?) WHERE true
               ON CONFLICT DO UPDATE
               SET state = {Presence.LISTED}, position = excluded.position,
                   paper = coalesce(excluded.paper, paper)""",
            [file, json.dumps(digests)],
        )
        number = NUMBER_OF.format(id="?3")
        for digest in filter(unstored.__contains__, digests):
            self._rows(
                f"UPDATE listings SET paper = {number} WHERE file = ?1 AND digest = ?2",
                [file, digest, unstored[digest]],
            )

    def reassign(self, digest: int, paper: int, new_paper: int) -> None:
        move = "UPDATE listings SET paper = ? WHERE paper = ? AND digest = ?"
        self._rows(move, [new_paper, paper, digest])

    def drop_replaced(self, file: int) -> None:
        """Forget the records that left the file only for a later version of themselves."""
        self._rows(
            f"""DELETE FROM listings
                WHERE file = ?1 AND state != {Presence.LISTED} AND NOT {_IS_STORED} AND (
                    paper IS NULL OR paper IN (
                        SELECT paper FROM listings
                        WHERE file = ?1 AND state = {Presence.LISTED}))""",
            [file],
        )

    def drop_unstored(self, file: int) -> None:
        """For a repository, which lists its changes rather than all that it has."""
        self._rows(f"DELETE FROM listings WHERE file = ? AND NOT {_IS_STORED}", [file])

    def among(self, file: int, digests: Iterable[int], keys: Iterable[str]) -> list[FileListing]:
        """Those of a file's listings whose records have one of those digests or keys."""
        among = """file = ?1 AND (digest IN (SELECT value FROM json_each(?2)) OR EXISTS (
                       SELECT 1 FROM records WHERE paper = listings.paper
                       AND digest = listings.digest
                       AND name IN (SELECT value FROM json_each(?3))))"""
        return self._select(among, file, json.dumps(list(digests)), json.dumps(list(keys)))

    def settle(self, paper: int, paths: Iterable[str], outliving: Collection[int]) -> None:
        """In a prune, forget what left those files, but for the records that outlive it."""
        left = f"""paper = ? AND state != {Presence.LISTED}
                   AND file = (SELECT number FROM source_files WHERE path = ?)"""
        outlive = f"UPDATE listings SET state = {Presence.OUTLIVED}"
        staying = "digest IN (SELECT value FROM json_each(?))"
        for path in paths:
            values = [paper, os.fsencode(path), json.dumps(list(outliving))]
            self._rows(f"{outlive} WHERE {left} AND {staying}", values)
            self._rows(f"DELETE FROM listings WHERE {left} AND NOT {staying}", values)

    def _select(self, condition: str, *values: object) -> list[FileListing]:
        rows = self._rows(
            f"""SELECT path, location, digest, paper, state FROM listings
                JOIN source_files ON source_files.number = file
                JOIN sources ON sources.number = source WHERE {condition}""",
            values,
        )
        return [FileListing(os.fsdecode(row[0]), os.fsdecode(row[1]), *row[2:]) for row in rows]
