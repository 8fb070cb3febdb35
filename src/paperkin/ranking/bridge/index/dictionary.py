"""All that the bridge knows of words. It grows with the vocabulary, not with the papers."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import repeat
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from paperkin.arrays import Floats, Integers, spans, sums
from paperkin.ranking.bridge.index.cognates import GRAMS
from paperkin.ranking.bridge.index.compounds import KeyTable, Occurrences
from paperkin.ranking.bridge.index.counting import Tally, bigram_words, row_lengths
from paperkin.ranking.bridge.index.links import Links
from paperkin.ranking.bridge.index.space import PRIOR_TEXTS, Space
from paperkin.ranking.bridge.index.vocabulary import COMPOUND, IGNORED, Vocabulary
from paperkin.ranking.bridge.tuning import Tuning
from paperkin.terms.keys import Keys
from paperkin.terms.termbase import Strings

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class TermDictionary:
    """A term is a bigram or a word. Bigrams are numbered first, so word w is term `offset + w`."""

    vocabulary: Vocabulary
    text_counts: Integers
    """How many texts each language has."""
    word_weights: Floats
    """IDF, for the words and then for the outside terms."""
    bigrams: Integers
    bigram_weights: Floats
    bigram_length: Floats
    """The usual length of a text's bigram vector, as an array of one."""

    vector_rows: Integers
    """Each word's row in `vectors`, or -1 if it was not encoded."""
    encoded_words: Integers
    vectors: Floats
    space_means: Floats
    whitening: Floats
    gram_starts: Integers
    gram_words: Integers
    gram_weights: Floats

    link_starts: Integers
    """The translation table has a row for each word, and then for each outside term."""
    link_targets: Integers
    link_weights: Floats
    link_evidence: Integers
    outside_keys: Keys
    """Listed terms that no text has, but whose translations some have."""
    outside_languages: Strings
    """The languages of the listed terms, as packed strings."""
    blocked_pairs: Keys

    term_totals: Floats
    """The sum of each term's weights over all texts."""
    document_frequencies: Integers
    centroid_means: Floats
    """Each language's mean centroid."""
    sentence_means: Floats
    sentence_whitening: Floats
    """Empty unless the library is deep."""
    gains: Floats
    """By the query's language and the text's, what puts their scores on the common scale."""

    @cached_property
    def offset(self) -> int:
        return len(self.bigrams)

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
        return np.concatenate([words[bigram_words(self.bigrams)[0]], words])

    @cached_property
    def translations(self) -> "csr_array":
        """For each word, the words that it stands for."""
        from scipy.sparse import csr_array

        size = len(self.vocabulary)
        end = self.link_starts[size]
        parts = self.link_weights[:end], self.link_targets[:end], self.link_starts[: size + 1]
        return csr_array(parts, shape=(size, size))

    @cached_property
    def grams(self) -> "csr_array":
        """For each letter gram, the words that have it."""
        from scipy.sparse import csr_array

        parts = self.gram_weights, self.gram_words, self.gram_starts
        return csr_array(parts, shape=(GRAMS, len(self.vocabulary)))

    @cached_property
    def listed(self) -> KeyTable:
        """The compounds that texts have, and the outside terms, by their rows in the table."""
        vocabulary = self.vocabulary
        is_used = self.document_frequencies[self.offset :] > 0
        is_used |= np.diff(self.link_starts[: len(vocabulary) + 1]) > 0
        compounds = np.flatnonzero((vocabulary.kinds == COMPOUND) & is_used)
        outside = len(vocabulary) + np.arange(len(self.outside_keys))
        keys = np.concatenate([vocabulary.keys[compounds], self.outside_keys])
        return KeyTable(keys, np.concatenate([compounds, outside]))

    def links(self, rows: Integers) -> Links:
        """From each of those rows, named by its place among them."""
        places, counts = spans(self.link_starts, rows)
        ends = np.arange(len(rows)).repeat(counts), self.link_targets.take(places)
        return Links(*ends, self.link_weights.take(places), self.link_evidence.take(places))

    def occurrences(self, words: list[str], lang: str) -> Occurrences:
        """The words and compounds in a text that was cut by `split_words` or `tokenize`."""
        known = self.vocabulary.forms.get(lang, {})
        numbers = np.fromiter(map(known.get, words, repeat(IGNORED)), np.int64, len(words))
        places = np.flatnonzero(numbers >= 0)
        found = self.listed.occurrences(self.vocabulary.keys[numbers[places]], places)
        kept = found.terms < len(self.vocabulary)
        return Occurrences(
            np.concatenate([numbers[places], found.terms[kept]]) + self.offset,
            np.concatenate([places, found.first[kept]]),
            np.concatenate([places, found.last[kept]]),
        )

    def words_in(self, term: int) -> list[int]:
        """The terms of a bigram's or a compound's words, or the term itself."""
        if term < self.offset:
            return [int(w[0]) + self.offset for w in bigram_words(self.bigrams[term : term + 1])]
        start, end = self.vocabulary.part_starts[term - self.offset : term - self.offset + 2]
        return (self.vocabulary.parts[start:end] + self.offset).tolist() or [term]

    def mean_scores(self, terms: Integers, weights: Floats) -> Floats:
        """For each language, what its average text scores by those weights."""
        totals = weights * self.term_totals[terms]
        count = len(self.text_counts)
        return sums(self.term_languages[terms], totals, count) / (self.text_counts + PRIOR_TEXTS)

    def weigh_bigrams(self, counts: Tally, rows: int, tuning: Tuning) -> Tally:
        """A text with few bigrams stays short: one in common would otherwise say too much."""
        weighted = counts._replace(values=counts.values * self.bigram_weights[counts.columns])
        lengths = np.hypot(row_lengths(weighted, rows), self.bigram_length[0])
        return counts._replace(
            values=weighted.values * tuning.bigram_weight**0.5 / lengths[counts.rows]
        )

    def arrays(self) -> dict[str, Any]:
        own = {field.name: getattr(self, field.name) for field in fields(self)[1:]}
        return self.vocabulary.arrays() | own

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> Self:
        own = (arrays[field.name] for field in fields(cls)[1:])
        return cls(Vocabulary.from_arrays(arrays), *own)
