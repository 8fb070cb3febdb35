"""Dictionary forms of words."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from paperkin.text.spelling import fold


def lemmatise(words: Sequence[str], lang: str) -> list[str]:
    """Each word's lemma, folded. A word that the language's dictionary lacks stays as it is.

    Where Russian allows several (статей: стать or статья), the other words given decide.
    """
    if lang != "ru":
        return [_simple_lemma(fold(word), lang) for word in words]
    choices = [_russian_lemmas(fold(word)) for word in words]
    support = Counter(lemmas[0] for lemmas in choices if len(lemmas) == 1)
    return [max(lemmas, key=support.__getitem__) for lemmas in choices]


@cache
def russian_morphology() -> Any:
    from pymorphy3 import MorphAnalyzer

    return MorphAnalyzer()


@lru_cache(maxsize=1 << 18)
def _russian_lemmas(word: str) -> tuple[str, ...]:
    """The likeliest lemmas: several only where the dictionary can hardly tell."""
    parses = russian_morphology().parse(word)
    likely = (fold(parse.normal_form) for parse in parses if parse.score >= parses[0].score / 2)
    return tuple(dict.fromkeys(likely))


@lru_cache(maxsize=1 << 18)
def _simple_lemma(word: str, lang: str) -> str:
    from simplemma import lemmatize

    try:
        return fold(lemmatize(word, lang))
    except ValueError:  # No dictionary for this language.
        return word
