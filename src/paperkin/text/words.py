"""A text cut into folded words."""

import re
import string

from paperkin.text.function_words import FUNCTION_WORDS
from paperkin.text.language_codes import UNSPACED
from paperkin.text.spelling import fold

_ASCII_BREAKS = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
# `\w` leaves out the vowel signs that Hebrew, Arabic and the Indic scripts write within words.
_WORD = re.compile(r"[\w\u05b0-\u05bd\u064b-\u0652\u0900-\u0963\u0966-\u0dff]+")
_UNSPACED_RUN = re.compile(f"([{UNSPACED}]+)")
_NUMBER_SUFFIX = re.compile(r"[-‐‑–]\d")
_NUMBERED_NAME = re.compile(r"\b([^\W\d_]+)[-‐‑–](\d+)")
_CAPITALS = re.compile(r"[A-ZА-Я](?<![\w].)(?<![A-ZА-Я] .)[A-ZА-Я]{1,2}\b(?![ ,:]+[A-ZА-Я]{2})")
_ANY_FUNCTION_WORD = frozenset().union(*FUNCTION_WORDS.values())


def split_words(text: str) -> list[str]:
    """The words in order, function words included.

    `COVID-19` gives `covid` and `covid19`. A script without spaces gives its character pairs. An
    acronym that spells a function word (WHO, ПО) is repeated at the end, in capitals.
    """
    folded = fold(text)
    if _NUMBER_SUFFIX.search(folded):
        folded = _NUMBERED_NAME.sub(r"\1 \1\2", folded)
    if folded.isascii():
        words = folded.encode().translate(_ASCII_BREAKS).decode().split()
    else:
        unstressed = folded.replace("\u0301", "").replace("_", " ")
        words = [
            word
            for position, part in enumerate(_UNSPACED_RUN.split(unstressed))
            for word in (_pairs(part) if position % 2 else _WORD.findall(part))
        ]
    return words + [word for word in _CAPITALS.findall(text) if word.lower() in _ANY_FUNCTION_WORD]


def content_words(words: list[str], lang: str) -> list[str]:
    """Those that may say something of a topic."""
    function_words = FUNCTION_WORDS.get(lang, frozenset())
    return [
        word
        for word in words
        if (1 < len(word) <= 40 or _UNSPACED_RUN.match(word)) and word not in function_words
    ]


def _pairs(run: str) -> list[str]:
    return [run[start : start + 2] for start in range(max(len(run) - 1, 1))]
