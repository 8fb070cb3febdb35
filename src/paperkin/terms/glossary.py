"""A user's glossary: a column per language, and a term with its translations on each row."""

import logging
from collections import Counter
from itertools import combinations
from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.readers.tables.plain_table import read_table
from paperkin.text.cleaning import clean
from paperkin.text.language import detect_language
from paperkin.text.language_codes import language_code

MAX_TERM_CHARACTERS = 200

log = logging.getLogger(__name__)


def read_glossary(path: Path) -> list[tuple[tuple[str, str], ...]]:
    """Every two terms of a row, each with its language. An empty file gives none.

    A header may name the columns' languages; otherwise they are detected.
    """
    lines = [(number, list(map(clean, cells))) for number, cells in read_table(path)]
    rows = [(number, cells) for number, cells in lines if sum(map(bool, cells)) > 1]
    if lines and not rows:
        raise UnreadableError(f"{path} is not a glossary: a row needs a term and its translation.")
    if not rows:
        return []
    named = [language_code(cell) if " " not in cell else "" for cell in rows[0][1]]
    if sum(map(bool, named)) > 1:
        languages = {column: lang for column, lang in enumerate(named) if lang}
        del rows[0]
    else:
        languages = _detect_columns(path, rows)
    if lone := [n for n, cells in lines if sum(map(bool, cells)) == 1 and rows and n > rows[0][0]]:
        log.warning("%s: rows without a translation: %d, from line %d.", path, len(lone), lone[0])
    entries: list[tuple[tuple[str, str], ...]] = []
    for number, cells in rows:
        terms = [(languages[n], cell) for n, cell in enumerate(cells) if cell and n in languages]
        if any(len(term) > MAX_TERM_CHARACTERS for _, term in terms):
            raise UnreadableError(
                f"{path}, line {number}: a term is longer than {MAX_TERM_CHARACTERS} characters."
            )
        entries += combinations(terms, 2)
    return entries


def _detect_columns(path: Path, rows: list[tuple[int, list[str]]]) -> dict[int, str]:
    filled = Counter(column for _, cells in rows for column, cell in enumerate(cells) if cell)
    languages = {
        column: detect_language(" ".join(" ".join(c[column : column + 1]) for _, c in rows[:200]))
        for column in filled
    }
    if len(languages) != 2 or len(set(languages.values())) != 2:
        raise UnreadableError(
            f"{path}: cannot tell the columns' languages. Part the columns by tabs or commas, "
            "and name the languages in a first row, such as `ru,en`."
        )
    return languages
