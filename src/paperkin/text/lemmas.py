"""Dictionary forms of words."""

from collections import Counter
from collections.abc import Container, Sequence
from functools import cache, lru_cache
from typing import Any

from paperkin.text.spelling import fold
from paperkin.text.stems import stem_of


def lemmatise(words: Sequence[str], lang: str, attested: Container[str] = ()) -> list[str]:
    """Each word's lemma, folded. A word that the language's dictionary lacks stays as it is.

    Where Russian allows several (статей: стать or статья), the other words given decide. In other
    languages, a stem that is an `attested` word beats a lemma that is not: the dictionaries have
    slips such as labell for labelling.
    """
    if lang != "ru":
        return [_mended(_simple_lemma(fold(word), lang), word, lang, attested) for word in words]
    choices = [_russian_lemmas(fold(word)) for word in words]
    support = Counter(lemmas[0] for lemmas in choices if len(lemmas) == 1)
    return [max(lemmas, key=support.__getitem__) for lemmas in choices]


def lemmas_of(forms: list[str], lang: str, attested: Container[str]) -> list[str]:
    """For the words of `split_words`. Acronyms in capitals and anything with a digit stay."""
    plain = [form for form in forms if form.isalpha() and not form.isupper()]
    lemmas = dict(zip(plain, lemmatise(plain, lang, attested), strict=True))
    return [lemmas.get(form, form) for form in forms]


def citation_form(form: str, lemma: str, lang: str) -> str:
    """The word as an encoder should read it. Only Russian has a lemmatiser that knows parts of
    speech: the others take training to train, and media to medium.
    """
    return lemma if lang == "ru" else form


def is_in_dictionary(word: str, lang: str) -> bool:
    """The lemmatisers also guess, and make up words such as нкрить for НКРЯ."""
    if lang == "ru":
        return bool(russian_morphology().word_is_known(word))
    from simplemma import is_known

    try:
        return is_known(word, lang)
    except ValueError:  # No dictionary for this language.
        return False


def _mended(lemma: str, word: str, lang: str, attested: Container[str]) -> str:
    shorter = lemma[:-1]
    is_slip = lemma not in attested and shorter in attested and shorter == stem_of(word, lang)
    return shorter if is_slip else lemma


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
    if len(word) <= 3:  # Mostly acronyms, which would be misread: GAN as gin, ML as millilitre.
        return word
    from simplemma import lemmatize

    try:
        return fold(lemmatize(word, lang))
    except ValueError:  # No dictionary for this language.
        return word
