"""One text of a query, as words and the index's terms that they stand for."""

from itertools import repeat
from typing import NamedTuple

import numpy as np

from paperkin.arrays import Floats, Integers, best, spans, unit
from paperkin.encoder import Encoder
from paperkin.papers import Text
from paperkin.ranking.bridge.index.centroids import centroids_of, sentence_vectors
from paperkin.ranking.bridge.index.counting import count_phrases, count_words
from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.ranking.bridge.index.streams import Stream, words_of
from paperkin.ranking.bridge.index.vocabulary import AUTHORS, IGNORED, lemmas_of
from paperkin.ranking.bridge.querying.oov import Strangers
from paperkin.ranking.bridge.tuning import Tuning
from paperkin.text.function_words import FUNCTION_WORDS
from paperkin.text.spelling import name_keys
from paperkin.text.words import content_words

SHORT_QUERY = 24
_MOST_WORDS = 1500
# Linking a new word takes milliseconds, which a long text with a few rare words need not spend.
_STRANGE_SHARE = 0.25


class Carried(NamedTuple):
    """Source word `sources[i]` stands for the index's word `words[i]` with `weights[i]`."""

    sources: Integers
    words: Integers
    weights: Floats


class Reading(NamedTuple):
    lang: int
    """The language's place in the index, or 0 if the index has none such."""
    is_short: bool
    """A few typed words, rather than a text."""
    lemmas: list[str]
    """The source words."""
    weights: Floats
    carried: Carried
    phrases: Integers
    phrase_weights: Floats
    centroid: Floats


class TextReader:
    def __init__(self, dictionary: TermDictionary, encoder: Encoder, tuning: Tuning) -> None:
        self._dictionary, self._encoder, self._tuning = dictionary, encoder, tuning
        self._vocabulary = dictionary.vocabulary
        self._places = {lang: place for place, lang in enumerate(dictionary.vocabulary.languages)}
        self._strangers = Strangers(dictionary, encoder, tuning)

    def read(self, text: Text, *, typed: bool) -> Reading:
        dictionary, lang = self._dictionary, self._places.get(text.lang, 0)
        forms = words_of(text)
        stream, unknown = self._number(forms, text.lang)
        _, words, frequencies = count_words(stream, self._tuning)
        size = len(self._vocabulary)
        known = words[: len(words) - len(unknown)]
        own_weights = np.full(len(words), self._strangers.rarest)
        own_weights[: len(known)] = dictionary.word_weights[known]
        if len(words) > _MOST_WORDS:
            kept = np.sort(best(frequencies * own_weights, _MOST_WORDS))
            words, frequencies, own_weights = words[kept], frequencies[kept], own_weights[kept]
            known, unknown = words[words < size], [unknown[w - size] for w in words[words >= size]]
        lemmas = [*map(self._vocabulary.lemmas.__getitem__, known.tolist()), *unknown]

        places, counts = spans(dictionary.link_starts, known)
        sources = np.repeat(np.arange(len(known)), counts)
        parts = [Carried(sources, dictionary.link_targets[places], dictionary.link_weights[places])]
        rows = np.full(len(words), -1)
        rows[: len(known)] = dictionary.vector_rows[known]
        vectors = np.zeros((len(words), dictionary.vectors.shape[1]), np.float32)
        vectors[rows >= 0] = dictionary.vectors[rows[rows >= 0]]
        is_short = typed and len(words) <= SHORT_QUERY
        names = self._names(forms, stream, words, lemmas) if is_short else None
        if names:
            parts.append(names)
        strange = [
            source for source in np.flatnonzero(rows < 0).tolist() if not lemmas[source].isdigit()
        ]
        if names:
            named = set(names.sources[names.weights > 0.5].tolist())
            strange = [source for source in strange if source not in named]
        if strange and (is_short or len(strange) > _STRANGE_SHARE * len(words)):
            met = self._strangers.meet([lemmas[source] for source in strange], lang)
            for source, stranger in zip(strange, met, strict=True):
                vectors[source] = stranger.vector
                if source >= len(known):
                    own_weights[source] = stranger.weight
                parts.append(Carried(np.full(len(stranger.targets), source), *stranger[1:3]))

        weights = unit(frequencies * own_weights)
        phrases = dictionary.weigh_phrases(
            count_phrases(stream, dictionary.phrases), 1, self._tuning
        )
        by_words = unit(weights.astype(np.float32) @ vectors)[None]
        by_sentences = (
            sentence_vectors(self._encoder, [text]) if dictionary.sentence_space else by_words
        )
        centroid = centroids_of(by_words, by_sentences, np.array([lang]), dictionary, self._tuning)[
            0
        ]
        carried = Carried(*map(np.concatenate, zip(*parts, strict=True))) if parts[1:] else parts[0]
        return Reading(lang, is_short, lemmas, weights, carried, *phrases[1:], centroid)

    def _number(self, forms: list[str], lang: str) -> tuple[Stream, list[str]]:
        """The forms as word numbers, and the lemmas of those numbered past the vocabulary's end."""
        known = self._vocabulary.forms.get(lang, {})
        unknown: dict[str, int] = {}
        missing = set(forms).difference(known, FUNCTION_WORDS.get(lang, ()))
        if missing and (fresh := content_words(sorted(missing), lang)):
            lemmas = lemmas_of(fresh, lang, known)
            known = {form: known[form] for form in forms if form in known}
            for form, lemma in zip(fresh, lemmas, strict=True):
                word = self._find(form, lemma, lang)
                if word is None:
                    word = unknown.setdefault(lemma, len(self._vocabulary) + len(unknown))
                known[form] = word
        items = np.fromiter(map(known.get, forms, repeat(IGNORED)), np.int64, len(forms))
        return Stream(items, np.array([0, len(forms)])), list(unknown)

    def _find(self, form: str, lemma: str, lang: str) -> int | None:
        """By its lemma, or else as it is in another language: a name, or a query's mixed words."""
        tables = self._vocabulary.forms
        if lemma in tables.get(lang, ()):
            return tables[lang][lemma]
        found = [table[form] for key, table in tables.items() if key != AUTHORS and form in table]
        spreads = self._dictionary.document_frequencies[self._dictionary.offset :]
        return max(found, key=spreads.__getitem__, default=None)

    def _names(
        self, forms: list[str], stream: Stream, words: Integers, lemmas: list[str]
    ) -> Carried | None:
        """Words that are authors' names, each by as much as it is a name rather than a word."""
        authors = self._vocabulary.forms[AUTHORS]
        spreads = self._dictionary.document_frequencies[self._dictionary.offset :]
        found = {}
        for form, word in zip(forms, stream.items.tolist(), strict=True):
            if word == IGNORED:
                continue
            source = int(words.searchsorted(word))
            as_word = spreads[word] if word < len(spreads) else 0
            # The lemma undoes a name's case ending, but also turns Хохлова into Хохлов.
            keys = name_keys(form) + name_keys(lemmas[source])
            for name in [authors[key] for key in keys if key in authors][:1]:
                found[source, name] = spreads[name] / (spreads[name] + as_word)
        if not found:
            return None
        sources, names = np.array(list(found)).T
        return Carried(sources, names, np.array(list(found.values())))
