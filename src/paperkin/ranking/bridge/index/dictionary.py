"""All that the bridge knows of words. It grows with the vocabulary, not with the papers."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from paperkin.arrays import Floats, Integers, sums
from paperkin.ranking.bridge.index.cognates import GRAMS
from paperkin.ranking.bridge.index.counting import Tally, phrase_words, row_lengths
from paperkin.ranking.bridge.index.space import Space
from paperkin.ranking.bridge.index.vocabulary import IGNORED, Vocabulary
from paperkin.ranking.bridge.tuning import Tuning


class Occurrences(NamedTuple):
    """Term `terms[i]` runs from the word at `first[i]` to that at `last[i]`."""

    terms: Integers
    first: Integers
    last: Integers


@dataclass(frozen=True)
class TermDictionary:
    """A term is a phrase or a word. Phrases are numbered first, so word w is term `offset + w`."""

    vocabulary: Vocabulary
    text_counts: Integers
    """How many texts each language has."""
    word_weights: Floats
    phrases: Integers
    phrase_weights: Floats
    phrase_length: Floats
    """The usual length of a text's phrase vector, as an array of one."""

    vector_rows: Integers
    """Each word's row in `vectors`, or -1 if it was too rare to encode."""
    encoded_words: Integers
    vectors: Floats
    space_means: Floats
    whitening: Floats
    gram_starts: Integers
    gram_rows: Integers
    gram_weights: Floats

    link_starts: Integers
    link_targets: Integers
    link_weights: Floats

    term_totals: Floats
    """The sum of each term's weights over all texts."""
    document_frequencies: Integers
    """How many texts have each term."""
    centroid_means: Floats
    """Each language's mean centroid."""
    sentence_means: Floats
    sentence_whitening: Floats
    """Empty unless the library is deep."""
    lifts: Floats
    """By the query's language and the text's, what puts their scores on the common scale."""

    @property
    def offset(self) -> int:
        return len(self.phrases)

    @property
    def term_count(self) -> int:
        return self.offset + len(self.vocabulary)

    @property
    def space(self) -> Space:
        return Space(self.space_means, self.whitening)

    @property
    def sentence_space(self) -> Space | None:
        return (
            Space(self.sentence_means, self.sentence_whitening)
            if self.sentence_means.size
            else None
        )

    @cached_property
    def term_languages(self) -> Integers:
        words = self.vocabulary.word_languages
        return np.concatenate([words[phrase_words(self.phrases)[0]], words])

    @cached_property
    def populations(self) -> Floats:
        """What to divide a language's totals by: a few texts' mean says more of them than of it."""
        return self.text_counts + 10.0

    @cached_property
    def carrying(self) -> csr_array:
        """For each word, the words that it stands for."""
        parts = self.link_weights, self.link_targets, self.link_starts
        return csr_array(parts, shape=(len(self.vocabulary), len(self.vocabulary)))

    @cached_property
    def grams(self) -> csr_array:
        """For each letter gram, the rows of `vectors` whose words have it."""
        parts = self.gram_weights, self.gram_rows, self.gram_starts
        return csr_array(parts, shape=(GRAMS, len(self.vectors)))

    def occurrences(self, words: list[str], lang: str) -> Occurrences:
        """The terms in a text that was cut by `split_words` or `tokenize`."""
        known = self.vocabulary.forms.get(lang, {})
        numbers = np.fromiter(map(known.get, words, repeat(IGNORED)), np.int64, len(words))
        places = np.flatnonzero(numbers >= 0)
        return Occurrences(numbers[places] + self.offset, places, places)

    def words_in(self, term: int) -> list[int]:
        """The terms of a phrase's words, or the term itself."""
        if term >= self.offset:
            return [term]
        return [int(word[0]) + self.offset for word in phrase_words(self.phrases[term : term + 1])]

    def mean_scores(self, terms: Integers, weights: Floats) -> Floats:
        """For each language, what its average text scores by those weights."""
        totals = weights * self.term_totals[terms]
        return sums(self.term_languages[terms], totals, len(self.text_counts)) / self.populations

    def weigh_phrases(self, counts: Tally, rows: int, tuning: Tuning) -> Tally:
        """A text with few phrases stays short: one in common would otherwise say too much."""
        weighted = counts._replace(values=counts.values * self.phrase_weights[counts.columns])
        lengths = np.hypot(row_lengths(weighted, rows), self.phrase_length[0])
        return counts._replace(
            values=weighted.values * tuning.phrase_weight**0.5 / lengths[counts.rows]
        )

    def arrays(self) -> dict[str, Any]:
        own = {field.name: getattr(self, field.name) for field in fields(self)[1:]}
        return self.vocabulary.arrays() | own

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> Self:
        own = (arrays[field.name] for field in fields(cls)[1:])
        return cls(Vocabulary.from_arrays(arrays), *own)
