"""The library's words: which forms belong to which, and in what language."""

from collections.abc import Container, Mapping
from typing import Any, Self

import numpy as np

from paperkin.arrays import Integers
from paperkin.progress import Progress
from paperkin.store.index_files import pack_strings, unpack_strings
from paperkin.text.lemmas import lemmatise
from paperkin.text.spelling import name_spellings
from paperkin.text.words import content_words

AUTHORS = "authors"
"""Names are kept as the words of a language of their own, which only a typed query reaches."""
IGNORED = -1
"""In place of a word's number: a function word, or a single letter."""


class Vocabulary:
    """A word is a lemma in a language. Words are numbered, and keep their numbers as it grows."""

    def __init__(self) -> None:
        self.lemmas: list[str] = []
        self.word_languages: Integers = np.empty(0, np.int16)
        """For each word, its language's place in `languages`."""
        self.forms: dict[str, dict[str, int]] = {AUTHORS: {}}
        """By language, the word of each form and of each lemma."""

    @property
    def languages(self) -> list[str]:
        return list(self.forms)

    def __len__(self) -> int:
        return len(self.lemmas)

    def absorb(self, forms: Mapping[str, Mapping[str, int]], progress: Progress) -> Integers:
        """Take in a corpus's forms. Returns the word for each of the corpus's form numbers."""
        total = sum(map(len, forms.values()))
        words = np.full(total, IGNORED, np.int32)
        done = 0
        for lang, numbered in sorted(forms.items()):
            progress("Finding lemmas", done, total)
            words[list(numbered.values())] = self._absorb(list(numbered), lang)
            done += len(numbered)
        progress("Finding lemmas", total, total)
        return words

    def _absorb(self, forms: list[str], lang: str) -> list[int]:
        known = self.forms.setdefault(lang, {})
        place, before = self.languages.index(lang), len(self)
        if lang == AUTHORS:
            forms = name_spellings(forms)
            fresh = lemmas = sorted(set(forms) - known.keys())
        else:
            fresh = content_words(sorted(set(forms) - known.keys()), lang)
            lemmas = lemmas_of(fresh, lang, known.keys() | fresh)
        # A lemma may itself be a form of another word, and then its own forms must not follow.
        numbers = {self.lemmas[w]: w for w in np.flatnonzero(self.word_languages == place).tolist()}
        for form, lemma in zip(fresh, lemmas, strict=True):
            if lemma not in numbers:
                numbers[lemma] = len(self.lemmas)
                self.lemmas.append(lemma)
            known[form] = numbers[lemma]
        for lemma in content_words(lemmas, lang):
            known.setdefault(lemma, numbers[lemma])
        added = np.full(len(self) - before, place, np.int16)
        self.word_languages = np.concatenate([self.word_languages, added])
        return [known.get(form, IGNORED) for form in forms]

    def arrays(self) -> dict[str, Any]:
        tables = self.forms.values()
        return {
            "lemmas": pack_strings(self.lemmas),
            "word_languages": self.word_languages,
            "languages": pack_strings(self.forms),
            "form_counts": np.array(list(map(len, tables))),
            "forms": pack_strings(form for table in tables for form in table),
            "form_words": np.array([word for table in tables for word in table.values()], np.int32),
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> Self:
        vocabulary = cls()
        vocabulary.lemmas = unpack_strings(arrays["lemmas"])
        vocabulary.word_languages = arrays["word_languages"]
        forms, words = unpack_strings(arrays["forms"]), arrays["form_words"].tolist()
        start = 0
        for lang, size in zip(
            unpack_strings(arrays["languages"]), arrays["form_counts"], strict=True
        ):
            end = start + size
            vocabulary.forms[lang] = dict(zip(forms[start:end], words[start:end], strict=True))
            start = end
        return vocabulary


def lemmas_of(forms: list[str], lang: str, attested: Container[str]) -> list[str]:
    """Acronyms in capitals and anything with a digit stay as they are."""
    plain = [form for form in forms if form.isalpha() and not form.isupper()]
    lemmas = dict(zip(plain, lemmatise(plain, lang, attested), strict=True))
    return [lemmas.get(form, form) for form in forms]
