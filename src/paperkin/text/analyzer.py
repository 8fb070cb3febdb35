"""The Analyzer seam: from a text to its content words, as the word-vector methods read them."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple, Protocol

from paperkin.text.function_words import FUNCTION_WORDS
from paperkin.text.lemmas import lemmatise
from paperkin.text.lookalikes import fold_letters

# `\w` leaves out the vowel signs of Indic scripts, and so would cut their words apart.
_WORD = re.compile(r"(?:[^\W_]|[\u0900-\u0963\u0966-\u0dff])+")
_STRESS_MARK = "\u0301"


class Word(NamedTuple):
    form: str
    lemma: str
    tag: str = ""
    """A Universal Dependencies part of speech, if the analyzer gives one."""


class Analyzer(Protocol):
    def count_words(self, text: str) -> Counter[Word]:
        """How often each content word occurs. Several threads may call this at once."""


class BuiltInAnalyzer:
    """Dictionary lemmas without tags. Function words are known by a list."""

    def __init__(self, lang: str) -> None:
        self._lang = lang
        self._function_words = FUNCTION_WORDS.get(lang, frozenset())

    def count_words(self, text: str) -> Counter[Word]:
        counts = Counter(_WORD.findall(fold_letters(unstressed(text))))
        forms = [form for form in counts if not form.isdigit() and form not in self._function_words]
        return Counter(
            {
                Word(form, lemma): counts[form]
                for form, lemma in zip(forms, lemmatise(forms, self._lang), strict=True)
                if lemma not in self._function_words
            }
        )


def unstressed(text: str) -> str:
    """Without the accents that mark stress in reference works, as in аксо́н."""
    return unicodedata.normalize("NFC", text).replace(_STRESS_MARK, "")
