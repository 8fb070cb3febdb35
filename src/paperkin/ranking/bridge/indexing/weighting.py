"""What each word weighs, which words the encoder reads, and texts weighed into rows."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack

from paperkin.arrays import Floats, Integers, sums, unit
from paperkin.ranking.bridge.index.counting import Tally, count_bigrams, count_words, row_lengths
from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.ranking.bridge.index.links import Links
from paperkin.ranking.bridge.index.rows import pack_weights
from paperkin.ranking.bridge.index.streams import Stream
from paperkin.ranking.bridge.index.vocabulary import COMPOUND, NAME, Vocabulary
from paperkin.ranking.bridge.tuning import Tuning

# Counts are smoothed as if by this many more texts, so that a misprint is not the weightiest word.
_PRIOR_TEXTS = 3
_TRUSTED_TEXTS = 300
# Above what any one word of a text comes to, so that a surname finds its bearer's papers first.
_AUTHOR_WEIGHT = 0.6


def count_documents(parts: list[Stream], word_count: int) -> Integers:
    """For each word, how many texts have it. A text has a sequence in each of the parts."""
    counts = np.zeros(word_count, np.int64)
    for part in parts:
        for block in part.blocks():
            counts += np.bincount(count_words(part[block]).columns, minlength=word_count)
    return counts


def idf(frequencies: Integers | Floats, text_counts: Integers) -> Floats:
    """Inverse document frequency, counted within each term's own language."""
    weights: Floats = 1 + np.log((text_counts + _PRIOR_TEXTS) / (frequencies + _PRIOR_TEXTS))
    return weights.astype(np.float32)


def weigh_words(
    frequencies: Integers,
    table: Links,
    vocabulary: Vocabulary,
    text_counts: Integers,
    row_count: int,
    tuning: Tuning,
) -> Floats:
    """A rare word for a common idea weighs little, and translations weigh much alike.

    An outside term weighs as its translations do.
    """
    languages, count = vocabulary.word_languages, len(frequencies)
    first, second, weights, _ = table.where((table.first < count) & (table.first != table.second))
    is_within = languages[first] == languages[second]
    pooled = frequencies + sums(first, weights * is_within * frequencies[second], count)
    sizes = text_counts[languages] + 1
    # A small language's counts say little of a large one's words.
    trust = np.minimum(sizes[second] / np.minimum(sizes[first], _TRUSTED_TEXTS), 1)
    votes = weights * trust * ~is_within
    pooled += sizes * sums(first, votes * (pooled / sizes)[second], count)
    pooled /= 1 + sums(first, votes, count)
    own = idf(np.minimum(pooled, sizes - 1), sizes - 1) ** tuning.idf_power
    first, second, weights, _ = table.where(table.first >= count)
    weights = weights * frequencies[second]
    totals = sums(first - count, weights, row_count - count)
    outside = sums(first - count, weights * own[second], len(totals)) / np.maximum(totals, 1e-9)
    own[vocabulary.kinds == COMPOUND] *= tuning.compound_weight
    return np.concatenate([own, np.maximum(outside, 1)], dtype=np.float32)


def readable_words(
    vocabulary: Vocabulary, frequencies: Integers, text_counts: Integers
) -> Integers:
    """Those that an encoder or their spelling may say something of, the most needed first."""
    languages = vocabulary.word_languages
    is_word = np.fromiter(map(str.isalpha, vocabulary.lemmas), bool, len(vocabulary))
    is_word |= ~np.fromiter(map(str.isalnum, vocabulary.lemmas), bool, len(vocabulary))
    words = np.flatnonzero((languages > 0) & is_word & (vocabulary.kinds <= NAME))
    # A small language's words come early, though not so early as to crowd out a large one's.
    need = frequencies[words] / (text_counts[languages[words]] + 1) ** 0.25
    # Words tie by the thousand, in alphabetical order: scatter them, the same way every time.
    return words[np.lexsort((vocabulary.keys[words], -need))]


class Weighed(NamedTuple):
    terms: csr_array
    sizes: Integers
    centroids: Floats
    """The unit sums of word vectors, not yet centred."""


def weigh_texts(
    texts: Stream, compounds: Stream, authors: Stream, dictionary: TermDictionary, tuning: Tuning
) -> Weighed:
    count = len(texts)
    words = count_words(texts, compounds)
    words = words._replace(values=words.values * dictionary.word_weights[words.columns])
    words = words._replace(values=words.values / row_lengths(words, count)[words.rows])
    bigrams = dictionary.weigh_bigrams(count_bigrams(texts, dictionary.bigrams), count, tuning)
    names = count_words(authors)
    names = names._replace(values=np.full(len(names.rows), _AUTHOR_WEIGHT))

    vector_rows = dictionary.vector_rows[words.columns]
    encoded = vector_rows >= 0
    summands = Tally(words.rows[encoded], vector_rows[encoded], words.values[encoded])
    centroids = unit(_matrix(summands, count, len(dictionary.vectors)) @ dictionary.vectors)

    width = len(dictionary.vocabulary)
    by_word = _matrix(words, count, width) + _matrix(names, count, width)
    terms = hstack([_matrix(bigrams, count, dictionary.offset), by_word], format="csr")
    terms.data = pack_weights(terms.data)
    return Weighed(terms, np.bincount(words.rows, minlength=count), centroids)


def _matrix(tally: Tally, rows: int, columns: int) -> csr_array:
    starts = tally.rows.searchsorted(np.arange(rows + 1)).astype(np.int32)
    parts = tally.values.astype(np.float32), tally.columns.astype(np.int32), starts
    return csr_array(parts, shape=(rows, columns))
