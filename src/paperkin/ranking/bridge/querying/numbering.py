"""A query's words as rows of the translation table."""

from itertools import repeat
from typing import NamedTuple

import numpy as np

from paperkin.arrays import Integers
from paperkin.ranking.bridge.index.compounds import Occurrences
from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.ranking.bridge.index.vocabulary import AUTHORS, IGNORED
from paperkin.store.index_files import unpack_strings
from paperkin.terms.keys import Keys, word_keys
from paperkin.text.function_words import FUNCTION_WORDS
from paperkin.text.lemmas import citation_form, is_in_dictionary, lemmas_of
from paperkin.text.words import content_words


class Numbered(NamedTuple):
    """The library's words are numbered first, then outside terms, and then unknown words."""

    lang: str
    forms: list[str]
    words: Integers
    """One for each form."""
    compounds: Occurrences
    lemmas: dict[int, str]
    """Those of the words that the library lacks."""
    strays: dict[int, str]
    """The lemmas, in `lang`, of the words that only texts in another language have."""

    def as_typed(self) -> dict[int, str]:
        typed = dict(zip(self.words.tolist(), self.forms, strict=True))
        for term, first, last in zip(*(each.tolist() for each in self.compounds), strict=True):
            typed[term] = " ".join(self.forms[first : last + 1])
        return typed

    def as_shown(self) -> dict[int, str]:
        """A word that the library lacks is in its dictionary form, as the library's own are."""
        shown = self.as_typed()
        for word, lemma in self.lemmas.items():
            cited = citation_form(shown[word], lemma, self.lang)
            if cited != shown[word] and is_in_dictionary(cited, self.lang):
                shown[word] = cited
        return shown


def number_words(dictionary: TermDictionary, forms: list[str], lang: str) -> Numbered:
    vocabulary = dictionary.vocabulary
    known = vocabulary.forms.get(lang, {})
    lemmas: dict[int, str] = {}
    strays: dict[int, str] = {}
    missing = set(forms).difference(known, FUNCTION_WORDS.get(lang, ()))
    if missing and (fresh := content_words(sorted(missing), lang)):
        unknown: dict[str, int] = {}
        place = vocabulary.place_of(lang)
        found = lemmas_of(fresh, lang, known)
        known = {form: known[form] for form in forms if form in known}
        for form, lemma in zip(fresh, found, strict=True):
            word = _find(dictionary, form, lemma, lang)
            if word is None:
                word = unknown.setdefault(lemma, len(dictionary.word_weights) + len(unknown))
            if word >= len(vocabulary):
                lemmas[word] = lemma
            elif vocabulary.word_languages[word] != place:
                strays[word] = lemma
            known[form] = word
    words = np.fromiter(map(known.get, forms, repeat(IGNORED)), np.int64, len(forms))
    places = (words >= 0).nonzero()[0]
    content = words[places]
    if lemmas:
        keys, absent = np.empty(len(content), np.uint64), content >= len(vocabulary)
        keys[~absent] = vocabulary.keys[content[~absent]]
        keys[absent] = word_keys(map(lemmas.__getitem__, content[absent].tolist()), lang)
    else:
        keys = vocabulary.keys[content]
    compounds = dictionary.listed.occurrences(keys, places)
    if strays:
        is_stray = np.isin(content, list(strays))
        keys[is_stray] = word_keys(map(strays.__getitem__, content[is_stray].tolist()), lang)
        compounds = _with_listed(dictionary, compounds, keys, places)
    return Numbered(lang, forms, words, compounds, lemmas, strays)


def _with_listed(
    dictionary: TermDictionary, compounds: Occurrences, keys: Keys, places: Integers
) -> Occurrences:
    found = dictionary.listed.occurrences(keys, places)
    kept = ~np.isin(found.terms, compounds.terms)
    columns = zip(compounds, found, strict=True)
    return Occurrences._make(np.append(old, new[kept]) for old, new in columns)


def _find(dictionary: TermDictionary, form: str, lemma: str, lang: str) -> int | None:
    """By its lemma, or else as it is in another language: a name, or a query's mixed words."""
    tables = dictionary.vocabulary.forms
    if lemma in tables.get(lang, ()):
        return tables[lang][lemma]
    found = [table[form] for key, table in tables.items() if key != AUTHORS and form in table]
    if found:
        return max(found, key=dictionary.document_frequencies[dictionary.offset :].__getitem__)
    spellings = lemma, form, form.upper()
    languages = lang, *unpack_strings(dictionary.outside_languages)
    rows = dictionary.listed.find(
        np.concatenate([word_keys(spellings, each) for each in languages])
    )
    return int(rows[1][0]) if len(rows[1]) else None
