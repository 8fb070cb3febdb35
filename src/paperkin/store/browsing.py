"""Reading the shown papers in bulk, without their abstracts and bodies."""

import json
from collections.abc import Sequence
from typing import Any, Literal

from paperkin.store.catalogue import NUMBER_OF
from paperkin.store.database import Database

PhraseKind = Literal["keyword", "author", "title"]


def numbers_of(database: Database, ids: Sequence[str]) -> dict[str, int]:
    """For each id that a shown paper has, or had before a merge, that paper's number."""
    find = f"""
        SELECT value, number FROM json_each(?) CROSS JOIN papers
        ON number = {NUMBER_OF.format(id="value")} WHERE hidden = 0"""
    return dict(database.rows(find, [json.dumps(ids)]))


def newest_first(database: Database) -> list[int]:
    order = "SELECT number FROM papers WHERE hidden = 0 ORDER BY year DESC, number DESC"
    return [number for (number,) in database.rows(order)]


def tally(
    database: Database, column: Literal["lang", "year", "venue"]
) -> list[tuple[Any, str, int]]:
    """Each value that the column has, with a main language and how many papers have both."""
    return database.rows(
        f"""SELECT {column}, lang, count(*) FROM papers WHERE hidden = 0 AND {column} != ''
            GROUP BY 1, 2 ORDER BY 1, 2"""
    )


def language_sizes(database: Database) -> dict[str, int]:
    """How many papers have a text in each language, commonest first."""
    count = """SELECT texts.lang, count(*) FROM texts JOIN papers ON number = paper
               WHERE hidden = 0 GROUP BY 1 ORDER BY 2 DESC, 1"""
    return dict(database.rows(count))


def languages_of(database: Database, numbers: Sequence[int]) -> dict[int, tuple[str, ...]]:
    each = """SELECT paper, group_concat(lang) FROM texts
              WHERE paper IN (SELECT value FROM json_each(?)) GROUP BY paper"""
    rows = database.rows(each, [json.dumps(numbers)])
    return {number: tuple(sorted(codes.split(","))) for number, codes in rows}


def addresses(database: Database) -> list[tuple[str, str, str, str]]:
    """The id, DOI, URL and title of each text."""
    return database.rows(
        "SELECT id, doi, url, title FROM papers JOIN texts ON paper = number WHERE hidden = 0"
    )


def former_addresses(database: Database, numbers: range) -> list[tuple[str, str, str, str]]:
    """The same, with no title, for what was merged into those papers."""
    # Without CROSS, SQLite goes through every shown paper to find one's addresses.
    return database.rows(
        """SELECT id, former.doi, former.url, '' FROM former_addresses AS former
           CROSS JOIN papers ON number = paper WHERE hidden = 0 AND paper >= ? AND paper < ?""",
        [numbers.start, numbers.stop],
    )


def phrases(database: Database, kind: PhraseKind) -> list[str]:
    """The distinct keywords, authors' names or titles, commonest and then shortest first."""
    values = {
        "keyword": "SELECT paper, value FROM texts, json_each(keywords)",
        "author": "SELECT number AS paper, value FROM papers, json_each(authors)",
        "title": "SELECT paper, title AS value FROM texts",
    }[kind]
    commonest = f"""
        SELECT value FROM ({values}) JOIN papers ON number = paper WHERE hidden = 0 AND value != ''
        GROUP BY value ORDER BY count(*) DESC, length(value), value"""
    return [phrase for (phrase,) in database.rows(commonest)]
