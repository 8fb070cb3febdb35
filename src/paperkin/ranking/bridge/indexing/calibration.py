"""One scale for scores within a language and across two."""

import numpy as np
from scipy.sparse import csr_array

from paperkin.arrays import Floats, Integers
from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.ranking.bridge.index.rows import WEIGHT_UNIT, Rows
from paperkin.ranking.bridge.index.space import PRIOR_TEXTS
from paperkin.ranking.bridge.tuning import Tuning

_SAMPLE = 2400


def measure_gains(rows: Rows, dictionary: TermDictionary, tuning: Tuning) -> Floats:
    """For each two languages, the factor that spreads scores across them as wide as those within.

    It is taken only by half, because languages may really be written about different things.
    """
    count = len(dictionary.text_counts)
    gains = np.ones((count, count), np.float32)
    measurable = np.flatnonzero(dictionary.text_counts > 2).tolist()
    if len(measurable) > 1:
        size = _SAMPLE // len(measurable)
        samples = {lang: _Sample(rows, lang, size, dictionary, tuning) for lang in measurable}
        within = {lang: sample.deviation(sample) for lang, sample in samples.items()}
        for first, second in ((a, b) for a in measurable for b in measurable if a != b):
            ratio = (within[first] * within[second]) ** 0.5 / samples[first].deviation(
                samples[second]
            )
            fewest = dictionary.text_counts[[first, second]].min()
            trust = fewest / (fewest + PRIOR_TEXTS) / 2
            gains[first, second] = np.clip(ratio, 0.8, 2.5) ** trust
    return gains


class _Sample:
    def __init__(
        self, rows: Rows, lang: int, size: int, dictionary: TermDictionary, tuning: Tuning
    ) -> None:
        members = np.flatnonzero(rows.languages == lang)
        rows = rows.take(members[:: -(-len(members) // size)])
        self._tuning = tuning
        self.numbers: Integers = rows.numbers
        self.is_own = (dictionary.term_languages == lang).astype(np.float32)
        weights = rows.weights * self.is_own[rows.terms] / WEIGHT_UNIT
        terms = csr_array((weights, rows.terms, rows.starts), (len(rows), dictionary.term_count))
        self._bigrams, self.words = terms[:, : dictionary.offset], terms[:, dictionary.offset :]
        self.is_own = self.is_own[dictionary.offset :]
        self._translated = self.words @ dictionary.translations

    def deviation(self, targets: "_Sample") -> float:
        """The usual standard deviation of one text's scores over the targets."""
        scores = (self._translated @ targets.words.T).toarray()
        if targets is self:
            scores += (self._bigrams @ self._bigrams.T).toarray()
        else:
            squares = self._translated.power(2) @ targets.is_own
            scores /= np.sqrt(squares + self._tuning.translation_floor**2)[:, None]
        scores -= scores.mean(axis=1, keepdims=True)
        # Copies and translations say nothing of the usual deviation.
        usual = scores[(self.numbers[:, None] != targets.numbers) & (scores < 0.5)]
        return float(np.sqrt((np.square(usual).sum() + 1e-6) / (len(usual) + 1)))
