"""The pairs of terms that the library's owner added, blocked or imported."""

from collections.abc import Sequence
from typing import NamedTuple

from paperkin.store.database import Database


class TermPair(NamedTuple):
    term: str
    term_lang: str
    translation: str
    translation_lang: str
    origin: str


def stored_pairs(database: Database) -> dict[int, TermPair]:
    """By number, in the order added."""
    rows = database.rows("SELECT * FROM term_pairs ORDER BY number")
    return {row[0]: TermPair(*row[1:]) for row in rows}


def count_pairs(database: Database, origin: str) -> int:
    return int(database.rows("SELECT count(*) FROM term_pairs WHERE origin = ?", [origin])[0][0])


def change_pairs(database: Database, removed: Sequence[int], added: Sequence[TermPair]) -> None:
    if removed or added:
        with database.transaction() as connection:
            connection.executemany("DELETE FROM term_pairs WHERE number = ?", zip(removed))
            connection.executemany("INSERT INTO term_pairs VALUES (NULL, ?, ?, ?, ?, ?)", added)
            database.new_revision()
