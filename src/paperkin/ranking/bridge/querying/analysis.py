"""One text of a query, as its own terms and the index's words that they stand for."""

from typing import NamedTuple

import numpy as np

from paperkin.arrays import Floats, Integers, best, unit
from paperkin.ranking.bridge.index.counting import count_bigrams, count_words
from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.ranking.bridge.index.links import Links
from paperkin.ranking.bridge.index.streams import Stream
from paperkin.ranking.bridge.querying.numbering import Numbered
from paperkin.ranking.bridge.querying.oov import Guesser
from paperkin.ranking.bridge.tuning import Tuning

_MOST_TERMS = 1500
# Linking a new word takes milliseconds, which a long text with a few rare words need not spend.
_OOV_SHARE = 0.25


class Analysis(NamedTuple):
    labels: list[str]
    """Its own terms, which are the sources."""
    weights: Floats
    links: Links
    """From each source to the words that it stands for."""
    bigrams: Integers
    bigram_weights: Floats
    vector: Floats
    """The weighted sum of its words' vectors."""


def analyse_text(
    numbered: Numbered, dictionary: TermDictionary, guesser: Guesser, tuning: Tuning
) -> Analysis:
    """Weighed as the library's own texts are."""
    stream, spellings = _single(numbered.words), dictionary.vocabulary.spellings
    _, terms, frequencies = count_words(stream, _single(numbered.compounds.terms))
    idfs = np.full(len(terms), guesser.highest_idf)
    is_listed = terms < len(dictionary.word_weights)
    idfs[is_listed] = dictionary.word_weights[terms[is_listed]]
    if len(terms) > _MOST_TERMS:
        kept = np.sort(best(frequencies * idfs, _MOST_TERMS))
        terms, frequencies, idfs = terms[kept], frequencies[kept], idfs[kept]
    known, listed = terms.searchsorted([len(spellings), len(dictionary.word_weights)]).tolist()
    labels = list(map(spellings.__getitem__, terms[:known].tolist()))
    links = dictionary.links(terms[:listed])
    rows = dictionary.vector_rows.take(terms[:known])
    encoded = (rows >= 0).nonzero()[0]
    vectors = dictionary.vectors.take(rows[encoded], 0)
    if known < len(terms):
        labels += map(numbered.as_shown().__getitem__, terms[known:].tolist())
    if len(numbered.lemmas) > _OOV_SHARE * len(terms):
        absent = {s: w for s, t in enumerate(terms.tolist()) if (w := numbered.lemmas.get(t))}
        parts = [links]
        guesses = guesser.guesses([*absent.values()], numbered.lang)
        encoded = np.append(encoded, np.fromiter(absent, np.intp))
        vectors = np.vstack([vectors, *(guess.vector for guess in guesses)])
        for source, guess in zip(absent, guesses, strict=True):
            if source >= listed:
                idfs[source] = guess.idf
                parts.append(guess.links._replace(first=np.full(len(guess.links.first), source)))
        links = Links.chain(*parts)
    weights = unit(frequencies * idfs)
    bigrams = dictionary.weigh_bigrams(count_bigrams(stream, dictionary.bigrams), 1, tuning)
    vector = weights[encoded].astype(np.float32) @ vectors
    return Analysis(labels, weights, links, *bigrams[1:], vector)


def _single(items: Integers) -> Stream:
    return Stream(items, np.array([0, len(items)]))
