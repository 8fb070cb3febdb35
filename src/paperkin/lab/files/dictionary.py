"""A bilingual dictionary: a word and one of its translations on each line."""

import logging
from collections.abc import Collection
from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.readers.tables.plain_table import parse_number, read_table
from paperkin.text.cleaning import clean
from paperkin.text.language_codes import language_code

_HEADERS = (("source", "target"), ("word", "translation"), ("src", "tgt"), ("src", "trg"))

log = logging.getLogger(__name__)


def read_dictionary(path: Path, languages: Collection[str] = ()) -> list[tuple[str, str]]:
    """The pairs in order. A third column may hold a number, or under a header anything."""
    entries: list[tuple[str, str]] = []
    skipped = []
    width = None
    for number, row in read_table(path):
        cells = [clean(cell) for cell in row[:width] if cell]
        if not entries and len(cells) > 1 and _is_header((cells[0], cells[1]), languages):
            width = [place for place, cell in enumerate(row) if cell][1] + 1
        elif len(cells) == 2 or (len(cells) == 3 and parse_number(cells[2]) is not None):
            entries.append((cells[0], cells[1]))
        else:
            skipped.append(number)
    if len(entries) <= len(skipped):
        raise UnreadableError(
            f"{path} is {'not a' if skipped else 'an empty'} dictionary: "
            "each line should have a word and its translation."
        )
    if skipped:
        message = "%s: skipped lines that are not a word and its translation: %d, from line %d."
        log.warning(message, path, len(skipped), skipped[0])
    return entries


def _is_header(entry: tuple[str, str], languages: Collection[str]) -> bool:
    names = tuple(map(str.lower, entry))
    return names in _HEADERS or set(map(language_code, names)) == set(languages)
