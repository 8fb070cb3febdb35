"""Sheets of terms: a column for each language, or a pair on each row as `export` writes them."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from paperkin.errors import UnreadableError
from paperkin.readers.content import naming, read_start, read_text
from paperkin.readers.tables.delimited import split_rows
from paperkin.readers.tables.plain_table import Line, read_table
from paperkin.readers.tables.sheets import HEADER_ROWS, unguarded
from paperkin.terms.entries import MAX_TERM_CHARACTERS, TermEntry
from paperkin.terms.files.concepts import Designation, pairs_of, spellings
from paperkin.terms.files.headers import (
    PAIR_COLUMNS,
    column_languages,
    column_name,
    is_header,
    is_pair_header,
)
from paperkin.text.cleaning import clean
from paperkin.text.language import detect_language
from paperkin.text.language_codes import language_code
from paperkin.writers.csv import csv_header, csv_line

_KINDS: dict[str, Any] = {"": "imported"} | {k: k for k in ("user", "imported", "blocked")}
_SAMPLE_ROWS = 200

log = logging.getLogger(__name__)


def write_sheet(entries: Iterable[TermEntry]) -> Iterator[str]:
    yield csv_header(PAIR_COLUMNS)
    yield from map(csv_line, entries)


def read_sheet(path: Path) -> list[TermEntry]:
    """A sheet with no rows, or a header alone, gives no pairs. Any other must give some."""
    lines = [(n, [clean(unguarded(cell)) for cell in cells]) for n, cells in _lines(path)]
    lines = [(number, cells) for number, cells in lines if any(cells)]
    # Titles may stand above a header, but no pair does.
    first = next((n for n, (_, cells) in enumerate(lines) if sum(map(bool, cells)) > 1), 0)
    header = lines[first][1] if lines and is_header(lines[first][1]) else []
    rows = [line for line in lines[first + bool(header) :] if line[1] != header]
    if not rows:
        return []
    if is_pair_header(header):
        return _read_pairs(path, header, rows)
    languages = _languages(path, column_languages(header), rows)
    entries: list[TermEntry] = []
    lone = []
    for number, cells in rows:
        names = [Designation(lang, _cell(cells, n)) for n, lang in languages.items()]
        pairs = [_checked(path, number, entry) for entry in pairs_of(names)]
        entries += pairs
        lone += [] if pairs else [number]
    if not entries:
        blank = [header[n] for n in languages if header and not _column(rows, n)]
        raise _no_pair(path, blank)
    _warn_of(path, lone)
    return entries


def _lines(path: Path) -> list[Line]:
    with naming(path):
        if read_start(path, 4) == b"PK\3\4":
            from paperkin.readers.office import first_sheet

            return first_sheet(path)
        lines = [f"{line}\n" for line in read_text(path).replace("\0", "").split("\n")]
    # A header tells the separator surely, where cells have the other marks in them.
    for separator in "\t;,|":
        if any(is_header(cells) for _, cells in split_rows(lines[:HEADER_ROWS], separator)):
            rows = split_rows(lines, separator)
            return [(number, cells) for number, cells in rows if not _is_remark(cells)]
    return read_table(path)


def _is_remark(cells: list[str]) -> bool:
    """An exported pair fills five cells, whatever its term opens with."""
    is_marked = "".join(cells[:1]).startswith(("# ", "sep=", "```"))
    return is_marked and not (len(cells) == len(PAIR_COLUMNS) and cells[-1] in _KINDS)


def _read_pairs(path: Path, header: list[str], rows: list[Line]) -> list[TermEntry]:
    names = [*map(column_name, header)]
    entries, lone = [], []
    for number, cells in rows:
        row = dict(zip(names, cells, strict=False))
        term, lang, translation, other, source = (row.get(name, "") for name in PAIR_COLUMNS)
        if not term or not translation:
            lone.append(number)
            continue
        for name in (lang, other):
            if not language_code(name):
                raise UnreadableError(f"{path}, line {number}: {name!r:.50} is not a language.")
        if not (kind := _KINDS.get(source.lower())):
            raise UnreadableError(
                f"{path}, line {number}: a source is user, imported or blocked, not {source!r:.50}."
            )
        entry = TermEntry(term, language_code(lang), translation, language_code(other), kind)
        entries.append(_checked(path, number, entry))
    if not entries:
        raise _no_pair(path, [name for n, name in enumerate(header) if not _column(rows, n)])
    _warn_of(path, lone)
    return entries


def _languages(path: Path, named: dict[int, str], rows: list[Line]) -> dict[int, str]:
    """Those that a header does not name are detected, in a sheet of two columns of words."""
    if named and all(named.values()):
        return named
    columns = named or dict.fromkeys(range(max(len(cells) for _, cells in rows)), "")
    samples = {n: sample for n in columns if (sample := _column(rows, n))}
    if len(samples) < 2:
        raise _no_pair(path, [str(n + 1) for n in columns if n not in samples])
    languages = {n: columns[n] or detect_language(sample) for n, sample in samples.items()}
    if len(languages) != 2 or len(set(languages.values())) != 2:
        raise UnreadableError(
            f"{path}: cannot tell the columns' languages. Part the columns by tabs or commas, "
            "and name the languages in a first row, such as `ru,en`."
        )
    return languages


def _cell(cells: list[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def _column(rows: list[Line], column: int) -> str:
    """A sample of its words."""
    filled = [cell for _, cells in rows if spellings(cell := _cell(cells, column))]
    return " ".join(filled[:_SAMPLE_ROWS])


def _checked(path: Path, number: int, entry: TermEntry) -> TermEntry:
    if max(len(entry.term), len(entry.translation)) > MAX_TERM_CHARACTERS:
        raise UnreadableError(
            f"{path}, line {number}: a term is longer than {MAX_TERM_CHARACTERS} characters."
        )
    return entry


def _no_pair(path: Path, blank: list[str]) -> UnreadableError:
    cause = f"the column {blank[0]} is blank, and " if blank else ""
    return UnreadableError(f"{path} has no pair: {cause}a row needs a term and its translation.")


def _warn_of(path: Path, lone: list[int]) -> None:
    if lone:
        log.warning("%s: rows without a translation: %d, from line %d.", path, len(lone), lone[0])
