"""Slips of the fingers and of the keyboard's layout, corrected against the library's own words."""

import math
import re
from typing import TYPE_CHECKING

from paperkin.query.layouts import retyped
from paperkin.query.library_words import words_of_library
from paperkin.ranking.bridge.querying.lookup import has_translation
from paperkin.terms.real_words import WIDELY_READ, is_real_word
from paperkin.text.language_codes import UNSPACED, is_written_in, script_of
from paperkin.text.lookalikes import twins
from paperkin.text.spelling import fold
from paperkin.text.words import folded_words

if TYPE_CHECKING:
    from paperkin.ranking.bridge.querying.ranker import BridgeRanker

# The lengths from which Meilisearch forgives one edit, and two.
_ONE_EDIT_FROM, _TWO_EDITS_FROM = 5, 9
_LONGEST_ACRONYM = 6
# Shorter strings are often words by chance, in either layout.
_TELLING_LETTERS = 4
_TELLING_WORDS = 2
# No dictionary has the first part of социолого-управленческий or psycho-acoustic.
_WORD = re.compile(rf"(?<![\w\u0301])[^\W\d_{UNSPACED}]+(?![\w\u0301]|(?<=[oо])-\w)")
_CLOSING_SIGNS = re.compile(r"[.,;:]+$")


class Corrector:
    def __init__(self, ranker: "BridgeRanker", chunks: list[str], lang: str) -> None:
        """The chunks are what stands between a query's spaces, and `lang` is its language."""
        self._ranker, self._chunks, self._lang = ranker, chunks, lang
        self._words = words_of_library(ranker)
        self._languages = [lang, *self._words.languages]
        known = sum(self._words.frequency(fold(chunk)) > 0 for chunk in chunks)
        # Among words of the library, a word is in one of its languages.
        self._foreign = [self._lang, *(WIDELY_READ if known < _TELLING_WORDS else ())]

    def corrected(self) -> list[str]:
        chunks = self._chunks
        switched = [self._in_other_layout(chunk) for chunk in chunks]
        # A chunk such as `d` for `в` tells nothing, and goes the way of the telling ones.
        moved = {old.isascii() for old, new in zip(chunks, switched, strict=True) if new}
        stayed = {
            old.isascii()
            for old, new in zip(chunks, switched, strict=True)
            if moved and not new and self._is_telling(old)
        }
        return [
            new
            or (old.isascii() in moved - stayed and self._following_suit(old))
            or self._respelled(old)
            for old, new in zip(chunks, switched, strict=True)
        ]

    def _in_other_layout(self, chunk: str) -> str:
        typed = folded_words(chunk)
        is_whole = len(typed) == 1 and typed[0] == fold(chunk)
        if self._is_telling(chunk) or (is_whole and self._is_plainly_right(typed[0])):
            return ""
        for other in self._retyped(chunk):
            words = folded_words(other)
            longest = max(words, key=len, default="")
            is_long = len(longest) >= _TELLING_LETTERS
            if is_long:
                is_meant = all(map(self._is_word, words))
            else:
                is_meant = len(longest) > 2 and all(map(self._words.frequency, words))
            if is_meant and not (is_whole and self._is_protected(typed[0])):
                return other
        return ""

    def _following_suit(self, chunk: str) -> str:
        others = [self._respelled(other) for other in self._retyped(chunk)]
        known = [other for other in others if all(map(self._is_word, folded_words(other)))]
        return next((other for other in (*known, *others) if folded_words(other)), "")

    def _retyped(self, chunk: str) -> list[str]:
        """A sign at the end may be a letter of the other layout, or be meant as it is."""
        bare = _CLOSING_SIGNS.sub("", chunk)
        trimmed = [other + chunk[len(bare) :] for other in retyped(bare, self._languages)]
        return list(dict.fromkeys([*retyped(chunk, self._languages), *trimmed]))

    def _respelled(self, chunk: str) -> str:
        return _WORD.sub(lambda word: self._spelling(word[0]), chunk)

    def _spelling(self, typed: str) -> str:
        word = fold(typed)
        if self._is_plainly_right(word):
            return typed
        options = {twin: 0 for twin in map(fold, twins(typed)) if self._words.frequency(twin)}
        is_acronym = typed.isupper() and len(typed) <= _LONGEST_ACRONYM
        if not options and len(word) >= _ONE_EDIT_FROM and not is_acronym:
            options = self._words.near(word, 1 if len(word) < _TWO_EDITS_FROM else 2)
            # A slip seldom falls on the first letter, and never adds a digit.
            options = {
                other: edits
                for other, edits in options.items()
                if other.isalpha() and (edits == 1 or other[0] == word[0])
            }
        if not options or self._is_protected(word):
            return typed
        best = min(options, key=lambda other: (options[other], -self._odds(word, other), other))
        return best.upper() if typed.isupper() else best.title() if typed.istitle() else best

    def _odds(self, typed: str, meant: str) -> float:
        """A noisy channel (Kernighan, Church and Gale, 1990), in logarithms.

        A letter can be dropped, doubled or swapped in one way, but replaced in about thirty.
        """
        is_one_way = set(typed) <= set(meant) and (
            len(typed) != len(meant) or sorted(typed) == sorted(meant)
        )
        return math.log1p(self._words.frequency(meant)) + (math.log(30) if is_one_way else 0)

    def _is_telling(self, chunk: str) -> bool:
        words = folded_words(chunk)
        is_long = any(len(word) >= _TELLING_LETTERS for word in words)
        return is_long and all(self._words.has(word, self._lang) for word in words)

    def _is_plainly_right(self, word: str) -> bool:
        """Asked first, since trying its other readings may load other languages' dictionaries."""
        return self._words.has(word, self._lang) or is_real_word(word, [self._lang])

    def _is_word(self, word: str) -> bool:
        return (
            self._words.has(word)
            or self._words.is_name(word)
            or self._has_translation(word)
            or is_real_word(word, [*self._words.languages, script_of(word)])
        )

    def _is_protected(self, word: str) -> bool:
        """Whether it is right as it is, though no paper has it in this form."""
        return (
            self._is_word(word)
            or any(map(self._words.frequency, self._words.lemmas(word)))
            or any(map(self._words.is_name, self._words.lemmas(word)))
            or is_real_word(word, self._foreign)
        )

    def _has_translation(self, word: str) -> bool:
        script = script_of(word)
        languages = (lang for lang in {*self._languages, script} if is_written_in(lang, script))
        return any(has_translation(self._ranker, word, lang) for lang in languages)
