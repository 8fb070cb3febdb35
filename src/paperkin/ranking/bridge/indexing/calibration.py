"""One scale for scores within a language and across two."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from paperkin.arrays import Floats, Integers, blocks, sums
from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.ranking.bridge.index.rows import WEIGHT_UNIT, Rows, centroid_unit
from paperkin.ranking.bridge.tuning import Tuning

_TERMS_AT_ONCE = 1 << 16
_SAMPLE = 2400
# A spread measured over this many texts is trusted by half.
_HALF_TRUST = 20


def measure_lifts(rows: Rows, dictionary: TermDictionary, tuning: Tuning) -> Floats:
    """For each two languages, the factor that spreads scores across them as wide as those within.

    It is taken only in part, because languages may really be written about different things.
    """
    count = len(dictionary.text_counts)
    lifts = np.full((count, count), tuning.usual_lift, np.float32)
    measurable = np.flatnonzero(dictionary.text_counts > 2).tolist()
    if len(measurable) > 1:
        size = _SAMPLE // len(measurable)
        samples = {lang: _Sample(rows, lang, size, dictionary, tuning) for lang in measurable}
        within = {lang: sample.spread(sample) for lang, sample in samples.items()}
        for first, second in ((a, b) for a in measurable for b in measurable if a != b):
            ratio = (within[first] * within[second]) ** 0.5 / samples[first].spread(samples[second])
            fewest = dictionary.text_counts[[first, second]].min()
            trust = tuning.measured_lift * fewest / (fewest + _HALF_TRUST)
            lifts[first, second] *= (np.clip(ratio, 0.8, 2.5) / tuning.usual_lift) ** trust
    np.fill_diagonal(lifts[1:, 1:], 1)
    return lifts


def measure_hubness(
    postings: csr_array, languages: Integers, dictionary: TermDictionary
) -> NDArray[np.float16]:
    """Each row's score against each language's mean text, less what is usual for its own language.

    A survey, or a text of nothing but stock words, is somewhat like everything.
    """
    count, of_terms = len(dictionary.text_counts), dictionary.term_languages
    means = np.zeros((dictionary.term_count, count), np.float32)
    usual = np.zeros((count, count))
    for lang in range(1, count):
        mean = dictionary.term_totals * (of_terms == lang) / dictionary.populations[lang]
        mean[dictionary.offset :] = mean[dictionary.offset :] @ dictionary.carrying
        means[:, lang] = mean * dictionary.lifts[lang, of_terms]
        usual[:, lang] = sums(of_terms, means[:, lang] * dictionary.term_totals, count)
    scores = np.zeros((len(languages), count), np.float32)
    for block in blocks(dictionary.term_count, _TERMS_AT_ONCE):
        scores += postings[block].T @ means[block]
    usual /= np.maximum(dictionary.text_counts, 1)[:, None]
    hubness: NDArray[np.float16] = (scores / WEIGHT_UNIT - usual[languages]).astype(np.float16)
    return hubness


class _Sample:
    def __init__(
        self, rows: Rows, lang: int, size: int, dictionary: TermDictionary, tuning: Tuning
    ) -> None:
        members = np.flatnonzero(rows.languages == lang)
        rows = rows.take(members[:: -(-len(members) // size)])
        self._tuning = tuning
        self.numbers: Integers = rows.numbers
        self.centroids = rows.centroids.astype(np.float32) / centroid_unit(rows.centroids.shape[1])
        self.is_own = (dictionary.term_languages == lang).astype(np.float32)
        weights = rows.weights * self.is_own[rows.terms] / WEIGHT_UNIT
        terms = csr_array((weights, rows.terms, rows.starts), (len(rows), dictionary.term_count))
        self._phrases, self.words = terms[:, : dictionary.offset], terms[:, dictionary.offset :]
        self.is_own = self.is_own[dictionary.offset :]
        self._carried = self.words @ dictionary.carrying

    def spread(self, targets: "_Sample") -> float:
        """The usual standard deviation of one text's scores over the targets."""
        scores = (self._carried @ targets.words.T).toarray()
        if targets is self:
            scores += (self._phrases @ self._phrases.T).toarray()
        else:
            squares = self._carried.power(2) @ targets.is_own
            scores /= np.sqrt(squares + self._tuning.carry_floor**2)[:, None]
        scores += self._tuning.centroid_weight * (self.centroids @ targets.centroids.T)
        scores -= scores.mean(axis=1, keepdims=True)
        # Copies and translations say nothing of the usual spread.
        usual = scores[(self.numbers[:, None] != targets.numbers) & (scores < 0.5)]
        return float(np.sqrt((np.square(usual).sum() + 1e-6) / (len(usual) + 1)))
