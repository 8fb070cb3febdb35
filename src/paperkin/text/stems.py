"""Snowball stems, as classic search engines index them."""

import re
import threading
from collections import Counter
from functools import cache, lru_cache

from Stemmer import Stemmer  # type: ignore[import-not-found]

from paperkin.papers import Text
from paperkin.text.function_words import FUNCTION_WORDS
from paperkin.text.language_codes import UNSPACED, is_written_in, script_of
from paperkin.text.lookalikes import plain_letters
from paperkin.text.spelling import fold

_WORD = re.compile(rf"[^\W_{UNSPACED}]{{2,}}")
_LETTER_PAIR = re.compile(rf"(?=([{UNSPACED}]{{2}}))")
_stemming = threading.Lock()  # A Snowball stemmer keeps state between words.


def count_stems(text: Text) -> tuple[dict[str, int], dict[str, str]]:
    """How often each stem occurs in the text, and the first word that has it."""
    content = plain_letters(text.content).lower()
    words = Counter(_WORD.findall(content))
    if not content.isascii():
        words.update(_LETTER_PAIR.findall(content))
    counts: dict[str, int] = {}
    spellings: dict[str, str] = {}
    for word, count in words.items():
        if stem := stem_of(word, text.lang):
            counts[stem] = counts.get(stem, 0) + count
            spellings.setdefault(stem, word)
    return counts, spellings


@lru_cache(maxsize=1 << 18)
def stem_of(word: str, lang: str) -> str:
    """Empty for a function word. A Latin term in a Russian text is stemmed as English."""
    word = fold(word)
    script = script_of(word)
    if script and not is_written_in(lang, script):
        lang = script
    if word in FUNCTION_WORDS.get(lang, ()):
        return ""
    with _stemming:
        stemmer = _stemmer(lang)
        return str(stemmer.stemWord(word)) if stemmer else word


def stems_of(words: list[str], lang: str) -> list[str]:
    """For folded words."""
    with _stemming:
        stemmer = _stemmer(lang)
        return list(stemmer.stemWords(words)) if stemmer else words


@cache
def _stemmer(lang: str) -> Stemmer | None:
    try:
        return Stemmer(lang, maxCacheSize=0)
    except KeyError:  # Snowball does not cover the language: whole words are its terms.
        return None
