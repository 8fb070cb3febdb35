"""What each word weighs, which words the encoder reads, and texts weighed into rows."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack

from paperkin.arrays import Floats, Integers, blocks, sums, unit
from paperkin.ranking.bridge.index.counting import (
    ROWS_AT_ONCE,
    Tally,
    count_phrases,
    count_words,
    row_lengths,
)
from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.ranking.bridge.index.rows import pack_weights
from paperkin.ranking.bridge.index.streams import Stream
from paperkin.ranking.bridge.index.vocabulary import Vocabulary
from paperkin.ranking.bridge.tuning import Tuning

# Counts are smoothed as if by this many more texts, so that a misprint is not the weightiest word.
_PRIOR_TEXTS = 3
_TRUSTED_TEXTS = 300
# Above what any one word of a text comes to, so that a surname finds its bearer's papers first.
_AUTHOR_WEIGHT = 0.6


def count_spreads(texts: Stream, word_count: int, before: Integers, tuning: Tuning) -> Integers:
    """For each word, how many texts have it."""
    spreads = np.pad(before, (0, word_count - len(before)))
    for block in blocks(len(texts), ROWS_AT_ONCE):
        spreads += np.bincount(count_words(texts[block], tuning).columns, minlength=word_count)
    return spreads


def rarity(spreads: Integers | Floats, text_counts: Integers) -> Floats:
    """Inverse document frequency, counted within each term's own language."""
    rarities: Floats = 1 + np.log((text_counts + _PRIOR_TEXTS) / (spreads + _PRIOR_TEXTS))
    return rarities.astype(np.float32)


def weigh_words(
    spreads: Integers,
    carrying: csr_array,
    languages: Integers,
    text_counts: Integers,
    tuning: Tuning,
) -> Floats:
    """A rare word for a common idea weighs little, and translations weigh much alike."""
    links, count = carrying.tocoo(), len(spreads)
    is_within = languages[links.row] == languages[links.col]
    synonyms = links.data * (is_within & (links.row != links.col))
    pooled = spreads + tuning.synonym_pooling * sums(
        links.row, synonyms * spreads[links.col], count
    )
    sizes = text_counts[languages] + 1
    # A small language's counts say little of a large one's words.
    trust = np.minimum(sizes[links.col] / np.minimum(sizes[links.row], _TRUSTED_TEXTS), 1)
    votes = tuning.translation_pooling * links.data * trust * ~is_within
    pooled += sizes * sums(links.row, votes * (pooled / sizes)[links.col], count)
    pooled /= 1 + sums(links.row, votes, count)
    return rarity(np.minimum(pooled, sizes - 1), sizes - 1) ** tuning.idf_power


def words_to_encode(
    vocabulary: Vocabulary, spreads: Integers, text_counts: Integers, tuning: Tuning
) -> Integers:
    """The commonest words. Most of a large vocabulary is in one text or two, and links nothing."""
    languages = vocabulary.word_languages
    is_number = np.array([lemma.isdigit() for lemma in vocabulary.lemmas], bool)
    words = np.flatnonzero((languages > 0) & ~is_number)
    wanted = np.clip(
        np.count_nonzero(spreads[words] > 2), tuning.least_encoded, tuning.most_encoded
    )
    # A small language's words come early, though not so early as to crowd out a large one's.
    need = spreads[words] / (text_counts[languages[words]] + 1) ** 0.25
    # Words tie by the thousand, in alphabetical order: scatter them, the same way every time.
    scatter = words * 2654435761 % (1 << 32)
    return np.sort(words[np.lexsort((scatter, -need))[:wanted]])


class Weighed(NamedTuple):
    terms: csr_array
    sizes: Integers
    centroids: Floats
    """The unit sums of word vectors, not yet centred."""


def weigh_texts(
    texts: Stream, authors: Stream, dictionary: TermDictionary, tuning: Tuning
) -> Weighed:
    count = len(texts)
    words = count_words(texts, tuning)
    words = words._replace(values=words.values * dictionary.word_weights[words.columns])
    words = words._replace(values=words.values / row_lengths(words, count)[words.rows])
    phrases = dictionary.weigh_phrases(count_phrases(texts, dictionary.phrases), count, tuning)
    names = count_words(authors, tuning)
    names = names._replace(values=np.full(len(names.rows), _AUTHOR_WEIGHT))

    vector_rows = dictionary.vector_rows[words.columns]
    encoded = vector_rows >= 0
    summands = Tally(words.rows[encoded], vector_rows[encoded], words.values[encoded])
    centroids = unit(_matrix(summands, count, len(dictionary.vectors)) @ dictionary.vectors)

    width = len(dictionary.vocabulary)
    by_word = _matrix(words, count, width) + _matrix(names, count, width)
    terms = hstack([_matrix(phrases, count, dictionary.offset), by_word], format="csr")
    terms.data = pack_weights(terms.data)
    return Weighed(terms, np.bincount(words.rows, minlength=count), centroids)


def _matrix(tally: Tally, rows: int, columns: int) -> csr_array:
    starts = tally.rows.searchsorted(np.arange(rows + 1)).astype(np.int32)
    parts = tally.values.astype(np.float32), tally.columns.astype(np.int32), starts
    return csr_array(parts, shape=(rows, columns))
