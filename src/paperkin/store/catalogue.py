"""Reading and writing papers."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from paperkin.errors import NotFoundError
from paperkin.papers import Paper, Text
from paperkin.store.database import Database

NUMBER_OF = """coalesce(
    (SELECT number FROM papers WHERE id = {id}), (SELECT paper FROM aliases WHERE id = {id}))"""
"""SQL for the number of the paper that has an id, or had it before a merge."""

_PAGE = 2000
_SELECT = """
    SELECT number, id, authors, affiliations, venue, year, doi, url, citation,
           texts.lang, title, abstract, body, keywords, page_starts
    FROM papers JOIN texts ON paper = number WHERE {} ORDER BY number, position
"""
_COLUMNS = "(number, id, revision, lang, year, venue, doi, url, authors, affiliations, citation)"
_MARKS = "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
_ALIAS = "INSERT OR REPLACE INTO aliases SELECT id, ? FROM papers WHERE number = ?"
_to_json = json.JSONEncoder(ensure_ascii=False).encode


class Catalogue:
    """The papers, each under the number by which indexes know it."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def __len__(self) -> int:
        return int(self.database.rows("SELECT count(*) FROM papers")[0][0])

    def find(self, paper_id: str) -> tuple[int, Paper]:
        """The paper that has that id, or into which the paper that had it was merged."""
        named = f"number = {NUMBER_OF.format(id='?1')}"
        # An argument that was not valid UTF-8 holds surrogates, which SQLite refuses.
        for found in self._select(named, [paper_id.encode(errors="replace").decode()]):
            return found
        raise NotFoundError(f"No paper has the id {paper_id!r}: `paperkin list` shows the ids.")

    def taken(self, ids: Iterable[str]) -> set[str]:
        """Those of the ids that `find` knows."""
        rows = self.database.rows(
            """SELECT value FROM json_each(?)
               WHERE value IN (SELECT id FROM papers) OR value IN (SELECT id FROM aliases)""",
            [_to_json(list(ids))],
        )
        return {paper_id for (paper_id,) in rows}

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
        """Each paper's id, main language and title for a reader of `lang`."""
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

    def established_languages(self) -> list[str]:
        """The languages that have more than bare titles, found without reading every text."""
        rows = self.database.rows(
            """WITH RECURSIVE each (code) AS (
                   SELECT min(lang) FROM texts
                   UNION ALL
                   SELECT (SELECT min(lang) FROM texts WHERE lang > code) FROM each
                   WHERE code IS NOT NULL)
               SELECT code FROM each WHERE (
                   SELECT count(*) = 20 OR max(telling) FROM (
                       SELECT abstract != '' OR body != '' AS telling
                       FROM texts WHERE lang = code LIMIT 20))"""
        )
        return [lang for (lang,) in rows]

    def numbers(self) -> list[int]:
        return [number for (number,) in self.database.rows("SELECT number FROM papers")]

    def numbers_after(self, revision: int) -> list[int]:
        rows = self.database.rows("SELECT number FROM papers WHERE revision > ?", [revision])
        return [number for (number,) in rows]

    def aliases(self, numbers: range) -> dict[int, list[str]]:
        """The former ids of those papers that have any."""
        rows = self.database.rows(
            "SELECT paper, id FROM aliases WHERE paper >= ? AND paper < ? ORDER BY paper, id",
            [numbers.start, numbers.stop],
        )
        return {number: [row[1] for row in own] for number, own in groupby(rows, itemgetter(0))}

    def hidden(self) -> set[str]:
        rows = self.database.rows("SELECT id FROM papers WHERE hidden = 1")
        return {paper_id for (paper_id,) in rows}

    def put(self, paper: Paper, revision: int) -> int:
        """Within a transaction, store the paper in place of any with its id. Returns its number."""
        rows = self.database.rows
        known = rows("SELECT number FROM papers WHERE id = ?", [paper.id])
        if not known:
            return self.append([paper], revision)[0]
        number: int = known[0][0]
        rows(
            f"UPDATE papers SET {_COLUMNS} = {_MARKS} WHERE number = ?1",
            _row(number, paper, revision),
        )
        rows("DELETE FROM texts WHERE paper = ?", [number])
        self._insert_texts([(number, paper)])
        return number

    def append(self, papers: Sequence[Paper], revision: int) -> range:
        """Store papers whose ids are all new. Returns their numbers."""
        with self.database.transaction() as connection:
            first = self.highest_number() + 1
            rows = (_row(number, paper, revision) for number, paper in enumerate(papers, first))
            connection.executemany(f"INSERT INTO papers {_COLUMNS} VALUES {_MARKS}", rows)
            self._insert_texts(enumerate(papers, first))
        return range(first, first + len(papers))

    def highest_number(self) -> int:
        """The highest number ever given, to a paper since removed as well."""
        found = self.database.rows("SELECT seq FROM sqlite_sequence WHERE name = 'papers'")
        return int(found[0][0]) if found else 0

    def rename(self, number: int, new_id: str, *, keep_alias: bool) -> None:
        with self.database.transaction() as connection:
            if keep_alias:
                connection.execute(_ALIAS, (number, number))
            connection.execute("UPDATE papers SET id = ? WHERE number = ?", (new_id, number))
            self.drop_alias(new_id)

    def add_alias(self, paper_id: str, number: int) -> None:
        self.database.rows("INSERT INTO aliases VALUES (?, ?)", [paper_id, number])

    def add_former_address(self, number: int, doi: str, url: str) -> bool:
        """Let a DOI and a URL lead to the paper besides its own. False if they already do."""
        add = """INSERT OR IGNORE INTO former_addresses SELECT number, ?2, ?3 FROM papers
                 WHERE number = ?1 AND (?2 NOT IN ('', doi) OR ?3 NOT IN ('', url)) RETURNING 1"""
        return bool(self.database.rows(add, [number, doi, url]))

    def drop_alias(self, paper_id: str) -> None:
        self.database.rows("DELETE FROM aliases WHERE id = ?", [paper_id])

    def absorb(self, number: int, other: int) -> None:
        """Remove the `other` paper, and let its ids and its sources lead to this one."""
        with self.database.transaction() as connection:
            connection.execute("UPDATE aliases SET paper = ? WHERE paper = ?", (number, other))
            connection.execute(_ALIAS, (number, other))
            for table in ("listings", "former_addresses"):
                move = f"UPDATE OR IGNORE {table} SET paper = ? WHERE paper = ?"
                connection.execute(move, (number, other))
            connection.execute("DELETE FROM papers WHERE number = ?", [other])

    def hide(self, numbers: Iterable[int], hidden: bool = True) -> None:
        with self.database.transaction() as connection:
            change = "UPDATE papers SET hidden = ?1 WHERE number = ?2 AND hidden != ?1"
            if connection.executemany(change, ((hidden, n) for n in numbers)).rowcount > 0:
                self.database.new_revision()

    def remove(self, numbers: Iterable[int]) -> None:
        with self.database.transaction() as connection:
            connection.executemany("DELETE FROM papers WHERE number = ?", zip(numbers))
            self.database.new_revision()

    def _insert_texts(self, numbered: Iterable[tuple[int, Paper]]) -> None:
        rows = (
            (
                number,
                position,
                text.lang,
                text.title,
                _dump(text.keywords),
                text.abstract,
                text.body,
                _dump(text.page_starts),
            )
            for number, paper in numbered
            for position, text in enumerate(paper.texts)
        )
        with self.database.transaction() as connection:
            connection.executemany("INSERT INTO texts VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def _select(self, condition: str, values: Sequence[Any]) -> Iterator[tuple[int, Paper]]:
        rows = self.database.rows(_SELECT.format(condition), values)
        for number, group in groupby(rows, itemgetter(0)):
            yield number, _paper(list(group))


def _row(number: int, paper: Paper, revision: int) -> tuple[Any, ...]:
    facts = (paper.lang, paper.year, paper.venue, paper.doi, paper.url)
    lists = (_dump(paper.authors), _dump(paper.affiliations))
    citation = _to_json(dict(paper.citation)) if paper.citation else "{}"
    return (number, paper.id, revision, *facts, *lists, citation)


def _dump(values: tuple[str | int, ...]) -> str:
    return _to_json(values) if values else "[]"


def _load(stored: str) -> tuple[Any, ...]:
    return () if stored == "[]" else tuple(json.loads(stored))


def _paper(rows: list[Any]) -> Paper:
    _, paper_id, authors, affiliations, venue, year, doi, url, citation = rows[0][:9]
    texts = tuple(
        Text(row[9], row[10], row[11], row[12], _load(row[13]), _load(row[14])) for row in rows
    )
    details = {} if citation == "{}" else json.loads(citation)
    return Paper(
        paper_id, texts, _load(authors), _load(affiliations), venue, year, doi, url, details
    )
