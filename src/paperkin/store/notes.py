"""The owner's notes on papers, and the words by which they are found."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from paperkin.store.database import Database


class NoteWord(NamedTuple):
    word: str
    note: int
    paper: int
    occurrences: int


def save_notes(database: Database, paper: int, position: int, notes: Iterable[str]) -> None:
    for text in notes:
        insert = "INSERT INTO notes (paper, position, text) VALUES (?, ?, ?) RETURNING number"
        ((note,),) = database.rows(insert, [paper, position, text])
        words = "INSERT INTO note_words SELECT key, ?, value FROM json_each(?)"
        database.rows(words, [note, json.dumps(_words(text), ensure_ascii=False)])


def notes_of(database: Database, paper: int, position: int | None = None) -> tuple[str, ...]:
    """The notes of one of the paper's records, or of all."""
    own = """SELECT text FROM notes WHERE paper = ? AND position = coalesce(?, position)
             ORDER BY number"""
    return tuple(text for (text,) in database.rows(own, [paper, position]))


def note_text(database: Database, note: int) -> str:
    return "".join(t for (t,) in database.rows("SELECT text FROM notes WHERE number = ?", [note]))


def count_noted(database: Database) -> int:
    """How many papers have notes."""
    return int(database.rows("SELECT count(DISTINCT paper) FROM notes")[0][0])


def find_words(database: Database, words: Iterable[str]) -> list[NoteWord]:
    found = """SELECT word, note, paper, count FROM note_words JOIN notes ON number = note
               WHERE word IN (SELECT value FROM json_each(?))"""
    return [NoteWord(*row) for row in database.rows(found, [json.dumps(list(words))])]


def _words(text: str) -> Counter[str]:
    """Forms as well as lemmas: a note is often too short, or too mixed, to tell its language."""
    from paperkin.text.analyzer import BuiltInAnalyzer
    from paperkin.text.language import detect_language

    counts: Counter[str] = Counter()
    for word, count in BuiltInAnalyzer(detect_language(text)).count_words(text).items():
        counts.update(dict.fromkeys((word.form, word.lemma), count))
    return counts
