"""A text's centroid: the sum of its words' vectors and, if deep, of its sentences'."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from paperkin.arrays import Floats, Integers, unit
from paperkin.encoder import Encoder
from paperkin.papers import Text
from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.store.index_files import Index
from paperkin.text.sentences import sentences

_SENTENCES = 20


def sentence_vectors(encoder: Encoder, texts: Sequence[Text]) -> Floats:
    """For each text, the mean of its first sentences' vectors."""
    groups = (islice(sentences(text), _SENTENCES) for text in texts)
    return encoder.encode_groups(
        [[line.lower() if line.isupper() else line for line in group] for group in groups]
    )


def centroids_of(
    by_words: Floats,
    by_sentences: Floats,
    languages: Integers,
    dictionary: TermDictionary,
) -> Floats:
    """Subtract each language's mean, which says how a paper is written, not what it is about."""
    has_words = by_words.any(axis=1, keepdims=True)
    centred = unit(by_words - dictionary.centroid_means[languages] * has_words)
    if not (space := dictionary.sentence_space):
        return centred
    return np.hstack([centred, space.place(by_sentences, languages)]) * np.float32(0.5**0.5)


def indexed_centroids(index: Index) -> tuple[Integers, Floats]:
    """The numbers of an index's papers, and a unit vector of each one's topic."""
    numbers, starts = np.unique(index.arrays["row_numbers"], return_index=True)
    weighted = index.arrays["row_centroids"] * index.arrays["row_sizes"][:, None].astype(np.float32)
    return numbers, unit(np.add.reduceat(weighted, starts) if len(starts) else weighted)
