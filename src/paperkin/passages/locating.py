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
_GAP = re.compile(r"\W*(?:\w{1,4}\W+){0,2}")
_SHORTEST_STEM = 3


class TermLocator:
    def __init__(self, dictionary: TermDictionary) -> None:
        self._dictionary = dictionary
        self._forms_by_word = cache(self._sort_forms)
        self._words_in = lru_cache(maxsize=1 << 16)(dictionary.words_in)
        self._stems = lru_cache(maxsize=1 << 16)(self._find_stems)

    def locate(self, text: str, lang: str, terms: Iterable[int]) -> list[tuple[int, int, int]]:
        """The start, the end and the term of each of their occurrences, in the text's order."""
        folded = fold(text)
        if not text.isascii() and (len(folded) != len(text) or _IRREGULAR.search(text)):
            return self._by_tokens(text, lang, set(terms))
        known = self._dictionary.vocabulary.forms.get(lang, {}).get
        offset, word_at = self._dictionary.offset, _WORD.match
        found = []
        terms = set(terms)
        compounds = {term: parts for term in terms if len(parts := self._words_in(term)) > 1}
        for term in terms.union(*compounds.values()).difference(compounds):
            word = term - offset
            for stem in self._stems(word, lang):
                # An acronym that spells a function word is known in capitals.
                within = text if stem.isupper() else folded
                at = within.find(stem)
                while at >= 0:
                    if spelled := word_at(within, at):
                        if spelled[2] and known(spelled[1] + spelled[2]) == word:
                            found.append((at, spelled.end(), term))
                        elif known(spelled[1]) == word:
                            found.append((at, spelled.end(1), term))
                    at = within.find(stem, at + len(stem))
        found.sort()
        if not compounds:
            return found
        whole = [run for compound in compounds.items() for run in _runs(found, *compound, folded)]
        return sorted(whole + [each for each in found if each[2] in terms])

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

    def _find_stems(self, word: int, lang: str) -> list[str]:
        """As few strings as will do, so that each form of the word begins with exactly one."""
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
        return stems


def _common_start(one: str, other: str) -> str:
    while not other.startswith(one):
        one = one[:-1]
    return one


def _runs(
    found: list[tuple[int, int, int]], compound: int, words: list[int], text: str
) -> Iterator[tuple[int, int, int]]:
    """Where a compound's words stand together, with nothing but two short words between any two."""
    own, wanted = [each for each in found if each[2] in words], sorted(words)
    for first in range(len(own) - len(words) + 1):
        run = own[first : first + len(words)]
        if sorted([term for _, _, term in run]) == wanted and all(
            _GAP.fullmatch(text, ours[1], max(ours[1], theirs[0])) for ours, theirs in pairwise(run)
        ):
            yield run[0][0], run[-1][1], compound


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
