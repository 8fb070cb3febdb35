"""Whether the text that a PDF gives is its real text."""

import re
from functools import partial

_SAMPLE = 200_000
# What letters become when a font does not say which letters its shapes are.
_NOISE = re.compile(
    r"""
      [\xa8\xb8\xc0-\u02af]{4,}                        # Cyrillic read as accented Latin
    | [\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]{2,}      # Codes that are no letters at all
    | (?<!\S)(?=[A-z]*[a-z\\^_`][A-Z\[\\\]^`])[A-z]{4,}(?!\S)   # Glyph numbers read as ASCII
    | (?:[РС][\x80-\xbf\u0402-\u040f\u0451-\u045f\u2013-\u2122]){3,}   # UTF-8 read as cp1251
    """,
    re.X,
)
_CP1251 = [*range(0xC0, 0x100), *b"\xa8\xb8\xb9\xaa\xba\xaf\xbf\xb2\xb3"]
_MISCODINGS = (
    # Windows-1251 shown as Latin-1. An accented letter beside a plain one is what it seems.
    (
        re.compile(r"(?<![A-Za-z\xc0-\xff])[\xc0-\xff¨¸¹][\xc0-\xff¨¸ªº¯¿³]*+(?![A-Za-z])"),
        {code: bytes([code]).decode("cp1251") for code in _CP1251},
    ),
    # The glyph numbers of Times New Roman and Arial.
    (re.compile("[\u023a-\u0279]+"), {0x23A + at: chr(ord("А") + at) for at in range(64)}),
)
_COMMONEST_IN_RUSSIAN = "оаинт"
_LONG_WORD = re.compile(r"(?<!\S)[^\W\d_][^\s/@=_()-]{2,40}[^\W\d_](?![^\s.,;:])")
_MISREAD = re.compile(
    r"[A-Za-z][А-я]|[А-я][A-Za-z]|[а-я][А-Я]|[a-z][A-Z][a-z]?[A-Z][a-z]|[a-zа-я][01~^|\\!][a-zа-я]"
)


def is_garbled(text: str) -> bool:
    """Much of it is noise, or its letters are gone and only digits and punctuation are left."""
    sample = text[:_SAMPLE]
    letters = sum(map(str.isalpha, sample))
    noise = sum(len(found[0]) for found in _NOISE.finditer(sample))
    signs = len(re.sub(r"[\s\d]|\.(?: ?\.)+", "", sample))
    return signs > 50 and (noise > 0.1 * signs or letters < 0.4 * signs)


def in_cyrillic(page: str) -> str:
    """Where a font numbers Cyrillic letters in a known wrong way, the right ones, sign for sign."""
    for word, table in _MISCODINGS:
        if len(long := [found for found in word.findall(page) if len(found) > 3]) > 1:
            letters = "".join(long).translate(table).lower()
            if sum(map(letters.count, _COMMONEST_IN_RUSSIAN)) > 0.25 * len(letters):
                return word.sub(partial(_translated, table), page)
    return page


def _translated(table: dict[int, str], word: re.Match[str]) -> str:
    return word[0].translate(table)


def is_badly_recognised(text: str) -> bool:
    """OCR in a wrong language, or of a poor scan, mixes scripts, cases and signs within words."""
    words = _LONG_WORD.findall(text[:_SAMPLE])
    misread = sum(map(_is_misread, words))
    return misread > 1 and misread > (0.08 if len(words) > 50 else 0.3) * len(words)


def _is_misread(word: str) -> bool:
    if word.isalpha() and word.isascii() and word[1:].islower():
        return False
    return bool(_MISREAD.search(word))
