"""Where the index's terms stand in a text.

Cutting ten abstracts into words would cost as much as the query itself. So each term is looked for
by how its known forms begin, and only the words found that way are looked up.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from paperkin.arrays import Integers
from paperkin.memos import memoised
from paperkin.passages.cutting import Span
from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.text.language_codes import UNSPACED
from paperkin.text.spelling import fold
from paperkin.text.words import tokenize

# The second group is the number of a name such as GPT-2.
_WORD = re.compile(r"(?<![^\W_])([^\W_]+)(?:[-‐‑–](\d[^\W_]*))?")
# Stress marks, vowel signs and scripts without spaces, where words are not runs of letters.
_IRREGULAR = re.compile(f"[\u0301\u05b0-\u05bd\u064b-\u0652\u0900-\u0dff{UNSPACED}]")
_GAP = re.compile(r"\W*(?:\w{1,4}\W+){0,2}")
_SHORTEST_STEM = 3

Found = tuple[int, int, int]
"""Where a term starts and ends, and the term."""


class _Spellings(NamedTuple):
    stems: tuple[str, ...]
    """As few as will do, so that each form begins with exactly one."""
    forms: tuple[str, ...]


class TermLocator:
    def __init__(self, dictionary: TermDictionary) -> None:
        self._dictionary = dictionary
        self._forms_by_word = memoised(self._sort_forms, 256)
        self._words_in = lru_cache(maxsize=1 << 16)(dictionary.words_in)
        self._sought = memoised(self._spellings, 1 << 16)

    def locate(self, text: str, lang: str, terms: Iterable[int]) -> list[Found]:
        """Each occurrence of those different terms, in the text's order."""
        folded = fold(text)
        if not text.isascii() and (len(folded) != len(text) or _IRREGULAR.search(text)):
            return self._by_tokens(text, lang, set(terms))
        places: dict[int, list[Found]] = {}
        found: list[Found] = []
        for term in terms:
            words = self._words_in(term)
            for word in words:
                if word not in places:
                    places[word] = _occurrences(word, self._sought(word, lang), text, folded)
            found += places[term] if len(words) == 1 else _runs(term, words, places, folded)
        found.sort()
        return found

    def _by_tokens(self, text: str, lang: str, terms: set[int]) -> list[Found]:
        tokens = tokenize(text)
        occurrences = self._dictionary.occurrences([token.word for token in tokens], lang)
        return sorted(
            (tokens[first].start, tokens[last].end, term)
            for term, first, last in zip(*(each.tolist() for each in occurrences), strict=True)
            if term in terms
        )

    def _sort_forms(self, lang: str) -> tuple[list[str], Integers, Integers]:
        """The language's forms, their places by word, and where each word's places start."""
        vocabulary = self._dictionary.vocabulary
        table = vocabulary.forms.get(lang, {})
        words = np.fromiter(table.values(), np.int32, len(table))
        counts = np.bincount(words + 1, minlength=len(vocabulary) + 1)
        return list(table), words.argsort(), counts.cumsum()

    def _spellings(self, term: int, lang: str) -> _Spellings:
        forms, places, starts = self._forms_by_word(lang)
        word = term - self._dictionary.offset
        own = sorted(forms[place] for place in places[starts[word] : starts[word + 1]].tolist())
        stems: list[str] = []
        for form in own:
            begun = form if form.isalpha() else re.split(r"(?<=\D)\d", form)[0]
            shared = _common_start(stems[-1], begun) if stems else ""
            if stems and len(shared) >= min(_SHORTEST_STEM, len(stems[-1])):
                stems[-1] = shared
            else:
                stems.append(begun)
        return _Spellings(tuple(stems), tuple(own))


def _common_start(one: str, other: str) -> str:
    while not other.startswith(one):
        one = one[:-1]
    return one


def _occurrences(term: int, spellings: _Spellings, text: str, folded: str) -> list[Found]:
    stems, forms = spellings
    found = []
    for stem in stems:
        # An acronym that spells a function word is known in capitals.
        within = text if stem.isupper() else folded
        at = within.find(stem)
        while at >= 0:
            if spelled := _WORD.match(within, at):
                word, number = spelled.groups()
                if number and word + number in forms:
                    found.append((at, spelled.end(), term))
                elif word in forms:
                    found.append((at, at + len(word), term))
            at = within.find(stem, at + len(stem))
    return found


def _runs(
    compound: int, words: list[int], places: dict[int, list[Found]], text: str
) -> list[Found]:
    """Where a compound's words stand together, with nothing but two short words between any two."""
    wanted = sorted(words)
    run: list[Found] = []
    runs, end = [], 0
    for each in sorted(chain.from_iterable(map(places.__getitem__, set(words)))):
        if run and each[0] > end and not _GAP.fullmatch(text, end, each[0]):
            run = []
        run.append(each)
        end = each[1]
        if len(run) >= len(words) and sorted([t for _, _, t in run[-len(words) :]]) == wanted:
            runs.append((run[-len(words)][0], end, compound))
    return runs


def without_overlaps(found: Iterable[Found]) -> tuple[list[Span], list[int]]:
    """Spans and their terms. The longer of two that start together stays; others are joined."""
    spans: list[Span] = []
    terms: list[int] = []
    for start, end, term in found:
        if not spans or start >= spans[-1][1]:
            spans.append((start, end))
            terms.append(term)
        elif end > spans[-1][1]:
            terms[-1] = term if start == spans[-1][0] else terms[-1]
            spans[-1] = spans[-1][0], end
    return spans, terms
