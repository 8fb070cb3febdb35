"""The library's words and compounds: their forms, spellings and languages."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np

from paperkin.arrays import Integers, look_up, spans
from paperkin.progress import Progress
from paperkin.ranking.bridge.index.streams import Stream
from paperkin.store.index_files import pack_strings, unpack_strings
from paperkin.terms.keys import Keys, word_keys
from paperkin.text.capitals import is_abbreviation
from paperkin.text.lemmas import is_in_dictionary, lemmas_of
from paperkin.text.spelling import fold, name_spellings
from paperkin.text.words import content_words

AUTHORS = "authors"
"""Names are kept as the words of a language of their own, which only a typed query reaches."""
IGNORED = -1
"""In place of a word's number: a function word, or a single letter."""

PLAIN, NAME, ABBREVIATION, COMPOUND = range(4)

_ARRAYS = ("word_languages", "kinds", "keys", "part_starts", "parts")


class Vocabulary:
    """A word is a lemma in a language. Words are numbered, and keep their numbers as it grows.

    A compound, which is a term of several words, is numbered and weighed as one more word.
    """

    def __init__(self) -> None:
        self.lemmas: list[str] = []
        self.spellings: list[str] = []
        """How each word is shown."""
        self.word_languages: Integers = np.empty(0, np.int16)
        """For each word, its language's place in `languages`."""
        self.kinds: Integers = np.empty(0, np.int8)
        self.keys: Keys = np.empty(0, np.uint64)
        self.part_starts: Integers = np.zeros(1, np.int32)
        self.parts: Integers = np.empty(0, np.int32)
        """Compound c has the words `parts[part_starts[c]:part_starts[c + 1]]`."""
        self.forms: dict[str, dict[str, int]] = {AUTHORS: {}}
        """By language, the word of each form and of each lemma."""

    @property
    def languages(self) -> list[str]:
        return list(self.forms)

    def place_of(self, lang: str) -> int:
        """The authors' place serves for a language that no text has."""
        return self.languages.index(lang) if lang in self.forms else 0

    def __len__(self) -> int:
        return len(self.lemmas)

    def absorb(
        self,
        forms: Mapping[str, Mapping[str, int]],
        capitalised: Mapping[str, Mapping[str, str]],
        progress: Progress,
    ) -> Integers:
        """Take in a corpus's forms. Returns the word for each of the corpus's form numbers."""
        total = sum(map(len, forms.values()))
        words = np.full(total, IGNORED, np.int32)
        done = 0
        for lang, numbered in sorted(forms.items()):
            progress("Finding lemmas", done, total)
            found = self._absorb(list(numbered), lang, capitalised.get(lang, {}))
            words[list(numbered.values())] = found
            done += len(numbered)
        progress("Finding lemmas", total, total)
        return words

    def add_compounds(self, words: Stream, spellings: list[str]) -> Integers:
        """Each sequence's number as a compound. The first spelling of one stays."""
        keys = (
            np.add.reduceat(self.keys[words.items], words.starts[:-1]) if len(words) else _NO_KEYS
        )
        fresh = np.sort(np.unique(keys, return_index=True)[1])
        fresh = fresh[self.compounds(keys[fresh]) == IGNORED]
        places, sizes = spans(words.starts, fresh)
        names = [spellings[place] for place in fresh.tolist()]
        languages = self.word_languages[words.items[words.starts[fresh]]]
        self._extend(names, names, languages, COMPOUND, keys[fresh], sizes)
        self.parts = np.concatenate([self.parts, words.items[places]], dtype=np.int32)
        return self.compounds(keys)

    def parts_of(self, compound: int) -> set[int]:
        return set(self.parts[self.part_starts[compound] : self.part_starts[compound + 1]].tolist())

    def compounds(self, keys: Keys) -> Integers:
        """The compound that has each key, or `IGNORED`."""
        compounds = np.flatnonzero(self.kinds == COMPOUND)
        compounds = compounds[self.keys[compounds].argsort()]
        places, present = look_up(self.keys[compounds], keys)
        return np.where(present, np.append(compounds, IGNORED)[places], IGNORED)

    def _absorb(self, forms: list[str], lang: str, capitalised: Mapping[str, str]) -> list[int]:
        known = self.forms.setdefault(lang, {})
        place = self.languages.index(lang)
        if lang == AUTHORS:
            forms = name_spellings(forms)
            fresh = lemmas = sorted(set(forms) - known.keys())
        else:
            fresh = content_words(sorted(set(forms) - known.keys()), lang)
            lemmas = _lemmas(fresh, lang, known.keys() | fresh, capitalised)
        # A lemma may itself be a form of another word, and then its own forms must not follow.
        own = np.flatnonzero((self.word_languages == place) & (self.kinds != COMPOUND))
        numbers = {self.lemmas[word]: word for word in own.tolist()}
        added: dict[str, str] = {}
        for form, lemma in zip(fresh, lemmas, strict=True):
            if lemma not in numbers:
                numbers[lemma] = len(self) + len(added)
                added[lemma] = form
            elif form == lemma and lemma in added:
                added[lemma] = form
            known[form] = numbers[lemma]
        for lemma in content_words(lemmas, lang):
            known.setdefault(lemma, numbers[lemma])
        spellings = [_spelling(*word, lang, capitalised) for word in added.items()]
        kinds = [PLAIN if not s or s.islower() else _kind(s) for s in spellings]
        self._extend(list(added), spellings, place, kinds, word_keys(added, lang), 0)
        return [known.get(form, IGNORED) for form in forms]

    def _extend(
        self, lemmas: list[str], spellings: list[str], languages: Any, kinds: Any, *rest: Any
    ) -> None:
        keys, sizes = rest
        self.lemmas += lemmas
        self.spellings += spellings
        ends = self.part_starts[-1] + np.broadcast_to(sizes, len(lemmas)).cumsum()
        for name, values in zip(_ARRAYS, (languages, kinds, keys, ends), strict=False):
            held = getattr(self, name)
            added = np.broadcast_to(values, len(lemmas)).astype(held.dtype)
            setattr(self, name, np.concatenate([held, added]))

    def arrays(self) -> dict[str, Any]:
        tables = self.forms.values()
        return {name: getattr(self, name) for name in _ARRAYS} | {
            "lemmas": pack_strings(self.lemmas),
            "spellings": pack_strings(self.spellings),
            "languages": pack_strings(self.forms),
            "form_counts": np.array(list(map(len, tables))),
            "forms": pack_strings(form for table in tables for form in table),
            "form_words": np.array([word for table in tables for word in table.values()], np.int32),
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> Self:
        vocabulary = cls()
        vocabulary.lemmas = unpack_strings(arrays["lemmas"])
        vocabulary.spellings = unpack_strings(arrays["spellings"])
        for name in _ARRAYS:
            setattr(vocabulary, name, arrays[name])
        forms, words = unpack_strings(arrays["forms"]), arrays["form_words"].tolist()
        start = 0
        for lang, size in zip(
            unpack_strings(arrays["languages"]), arrays["form_counts"], strict=True
        ):
            end = start + size
            vocabulary.forms[lang] = dict(zip(forms[start:end], words[start:end], strict=True))
            start = end
        return vocabulary


_NO_KEYS: Keys = np.empty(0, np.uint64)


def _lemmas(
    forms: list[str], lang: str, attested: set[str], capitalised: Mapping[str, str]
) -> list[str]:
    """An abbreviation loses only an ending in small letters, as RNNs and ВУЗов have."""
    lemmas = dict(zip(forms, lemmas_of(forms, lang, attested), strict=True))
    for form, spelled in capitalised.items():
        if form in lemmas and is_abbreviation(spelled):
            capitals = next((part for part in (spelled[:-1], spelled[:-2]) if part.isupper()), "")
            has_ending = spelled[len(capitals) :].islower() and fold(capitals) in capitalised
            lemmas[form] = fold(capitals) if has_ending else form
    return list(lemmas.values())


def _spelling(lemma: str, form: str, lang: str, capitalised: Mapping[str, str]) -> str:
    """The lemma if it is a real word, and otherwise a form that a text has."""
    spelled = capitalised.get(form, form)
    if form == lemma or not is_in_dictionary(lemma, lang):
        return spelled
    return lemma if spelled == form else lemma.capitalize()


def _kind(spelling: str) -> int:
    return ABBREVIATION if is_abbreviation(spelling) else NAME if spelling[0].isupper() else PLAIN
