"""The SQLite catalogue of the RusNLP service."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.readers.content import read_bytes
from paperkin.readers.entries import entry_record
from paperkin.readers.records import Item, ReadOptions
from paperkin.text.venues import is_conference

_TABLES = frozenset(("catalogue", "conference", "author", "affiliation", "author_catalogue"))
_PAPERS = """
    SELECT common_id AS id, language AS lang, title, abstract, catalogue.url AS url,
           replace(keywords, ',', ';') AS keywords,
           conference.name AS venue, conference.year AS year
    FROM catalogue LEFT JOIN conference ON conference.id = conference_id
    ORDER BY catalogue.rowid
"""
# One person or place has a row for each spelling. The first spelling stands for them all.
_CREDITS = """
    SELECT common_id, author.name, affiliation.name
    FROM author_catalogue AS credit
    LEFT JOIN (SELECT author_id, name, min(id) FROM author GROUP BY author_id) AS author
        USING (author_id)
    LEFT JOIN (SELECT affiliation_id, name, min(id) FROM affiliation GROUP BY affiliation_id)
        AS affiliation USING (affiliation_id)
    ORDER BY credit.rowid
"""


def read_rusnlp(path: Path, options: ReadOptions) -> Iterator[Item]:
    with closing(sqlite3.connect(":memory:")) as database:
        database.text_factory = lambda content: content.decode(errors="replace")
        try:
            # A copy in memory needs no lock or journal beside the user's file.
            database.deserialize(_without_wal(read_bytes(path)))
            yield from _records(database, str(path))
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise UnreadableError(f"a damaged or unfamiliar SQLite file ({error})") from error


def _without_wal(content: bytes) -> bytes:
    """SQLite cannot open an image in memory whose header asks for a write-ahead log."""
    return content[:18] + b"\1\1" + content[20:]


def _records(database: sqlite3.Connection, source: str) -> Iterator[Item]:
    tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    if not _TABLES.issubset(name for (name,) in tables):
        raise UnreadableError("an SQLite file, but neither Zotero's nor a RusNLP catalogue")
    credits: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for paper, author, affiliation in database.execute(_CREDITS):
        if author not in credits[paper]["authors"]:  # An author has a row for each affiliation.
            credits[paper]["authors"].append(str(author or ""))
        credits[paper]["affiliations"].append(str(affiliation or ""))
    rows = database.execute(_PAPERS)
    names = [column[0] for column in rows.description]
    for number, row in enumerate(rows, 1):
        entry = {name: [str(value or "")] for name, value in zip(names, row, strict=True)}
        entry["keywords"] = re.split("[,;]", entry["keywords"][0])
        if not is_conference(entry["venue"][0]):  # Every venue here is one, whatever its name.
            entry["type"] = ["inproceedings"]
        record = entry_record(entry | credits[row[0]], f"{source}, row {number}")
        yield replace(record, has_user_id=bool(record.paper.id))
