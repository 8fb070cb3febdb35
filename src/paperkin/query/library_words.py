"""The library's own words, as a typed query is checked against them."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np

from paperkin.arrays import Integers
from paperkin.memos import memoised
from paperkin.ranking.bridge.index.vocabulary import AUTHORS
from paperkin.text.function_words import FUNCTION_WORDS
from paperkin.text.language_codes import is_written_in, script_of
from paperkin.text.lemmas import lemmas_of
from paperkin.text.name_variants import is_given_name, keys_meant
from paperkin.text.spelling import name_keys, skeletons
from paperkin.text.words import content_words, folded_words

if TYPE_CHECKING:
    from paperkin.ranking.bridge.index.dictionary import TermDictionary
    from paperkin.ranking.bridge.querying.ranker import BridgeRanker

# Shorter words are often alike by chance: `most` and `мост`.
_TELLING_SKELETON = 5
_KEPT: "WeakKeyDictionary[BridgeRanker, LibraryWords]" = WeakKeyDictionary()


def words_of_library(ranker: "BridgeRanker") -> "LibraryWords":
    if ranker not in _KEPT:
        _KEPT[ranker] = LibraryWords(ranker.dictionary)
    return _KEPT[ranker]


class LibraryWords:
    """All words are given and returned as `folded_words` spells them."""

    def __init__(self, dictionary: "TermDictionary") -> None:
        self._dictionary = dictionary
        self._tables = dict(dictionary.vocabulary.forms)
        self._names = self._tables.pop(AUTHORS)
        self._by_skeleton: dict[str, dict[str, list[str]]] = {}
        self.languages = list(self._tables)
        # Each word of a title is asked about.
        self.is_name = memoised(self._is_name, 1 << 14)
        self.is_mostly_name = memoised(self._is_mostly_name, 1 << 14)

    def has(self, form: str, lang: str = "") -> bool:
        """Whether it needs no looking into: a paper has it, or it says nothing by itself."""
        return (
            form in self._tables.get(lang, ())
            or form in FUNCTION_WORDS.get(lang, ())
            or any(form in table for table in self._tables.values())
            or self.is_unindexed(form)
        )

    def languages_with(self, forms: list[str]) -> list[str]:
        """Those whose texts have all of these words."""
        return [
            lang
            for lang, table in self._tables.items()
            if forms and not content_words([form for form in forms if form not in table], lang)
        ]

    def is_unindexed(self, form: str) -> bool:
        """Whether a paper may have it although no posting says so."""
        return not all(content_words([form], lang) for lang in self.languages)

    def is_function_word(self, form: str) -> bool:
        return any(form in FUNCTION_WORDS.get(lang, ()) for lang in self.languages)

    def _is_name(self, form: str) -> bool:
        """Whether it may be a word of an author's name, in any spelling or case."""
        if not self._names or not (keys := name_keys(form)):
            return False
        if all(key in self._names for key in keys):
            return True
        if self.has(form):
            return bool(keys_meant(form, self._names)) and self.is_mostly_name(form)
        return bool(keys_meant(form, self._names)) or is_given_name(form)

    def _is_mostly_name(self, form: str) -> bool:
        """Whether no more texts have it, or its rarest part, as a word than as an author's name."""
        names = [self._names[key] for key in keys_meant(form, self._names)]
        frequencies = self._dictionary.document_frequencies[self._dictionary.offset :]
        as_word = min(map(self.frequency, folded_words(form)), default=0)
        return as_word <= sum(map(frequencies.item, names))

    def frequency(self, form: str) -> int:
        """How many texts have it, in any inflection."""
        offset, frequency = self._dictionary.offset, self._dictionary.document_frequencies.item
        tables = self._tables.values()
        return sum([frequency(offset + table[form]) for table in tables if form in table])

    def terms_of(self, forms: Iterable[str]) -> Integers:
        words = {table[form] for form in forms for table in self._tables.values() if form in table}
        return np.array(sorted(words), np.intp) + self._dictionary.offset

    def forms_of(self, term: int) -> set[str]:
        forms, words = self._every_form
        return {forms[at] for at in np.flatnonzero(words == term - self._dictionary.offset)}

    def inflections(self, form: str) -> frozenset[str]:
        """The word, and each form of it that the library has."""
        terms = self.terms_of([form])
        if not len(terms) and not self.is_unindexed(form):
            terms = self.terms_of(self.lemmas(form))
        return frozenset({form}.union(*map(self.forms_of, terms.tolist())))

    def lemmas(self, form: str) -> set[str]:
        """By each of the library's languages that it may be in. This loads their dictionaries."""
        script = script_of(form)
        tables = [pair for pair in self._tables.items() if is_written_in(pair[0], script)]
        # Every dictionary takes time to load, and a few stray papers are not worth it.
        largest = max((len(table) for _, table in tables), default=0)
        return {
            lemmas_of([form], lang, table)[0] for lang, table in tables if 20 * len(table) > largest
        }

    def in_other_letters(self, form: str) -> list[tuple[str, str]]:
        """Each language and lemma that is the same word in another script: `твиттер`, `twitter`."""
        if not form.isalpha():
            return []
        vocabulary, offset = self._dictionary.vocabulary, self._dictionary.offset
        lemmas = [vocabulary.lemmas[term - offset] for term in self.terms_of([form]).tolist()]
        spellings = skeletons([form, *(lemmas or self.lemmas(form))])
        wanted = {each for each in spellings if len(each) >= _TELLING_SKELETON}
        return [
            (lang, lemma)
            for lang in self.languages
            if not is_written_in(lang, script_of(form))
            for skeleton in sorted(wanted)
            for lemma in self._skeletons(lang).get(skeleton, ())
        ]

    def near(self, form: str, most_edits: int) -> dict[str, int]:
        """The forms within so many edits, a swap of neighbours being one, and their distances."""
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        return {
            other: int(edits)
            for length in range(len(form) - most_edits, len(form) + most_edits + 1)
            for other, edits, _ in extract(
                form,
                self._by_length.get(length, []),
                scorer=OSA.distance,
                score_cutoff=most_edits,
                limit=None,
            )
        }

    def _skeletons(self, lang: str) -> dict[str, list[str]]:
        if lang not in self._by_skeleton:
            every = self._dictionary.vocabulary.lemmas
            lemmas = [every[word] for word in sorted(set(self._tables[lang].values()))]
            found: dict[str, list[str]] = {}
            for skeleton, lemma in zip(skeletons(lemmas), lemmas, strict=True):
                found.setdefault(skeleton, []).append(lemma)
            self._by_skeleton[lang] = found
        return self._by_skeleton[lang]

    @cached_property
    def _every_form(self) -> tuple[list[str], Integers]:
        tables = self._tables.values()
        words = np.fromiter((word for table in tables for word in table.values()), np.int32)
        return [form for table in tables for form in table], words

    @cached_property
    def _by_length(self) -> dict[int, list[str]]:
        lengths: dict[int, list[str]] = {}
        for form in self._every_form[0]:
            lengths.setdefault(len(form), []).append(form)
        return lengths
