"""The owner's notes on papers, and the words by which they are found."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from paperkin.store.database import Database
from paperkin.text.language import detect_language
from paperkin.text.lemmas import lemmatise
from paperkin.text.words import folded_words

_HAVING = "note_words WHERE word IN (SELECT value FROM json_each(?))"


class NoteWord(NamedTuple):
    word: str
    note: int
    paper: int
    occurrences: int


def save_notes(database: Database, paper: int, position: int, notes: Iterable[str]) -> None:
    for text in notes:
        lang = detect_language(text)
        insert = "INSERT INTO notes VALUES (NULL, ?, ?, ?, ?) RETURNING number"
        ((note,),) = database.rows(insert, [paper, position, lang, text])
        words = "INSERT INTO note_words SELECT key, ?, value FROM json_each(?)"
        database.rows(words, [note, json.dumps(_words(text, lang), ensure_ascii=False)])


def notes_of(database: Database, paper: int, position: int | None = None) -> tuple[str, ...]:
    """The notes of one of the paper's records, or of all."""
    own = """SELECT text FROM notes WHERE paper = ? AND position = coalesce(?, position)
             ORDER BY number"""
    return tuple(text for (text,) in database.rows(own, [paper, position]))


def has_notes(database: Database) -> bool:
    return bool(database.rows("SELECT 1 FROM notes LIMIT 1"))


def note_of(database: Database, note: int) -> tuple[str, str]:
    """Its text and its language. Both are empty if it has just gone."""
    found = database.rows("SELECT text, lang FROM notes WHERE number = ?", [note])
    return tuple(found[0]) if found else ("", "")


def ids_of(database: Database, papers: Iterable[int]) -> dict[int, str]:
    named = "SELECT number, id FROM papers WHERE number IN (SELECT value FROM json_each(?))"
    return dict(database.rows(named, [json.dumps(list(papers))]))


def has_any(database: Database, words: Iterable[str]) -> bool:
    return bool(database.rows(f"SELECT 1 FROM {_HAVING} LIMIT 1", [json.dumps(list(words))]))


def find_words(database: Database, words: Iterable[str]) -> list[NoteWord]:
    found = f"SELECT word, note, paper, count FROM notes, {_HAVING} AND number = note"
    return [NoteWord(*row) for row in database.rows(found, [json.dumps(list(words))])]


def notes_with_all(database: Database, slots: Sequence[Iterable[str]]) -> list[tuple[str, str]]:
    """The paper's id and the text of each note that has a word of every slot."""
    having = " INTERSECT ".join([f"SELECT note FROM {_HAVING}"] * len(slots))
    return database.rows(
        f"""SELECT id, text FROM notes JOIN papers ON papers.number = paper
            WHERE notes.number IN ({having})""",
        [json.dumps(list(forms)) for forms in slots],
    )


def _words(text: str, lang: str) -> Counter[str]:
    """Forms as well as lemmas: a note is often too short, or too mixed, to tell its language."""
    forms = Counter(folded_words(text))
    counts: Counter[str] = Counter()
    for form, lemma in zip(forms, lemmatise(list(forms), lang), strict=True):
        counts.update(dict.fromkeys((form, lemma), forms[form]))
    return counts
