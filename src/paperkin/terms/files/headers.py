"""A term sheet's header: which row it is, and which language each column has."""

import re
from collections.abc import Sequence

from paperkin.text.language_codes import language_code

PAIR_COLUMNS = ("term", "term_lang", "translation", "translation_lang", "source")
"""Of a sheet with a pair on each row, as `export` writes it."""

_WORD = re.compile(r"[^\W_]+")
_TERM_WORDS = frozenset(
    "term terms word words translation translations source target language equivalent "
    "термин термины слово перевод язык эквивалент".split()
)


def column_name(cell: str) -> str:
    """`term_lang` for `Term Language`."""
    return "_".join(_WORD.findall(cell.lower())).replace("language", "lang")


def is_pair_header(cells: Sequence[str]) -> bool:
    return {*PAIR_COLUMNS[:4]} <= set(map(column_name, cells))


def column_languages(cells: Sequence[str]) -> dict[int, str]:
    """The columns of terms, or none if this is no header. A language is empty if not named."""
    named = {n: lang for n, cell in enumerate(cells) if (lang := _language(cell))}
    if len({*named.values()}) > 1:
        return named
    unnamed = {n: "" for n, cell in enumerate(cells) if cell.strip().lower() in _TERM_WORDS}
    # In a sheet with no header, `слово,word` is a pair.
    is_one_script = len({cells[n].isascii() for n in unnamed}) == 1
    columns = dict(sorted((named | unnamed).items()))
    return {n: columns[n] for n in [*columns][:2]} if is_one_script and len(columns) > 1 else {}


def is_header(cells: Sequence[str]) -> bool:
    return is_pair_header(cells) or bool(column_languages(cells))


def _language(cell: str) -> str:
    """Of `ru`, `en-GB`, `English term` or `Термин (рус.)`."""
    words = [word for word in _WORD.findall(cell.lower()) if word not in _TERM_WORDS]
    is_one_name = len(words) == 1 or (bool(words) and " " not in cell.strip())
    return language_code(words[0]) if is_one_name else ""
