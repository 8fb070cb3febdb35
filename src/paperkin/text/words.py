"""A text cut into folded words."""

import re
import string
from typing import NamedTuple

from paperkin.text.function_words import ANY_FUNCTION_WORD, FUNCTION_WORDS
from paperkin.text.language_codes import UNSPACED
from paperkin.text.lookalikes import fold_letters
from paperkin.text.spelling import fold

_ASCII_BREAKS = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
# `\w` leaves out the vowel signs that Hebrew, Arabic and the Indic scripts write within words.
_WORD = re.compile(r"[\w\u05b0-\u05bd\u064b-\u0652\u0900-\u0963\u0966-\u0dff]+")
_UNSPACED_RUN = re.compile(f"([{UNSPACED}]+)")
_NUMBER_SUFFIX = re.compile(r"[-‐‑–]\d")
_NUMBERED_NAME = re.compile(r"\b([^\W\d_]++)[-‐‑–](\d+)")
_DIGIT = r"[\d²³¹\u2070-\u2089\u2460-\u249b]"
_SPELLED = re.compile(rf"{_WORD.pattern}(?:(?:\u0301+|[-‐‑–](?={_DIGIT})){_WORD.pattern[:-1]}*)*")
_CAPITALS = re.compile(r"[A-ZА-Я](?<![\w].)(?<![A-ZА-Я] .)[A-ZА-Я]{1,2}\b(?![ ,:]+[A-ZА-Я]{2})")


class Token(NamedTuple):
    word: str
    """Folded, as `split_words` gives it."""
    start: int
    end: int


def tokenize(text: str) -> list[Token]:
    """What `split_words` gives, with where each word stands. It takes several times as long."""
    tokens = []
    for run in _SPELLED.finditer(text):
        spelled, (start, end) = run[0], run.span()
        words, folded, at = folded_words(spelled), fold(spelled), 0
        for word in words:
            # A word that folding has changed stands for the whole run, as covid19 does.
            found = folded.find(word, at) if len(folded) == len(spelled) else -1
            if found < 0:
                tokens.append(Token(word, start, end))
            else:
                tokens.append(Token(word, start + found, start + found + len(word)))
                at = found + (1 if _UNSPACED_RUN.match(word) else len(word))
    return tokens + [Token(found[0], *found.span()) for found in _acronyms(text)]


def split_words(text: str) -> list[str]:
    """The words in order, function words included.

    `COVID-19` gives `covid` and `covid19`. A script without spaces gives its character pairs. An
    acronym that spells a function word (WHO, ПО) is repeated at the end, in capitals.
    """
    return folded_words(text) + [found[0] for found in _acronyms(text)]


def folded_words(text: str) -> list[str]:
    """What `split_words` gives, without the repeated acronyms."""
    folded = fold_letters(text)
    if _NUMBER_SUFFIX.search(folded):
        folded = _NUMBERED_NAME.sub(r"\1 \1\2", folded)
    if folded.isascii():
        return folded.encode().translate(_ASCII_BREAKS).decode().split()
    unstressed = folded.replace("\u0301", "").replace("_", " ")
    words: list[str] = []
    for position, part in enumerate(_UNSPACED_RUN.split(unstressed)):
        words += _pairs(part) if position % 2 else _WORD.findall(part)
    return words


def _acronyms(text: str) -> list[re.Match[str]]:
    return [found for found in _CAPITALS.finditer(text) if found[0].lower() in ANY_FUNCTION_WORD]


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
