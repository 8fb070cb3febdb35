"""Guesses, made on the spot, for a query's words that the index has no links for."""

from typing import NamedTuple

import numpy as np

from paperkin.arrays import Floats, blocks, look_up
from paperkin.encoder import Encoder
from paperkin.ranking.bridge.index.cognates import spelling_vectors
from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.ranking.bridge.index.links import Links, alike_pairs, close_pairs
from paperkin.ranking.bridge.index.vocabulary import NAME
from paperkin.ranking.bridge.tuning import Tuning
from paperkin.terms.keys import pair_keys, word_keys
from paperkin.terms.real_words import WIDELY_READ, is_real_word
from paperkin.text.language_codes import script_of

_REMEMBERED = 4096
# Each takes a cosine with every encoded word, and a pasted text may bring over a thousand.
_WORDS_AT_ONCE = 128
# The tokenizer cuts a real word into pieces of this many letters or more, and random letters finer.
_LETTERS_IN_A_PIECE = 3


class Guess(NamedTuple):
    vector: Floats
    links: Links
    idf: float
    """Its own weight, guessed from theirs."""


class Guesser:
    def __init__(self, dictionary: TermDictionary, encoder: Encoder, tuning: Tuning) -> None:
        self._dictionary, self._encoder, self._tuning = dictionary, encoder, tuning
        self._known: dict[tuple[str, str], Guess] = {}
        self.highest_idf = float(dictionary.word_weights.max(initial=1))
        nowhere = np.zeros(dictionary.vectors.shape[1], np.float32)
        self._nothing = Guess(nowhere, dictionary.links(np.empty(0, np.intp)), self.highest_idf)

    def guesses(self, lemmas: list[str], lang: str) -> list[Guess]:
        if len(self._known) > _REMEMBERED:
            self._known = {}
        known = self._known
        words = [lemma for lemma in lemmas if not any(map(str.isdigit, lemma))]
        if fresh := [word for word in words if (word, lang) not in known]:
            known.update(zip(((w, lang) for w in fresh), self._guess(fresh, lang), strict=True))
        return [known.get((lemma, lang), self._nothing) for lemma in lemmas]

    def _guess(self, lemmas: list[str], lang: str) -> list[Guess]:
        dictionary, tuning, vocabulary = self._dictionary, self._tuning, self._dictionary.vocabulary
        place = vocabulary.place_of(lang)
        vectors = dictionary.space.place(self._encoder.encode(lemmas), np.full(len(lemmas), place))
        vectors[[not is_word for is_word in self._are_words(lemmas, lang)]] = 0
        close = Links.chain(*(self._close(vectors, b) for b in blocks(len(lemmas), _WORDS_AT_ONCE)))
        is_name = vocabulary.kinds[close.second] == NAME
        close = close.where(~is_name | (close.strengths > tuning.sure_strength))
        likeness = spelling_vectors(lemmas, among=dictionary.grams) @ dictionary.grams
        alike = alike_pairs(likeness, tuning)
        # Numbered past the vocabulary, since a link from a word to itself is dropped.
        parts = (links._replace(first=links.first + len(vocabulary)) for links in (close, alike))
        links = Links.join(*parts, directed=True)
        links = links._replace(first=links.first - len(vocabulary))
        pairs = pair_keys(word_keys(lemmas, lang)[links.first], vocabulary.keys[links.second])
        links = links.where(~look_up(dictionary.blocked_pairs, pairs)[1])
        links = links.where(links.ranks(vocabulary.word_languages) < tuning.links_per_word)

        peaks = links.peaks(vocabulary.word_languages)
        weights = np.minimum(links.strengths**2 * (links.strengths / peaks) ** 2, tuning.trust)
        links = links._replace(strengths=weights)
        return [
            self._own(vector, links.where(links.first == n)) for n, vector in enumerate(vectors)
        ]

    def _close(self, vectors: Floats, block: slice) -> Links:
        close = close_pairs(vectors[block], self._dictionary.vectors, self._tuning)
        words = self._dictionary.encoded_words[close.second]
        return close._replace(first=close.first + block.start, second=words)

    def _own(self, vector: Floats, links: Links) -> Guess:
        # The weaker its links, the likelier that it is a word which the library lacks.
        weights = np.append(links.strengths, 0.1)
        idfs = np.append(self._dictionary.word_weights[links.second], self.highest_idf)
        return Guess(vector, links, float(weights @ idfs / weights.sum()))

    def _are_words(self, lemmas: list[str], lang: str) -> list[bool]:
        """The encoder has a vector for any letters at all."""
        return [
            script_of(lemma) not in ("en", "ru")
            or (len(tokens) - 2) * _LETTERS_IN_A_PIECE < len(lemma) + _LETTERS_IN_A_PIECE
            or is_real_word(lemma, (lang, *WIDELY_READ))
            for lemma, tokens in zip(lemmas, self._encoder.tokens(lemmas), strict=True)
        ]
