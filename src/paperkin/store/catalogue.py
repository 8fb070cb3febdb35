"""Reading and writing papers."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from paperkin.errors import NotFoundError
from paperkin.papers import Paper, Text
from paperkin.store.database import Database

_PAGE = 2000
_SELECT = """
    SELECT number, id, authors, affiliations, venue, year, doi, url, citation,
           texts.lang, title, abstract, body, keywords
    FROM papers JOIN texts ON paper = number WHERE {} ORDER BY number, position
"""
_to_json = json.JSONEncoder(ensure_ascii=False).encode


class Catalogue:
    """The papers, each under the number by which indexes know it."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def __len__(self) -> int:
        return int(self.database.rows("SELECT count(*) FROM papers")[0][0])

    def find(self, paper_id: str) -> tuple[int, Paper]:
        for found in self._select("id = ?", [paper_id]):
            return found
        raise NotFoundError(f"No paper has the id {paper_id!r}: `paperkin list` shows the ids.")

    def fetch(self, numbers: Iterable[int]) -> dict[int, Paper]:
        """Those of the numbered papers that exist."""
        among = "number IN (SELECT value FROM json_each(?))"
        return dict(self._select(among, [json.dumps(list(numbers))]))

    def papers(self, after_revision: int = -1) -> Iterator[tuple[int, Paper]]:
        """Every paper written after that revision, hidden ones too, in the order added."""
        page = (
            "number IN (SELECT number FROM papers WHERE number > ? AND +revision > ?"
            " ORDER BY number LIMIT ?)"
        )
        last = 0
        while found := list(self._select(page, [last, after_revision, _PAGE])):
            yield from found
            last = found[-1][0]

    def headings(self, numbers: Sequence[int], lang: str) -> dict[int, tuple[str, str, str]]:
        """Each paper's id, main language and title for a reader of `lang`: all a hit shows."""
        rows = self.database.rows(
            """SELECT number, id, lang, coalesce(
                   (SELECT title FROM texts WHERE paper = number AND +lang = ?1 AND title != ''),
                   (SELECT title FROM texts WHERE paper = number AND title != '' ORDER BY position),
                   '')
               FROM papers WHERE number IN (SELECT value FROM json_each(?2))""",
            [lang, json.dumps(numbers)],
        )
        return {row[0]: row[1:] for row in rows}

    def languages(self) -> dict[str, int]:
        """How many texts each language has, commonest first."""
        count = "SELECT lang, count(*) FROM texts GROUP BY lang ORDER BY 2 DESC, 1"
        return dict(self.database.rows(count))

    def put(self, paper: Paper, revision: int) -> int:
        """Within a transaction, store the paper in place of any with its id. Returns its number."""
        facts = (revision, paper.lang, paper.year, paper.venue, paper.doi, paper.url)
        lists = (_dump(paper.authors), _dump(paper.affiliations))
        citation = _to_json(dict(paper.citation)) if paper.citation else "{}"
        rows = self.database.rows
        columns = "(revision, lang, year, venue, doi, url, authors, affiliations, citation, id)"
        marks = "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        values = (*facts, *lists, citation, paper.id)
        if known := rows("SELECT number FROM papers WHERE id = ?", [paper.id]):
            rows(f"UPDATE papers SET {columns} = {marks} WHERE number = ?", (*values, *known[0]))
            rows("DELETE FROM texts WHERE paper = ?", known[0])
        else:
            known = rows(f"INSERT INTO papers {columns} VALUES {marks} RETURNING number", values)
        number: int = known[0][0]
        for position, text in enumerate(paper.texts):
            words = (text.title, _dump(text.keywords), text.abstract, text.body)
            rows(
                "INSERT INTO texts VALUES (?, ?, ?, ?, ?, ?, ?)",
                (number, position, text.lang, *words),
            )
        return number

    def remove(self, numbers: Iterable[int]) -> None:
        with self.database.transaction() as connection:
            connection.executemany("DELETE FROM papers WHERE number = ?", zip(numbers))
            self.database.new_revision()

    def _select(self, condition: str, values: Sequence[Any]) -> Iterator[tuple[int, Paper]]:
        rows = self.database.rows(_SELECT.format(condition), values)
        for number, group in groupby(rows, itemgetter(0)):
            yield number, _paper(list(group))


def _dump(values: tuple[str, ...]) -> str:
    return _to_json(values) if values else "[]"


def _load(stored: str) -> tuple[str, ...]:
    return () if stored == "[]" else tuple(json.loads(stored))


def _paper(rows: list[Any]) -> Paper:
    _, paper_id, authors, affiliations, venue, year, doi, url, citation = rows[0][:9]
    texts = tuple(Text(row[9], row[10], row[11], row[12], _load(row[13])) for row in rows)
    details = {} if citation == "{}" else json.loads(citation)
    return Paper(
        paper_id, texts, _load(authors), _load(affiliations), venue, year, doi, url, details
    )
