"""Words of a query that the index has no links for, linked on the spot."""

from typing import NamedTuple

import numpy as np

from paperkin.arrays import Floats, Integers
from paperkin.encoder import Encoder
from paperkin.ranking.bridge.cognates import spelling_vectors
from paperkin.ranking.bridge.lexicon import Lexicon
from paperkin.ranking.bridge.links import ranks_within, strengths_between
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
    def __init__(self, lexicon: Lexicon, encoder: Encoder, tuning: Tuning) -> None:
        self._lexicon, self._encoder, self._tuning = lexicon, encoder, tuning
        self._known: dict[tuple[str, int], Stranger] = {}
        self.rarest = float(lexicon.word_weights.max(initial=1))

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
        lexicon, tuning = self._lexicon, self._tuning
        vectors = lexicon.space.place(self._encoder.encode(lemmas), np.full(len(lemmas), lang))
        likeness = spelling_vectors(lemmas, among=lexicon.grams) @ lexicon.grams
        sources, rows, strengths = strengths_between(vectors, lexicon.vectors, likeness, tuning)
        targets = lexicon.encoded_words[rows]
        languages = lexicon.vocabulary.word_languages[targets]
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
            total = carried[own] @ lexicon.word_weights[targets[own]] + doubt * self.rarest
            weight = float(total / (carried[own].sum() + doubt))
            strangers.append(Stranger(vector, targets[own], carried[own], weight))
        return strangers
