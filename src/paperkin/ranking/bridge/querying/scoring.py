"""The exact scores of a query's candidates, whichever engine found them."""

from typing import NamedTuple

import numpy as np

from paperkin.arrays import Floats, Integers, best, sums
from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.ranking.bridge.index.rows import WEIGHT_UNIT, Rows
from paperkin.ranking.bridge.querying.feedback import feedback_scores
from paperkin.ranking.bridge.querying.plan import USUAL_WEIGHT, Plan
from paperkin.ranking.bridge.tuning import Tuning

# Scores are compared rounded, so that equal papers tie whatever order their sums were taken in.
_DIGITS = 7
# As in BM25+ (Lv and Zhai, 2011): a word in a book counts, however long the book is.
_LEAST_MATCH = USUAL_WEIGHT / 5


class Overlap(NamedTuple):
    """Row `rows[i]` has the plan's term in `slots[i]`, with `weights[i]`."""

    rows: Integers
    slots: Integers
    weights: Floats

    def scores(self, by_slot: Floats, count: int) -> Floats:
        """For each of `count` rows, its dot product with those weights."""
        return sums(self.rows, by_slot.take(self.slots) * self.weights, count)


def score_window(
    plan: Plan, rows: Rows, overlap: Overlap, dictionary: TermDictionary, tuning: Tuning
) -> Floats:
    """The full score of each paper that has those rows, from 0 to 1."""
    scores = np.einsum(
        "ij,ij->i", rows.centroids.astype(np.float32), plan.centroids.take(rows.languages, 0)
    )
    if plan.source_weights is None:
        cosines = overlap.scores(plan.weights, len(rows))
        scores = scores + cosines - dictionary.mean_scores(plan.terms, plan.weights)[rows.languages]
        closeness = np.maximum(cosines - tuning.twin_from, 0)
        scores *= 1 + tuning.twin_gain * closeness * plan.foreignness[rows.languages]
    else:
        scores = scores + _typed_scores(plan, plan.source_weights, overlap, len(rows))

    papers, shares, leads = _papers(rows, plan)
    scores = sums(papers, shares * scores, len(leads))
    if not plan.typed:
        voters = best(scores.round(_DIGITS), tuning.feedback_papers)
        again = feedback_scores(rows, leads[voters], scores[voters], dictionary, tuning)
        scores += tuning.feedback_weight * sums(papers, shares * again, len(leads))
        scores /= 1 + tuning.feedback_weight
    return _bounded(scores.round(_DIGITS))


def overlap_of(plan: Plan, rows: Rows) -> Overlap:
    slot_of = np.zeros(plan.terms[-1] + 2, np.int32 if len(plan.terms) > 0x7FFE else np.int16)
    slot_of[plan.terms] = np.arange(1, len(plan.terms) + 1)
    slots = slot_of.take(rows.terms, mode="clip")
    places = slots.astype(bool).nonzero()[0]
    bounds = places.searchsorted(rows.starts)
    owners = np.arange(len(rows)).repeat(bounds[1:] - bounds[:-1])
    slots = np.subtract(slots.take(places), 1, dtype=np.intp)
    return Overlap(owners, slots, rows.weights.take(places) / WEIGHT_UNIT)


def _typed_scores(plan: Plan, source_weights: Floats, overlap: Overlap, count: int) -> Floats:
    """Each source's best matches count the most, and saturate: more terms beat one repeated."""
    sources, slots, values = plan.entries
    present, squares = overlap.weights + _LEAST_MATCH, np.zeros((count, len(plan.terms)))
    squares[overlap.rows, overlap.slots] = present * present
    asked = np.zeros((len(plan.terms), len(source_weights) + 1))
    np.maximum.at(asked, (slots, sources), values)
    links = asked[:, :-1] / (source_weights * USUAL_WEIGHT)
    matches = np.sqrt(np.sqrt(squares @ (links * links)))
    by_bigrams = sums(overlap.rows, present * asked[overlap.slots, -1], count)
    scores: Floats = matches @ (source_weights * USUAL_WEIGHT) + by_bigrams
    return scores


def _papers(rows: Rows, plan: Plan) -> tuple[Integers, Floats, Integers]:
    """Each row's paper and its share of that paper's score, and each paper's weightiest row.

    Shares add up to one, so that a second text is no second chance.
    """
    is_first = np.ones(len(rows), bool)
    is_first[1:] = rows.numbers[1:] != rows.numbers[:-1]
    if is_first.all():
        return np.arange(len(rows)), np.ones(len(rows)), np.arange(len(rows))
    papers = is_first.cumsum() - 1
    sizes = (rows.sizes + 1e-3) * plan.preferences[rows.languages]
    shares = sizes / np.bincount(papers, sizes)[papers]
    return papers, shares, np.lexsort((-shares, papers))[is_first]


def _bounded(scores: Floats) -> Floats:
    """The same order within 0 to 1: about 0 for an average paper, and about 1 for a copy."""
    softness = 0.01
    bounded: Floats = np.tanh(2 * softness * np.logaddexp(0, scores / softness))
    return bounded
