"""Words of a query that the index has no links for, linked on the spot."""

from typing import NamedTuple

import numpy as np

from paperkin.arrays import Floats, Integers
from paperkin.encoder import Encoder
from paperkin.ranking.bridge.index.cognates import spelling_vectors
from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.ranking.bridge.index.links import ranks_within, strengths_between
from paperkin.ranking.bridge.tuning import Tuning

_REMEMBERED = 4096


class Stranger(NamedTuple):
    vector: Floats
    targets: Integers
    carried: Floats
    """The weight with which it stands for each of the target words."""
    weight: float
    """Its own weight, guessed from theirs."""


class Strangers:
    def __init__(self, dictionary: TermDictionary, encoder: Encoder, tuning: Tuning) -> None:
        self._dictionary, self._encoder, self._tuning = dictionary, encoder, tuning
        self._known: dict[tuple[str, int], Stranger] = {}
        self.rarest = float(dictionary.word_weights.max(initial=1))

    def meet(self, lemmas: list[str], lang: int) -> list[Stranger]:
        if len(self._known) > _REMEMBERED:
            self._known = {}
        known = self._known
        if fresh := [lemma for lemma in lemmas if (lemma, lang) not in known]:
            known.update(
                zip(((lemma, lang) for lemma in fresh), self._link(fresh, lang), strict=True)
            )
        return [known[lemma, lang] for lemma in lemmas]

    def _link(self, lemmas: list[str], lang: int) -> list[Stranger]:
        dictionary, tuning = self._dictionary, self._tuning
        vectors = dictionary.space.place(self._encoder.encode(lemmas), np.full(len(lemmas), lang))
        likeness = spelling_vectors(lemmas, among=dictionary.grams) @ dictionary.grams
        sources, rows, strengths = strengths_between(vectors, dictionary.vectors, likeness, tuning)
        targets = dictionary.encoded_words[rows]
        languages = dictionary.vocabulary.word_languages[targets]
        groups = np.unique(sources << 16 | languages, return_inverse=True)[1]
        peaks = np.zeros(len(groups), np.float32)
        np.maximum.at(peaks, groups, strengths)
        carried = strengths**2 * (strengths / peaks[groups]) ** (2 * tuning.rivalry)
        carried[languages == lang] *= tuning.synonym_weight
        leading = ranks_within(groups, strengths) < tuning.links_per_word
        strangers = []
        for source, vector in enumerate(vectors):
            own = leading & (sources == source)
            # The weaker its links, the likelier that it is a word which the library lacks.
            doubt = 0.1
            total = carried[own] @ dictionary.word_weights[targets[own]] + doubt * self.rarest
            weight = float(total / (carried[own].sum() + doubt))
            strangers.append(Stranger(vector, targets[own], carried[own], weight))
        return strangers
