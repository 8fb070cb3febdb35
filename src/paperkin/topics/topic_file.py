"""Reading the owner's list of topics from a CSV or TSV file."""

import re
from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.readers.content import naming, read_text
from paperkin.readers.tables.delimited import split_rows
from paperkin.readers.tables.sheets import HEADER_ROWS
from paperkin.store.topics import Topic
from paperkin.text.cleaning import clean
from paperkin.text.language_codes import language_code

MAX_TOPICS = 500

# `description` is the name in RusNLP's list, and so comes last.
_NAME_HEADERS = ("name", "topic", "title", "тема", "название", "description")
_TERM_HEADERS = re.compile(r"terms(?!_pos)(_\w+)?|keywords(_\w+)?|термины|ключевые_слова")

Rows = list[tuple[int, list[str]]]


def read_topics(path: Path) -> list[Topic]:
    with naming(path):
        lines = read_text(path).splitlines(keepends=True)
    rows = _table(lines)
    if not rows:
        raise UnreadableError(f'{path} has no header: name its columns "name" and "terms".')
    header = list(map(_header, rows[0][1]))
    topics: dict[str, Topic] = {}
    for number, cells in rows[1:]:
        if any(cells) and cells not in (rows[0][1], ["```"]):
            topic = _topic(header, cells, f"{path}, line {number}")
            if topics.setdefault(topic.name, topic) != topic:
                raise UnreadableError(
                    f"{path}, line {number}: a second topic named {topic.name!r}."
                )
    if not 0 < len(topics) <= MAX_TOPICS:
        raise UnreadableError(f"{path} has {len(topics)} topics: it needs from 1 to {MAX_TOPICS}.")
    return list(topics.values())


def _table(lines: list[str]) -> Rows:
    """The rows from the header on, under the separator that gives it the most known columns."""
    tables = [
        [(number, [clean(c) for c in cells]) for number, cells in split_rows(lines, sign)]
        for sign in "\t,;|"
    ]
    tails = [rows[start:] for rows in tables for start in range(min(len(rows), HEADER_ROWS))]
    headed = [rows for rows in tails if _known_columns(rows[0][1])]
    return max(headed, key=lambda rows: _known_columns(rows[0][1]), default=[])


def _known_columns(cells: list[str]) -> int:
    """0 unless one of them holds names."""
    headers = list(map(_header, cells))
    names = sum(header in _NAME_HEADERS or bool(_name_language(header)) for header in headers)
    return names and names + sum(bool(_TERM_HEADERS.fullmatch(header)) for header in headers)


def _header(cell: str) -> str:
    return re.sub(r"[ ()_-]+", "_", cell.lower()).strip("_")


def _name_language(header: str) -> str:
    """`ru` for a header such as `name_ru`."""
    stem, _, lang = header.partition("_")
    return language_code(lang) if stem in _NAME_HEADERS and lang.isalpha() and lang != "id" else ""


def _topic(header: list[str], cells: list[str], place: str) -> Topic:
    if any(cells[len(header) :]):
        raise UnreadableError(f"{place}: more cells than headers; quote text that has separators.")
    row = {name: cell for name, cell in zip(header, cells, strict=False) if cell}
    names = {_name_language(name): cell for name, cell in row.items() if _name_language(name)}
    given = [row[name] for name in _NAME_HEADERS if name in row] + list(names.values())
    if not given or not any(map(str.isalnum, given[0])):
        raise UnreadableError(f"{place}: the topic has no name.")
    terms = " ".join(cell for name, cell in row.items() if _TERM_HEADERS.fullmatch(name))
    return Topic(given[0], terms, row.get("url", ""), names)
