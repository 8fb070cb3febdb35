"""Pseudo-relevance feedback (Rocchio, 1971): the best papers' words ask again, in every language.

A stray match has no company among them, and a paper on the topic in other words has.
"""

import numpy as np

from paperkin.arrays import Floats, Integers, best, distinct, spans, sums
from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.ranking.bridge.index.rows import WEIGHT_UNIT, Rows
from paperkin.ranking.bridge.tuning import Tuning

# A copy of the query says nothing new, and must not outvote the rest.
_MOST_SCORE = 0.5
# Votes that nobody casts: the best of a poor lot must not vote itself a high score.
_DOUBT = 0.03


def feedback_scores(
    rows: Rows, voters: Integers, scores: Floats, dictionary: TermDictionary, tuning: Tuning
) -> Floats:
    """Each row's score against the `voters` among them, which vote by their `scores`."""
    votes = np.minimum(np.maximum(scores, 1e-3), _MOST_SCORE) ** 2
    votes /= votes.sum() + _DOUBT
    words, values = _translate(*_best_words(rows, voters, votes, dictionary, tuning), dictionary)

    # All bigrams are clipped to the first place, which holds zero.
    asked = np.zeros(1 + len(dictionary.vocabulary), np.float32)
    np.add.at(asked, words + 1, (values / WEIGHT_UNIT).astype(np.float32))
    products = asked.take(rows.terms - (dictionary.offset - 1), mode="clip") * rows.weights
    filled = (rows.starts[1:] > rows.starts[:-1]).nonzero()[0]
    by_terms = np.zeros(len(rows))
    by_terms[filled] = np.add.reduceat(products, rows.starts[filled])

    mean_scores = dictionary.mean_scores(words + dictionary.offset, values)
    centred: Floats = by_terms - mean_scores[rows.languages]
    return centred


def _best_words(
    rows: Rows, voters: Integers, votes: Floats, dictionary: TermDictionary, tuning: Tuning
) -> tuple[Integers, Floats]:
    places, sizes = spans(rows.starts, voters)
    terms = rows.terms[places]
    # Authors are language 0, and are never a sign of a topic.
    kept = (terms >= dictionary.offset) & (dictionary.term_languages.take(terms) > 0)
    words, slots = distinct(terms[kept] - dictionary.offset)
    voted = (votes / WEIGHT_UNIT).repeat(sizes) * rows.weights[places]
    values = sums(slots, voted[kept], len(words))
    chosen = best(values, tuning.feedback_words)
    return words[chosen], values[chosen]


def _translate(
    words: Integers, values: Floats, dictionary: TermDictionary
) -> tuple[Integers, Floats]:
    places, sizes = spans(dictionary.link_starts, words)
    targets, languages = dictionary.link_targets[places], dictionary.vocabulary.word_languages
    gains = dictionary.gains[languages.take(words).repeat(sizes), languages.take(targets)]
    return targets, values.repeat(sizes) * dictionary.link_weights[places] * gains
