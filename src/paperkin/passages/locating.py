"""Where the index's terms stand in a text.

Cutting ten abstracts into words would cost as much as the query itself. So each term is looked for
by how its known forms begin, and only the words found that way are looked up.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from paperkin.arrays import Integers
from paperkin.passages.cutting import Span
from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.text.language_codes import UNSPACED
from paperkin.text.spelling import fold
from paperkin.text.words import tokenize

# The second group is the number of a name such as GPT-2.
_WORD = re.compile(r"(?<![^\W_])([^\W_]+)(?:[-‐‑–](\d[^\W_]*))?")
# Stress marks, vowel signs and scripts without spaces, where words are not runs of letters.
_IRREGULAR = re.compile(f"[\u0301\u05b0-\u05bd\u064b-\u0652\u0900-\u0dff{UNSPACED}]")
# Within a term there may be short function words: quality of life.
_JOINT = re.compile(r"[ '’‐‑–-](?:[^\W\d]{1,3}[ '’‐‑–-]){0,2}")
_SHORTEST_STEM = 3


class TermLocator:
    def __init__(self, dictionary: TermDictionary) -> None:
        self._dictionary = dictionary
        self._forms_by_word = cache(self._sort_forms)
        self._stems = lru_cache(maxsize=1 << 16)(self._find_stems)
        self._parts = lru_cache(maxsize=1 << 12)(lambda term: set(dictionary.words_in(term)))

    def locate(self, text: str, lang: str, terms: Iterable[int]) -> list[tuple[int, int, int]]:
        """The start, the end and the term of each of their occurrences, in the text's order."""
        folded = fold(text)
        if not text.isascii() and (len(folded) != len(text) or _IRREGULAR.search(text)):
            return self._by_tokens(text, lang, set(terms))
        known = self._dictionary.vocabulary.forms.get(lang, {}).get
        word_at, offset = _WORD.match, self._dictionary.offset
        found: list[tuple[int, int, int]] = []
        for term in terms:
            word, stems = term - offset, self._stems(term, lang)
            if not stems and len(parts := self._parts(term)) > 1:
                found += _runs(self.locate(text, lang, parts), parts, text, term)
            for stem, is_in_capitals in stems:
                within = text if is_in_capitals else folded
                at = within.find(stem)
                while at >= 0:
                    if spelled := word_at(within, at):
                        letters, number = spelled.groups()
                        if number and known(letters + number) == word:
                            found.append((at, spelled.end(), term))
                        elif known(letters) == word:
                            found.append((at, at + len(letters), term))
                    at = within.find(stem, at + 1)
        found.sort()
        return found

    def _by_tokens(self, text: str, lang: str, terms: set[int]) -> list[tuple[int, int, int]]:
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

    def _find_stems(self, term: int, lang: str) -> list[tuple[str, bool]]:
        """As few strings as will do, so that each form of the word begins with exactly one.

        Each says whether it is in capitals, as an acronym that spells a function word is known.
        """
        if (word := term - self._dictionary.offset) < 0:
            return []
        forms, places, starts = self._forms_by_word(lang)
        own = sorted(forms[place] for place in places[starts[word] : starts[word + 1]].tolist())
        stems: list[str] = []
        for form in own:
            begun = form if form.isalpha() else re.split(r"(?<=\D)\d", form)[0]
            shared = _common_start(stems[-1], begun) if stems else ""
            if stems and len(shared) >= min(_SHORTEST_STEM, len(stems[-1])):
                stems[-1] = shared
            else:
                stems.append(begun)
        return [(stem, stem.isupper()) for stem in stems]


def _runs(
    found: list[tuple[int, int, int]], parts: set[int], text: str, term: int
) -> Iterator[tuple[int, int, int]]:
    """Where all the words of a longer term stand together, in any order."""
    for first in range(len(found) - len(parts) + 1):
        run = found[first : first + len(parts)]
        is_close = all(_JOINT.fullmatch(text, one[1], other[0]) for one, other in pairwise(run))
        if is_close and {word for _, _, word in run} == parts:
            yield run[0][0], run[-1][1], term


def _common_start(one: str, other: str) -> str:
    while not other.startswith(one):
        one = one[:-1]
    return one


def without_overlaps(found: Iterable[tuple[int, int, int]]) -> tuple[list[Span], list[int]]:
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
