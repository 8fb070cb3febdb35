"""A query as weights on the index's terms: what any engine needs to find and score candidates."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from paperkin.arrays import Floats, Integers, Mask, best, distinct, sums, unit
from paperkin.encoder import Encoder
from paperkin.papers import Text
from paperkin.ranking.bridge.index.centroids import centroids_of, sentence_vectors
from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.ranking.bridge.index.rows import centroid_unit
from paperkin.ranking.bridge.querying.analysis import Analysis, analyse_text
from paperkin.ranking.bridge.querying.numbering import Numbered, number_words
from paperkin.ranking.bridge.querying.oov import Guesser
from paperkin.ranking.bridge.querying.typed import TypedAnalyser
from paperkin.ranking.bridge.tuning import Tuning
from paperkin.ranking.query import Query, TextQuery, weighted_texts
from paperkin.terms.evidence import FIRST_GUESS
from paperkin.text.words import split_words

SHORT_QUERY = 24
"""With more different words, a search is a pasted text, and is weighed as a paper is."""
SAME_LANGUAGE_PREFERENCE = 8
"""Of a paper's several texts, one in the other side's language says the most."""
USUAL_WEIGHT = 0.15
"""What a word weighs in a usual abstract: where a saturated match equals a plain one."""


class Entries(NamedTuple):
    """Source `sources[i]` asks for the term in `slots[i]` with `values[i]`. Bigrams are -1."""

    sources: Integers
    slots: Integers
    values: Floats


@dataclass(frozen=True)
class Plan:
    dictionary: TermDictionary
    terms: Integers
    """Ascending. A term's place here is its slot."""
    weights: Floats
    first_stage: Floats
    """The weights, or zero for a term whose postings are not worth reading."""
    entries: Entries
    guessed: Mask
    """For each entry, whether it rests on a guess."""
    labels: list[str]
    """The query's own terms, which are the sources."""
    source_weights: Floats | None
    """Set for a short typed query, whose terms are each matched on their own."""
    typed: bool

    # The rest have a row for each language that a text may be in.
    centroids: Floats
    foreignness: Floats
    """The share of the query that has to be translated into that language."""
    preferences: Floats


class _Part(NamedTuple):
    """One text of a query."""

    lang: int
    """The language's place in the index, or 0 if the index has none such."""
    analysis: Analysis
    centroid: Floats
    shares: Floats
    """Of the query, for a result in each language."""
    gains: Floats
    """What its links into each language are multiplied by."""


class Planner:
    def __init__(self, dictionary: TermDictionary, encoder: Encoder, tuning: Tuning) -> None:
        self._dictionary, self._encoder, self._tuning = dictionary, encoder, tuning
        self._guesser = Guesser(dictionary, encoder, tuning)
        self.typed_analyser = TypedAnalyser(dictionary, self._guesser, tuning)
        self._languages = np.arange(len(dictionary.text_counts))
        self._ones = np.ones(len(self._languages))
        texts = int(dictionary.text_counts.sum())
        self._budget = math.ceil(max(tuning.least_postings, tuning.postings_per_text * texts))

    def plan(self, query: Query) -> Plan:
        if not isinstance(query, TextQuery):
            parts = [part for example in weighted_texts(query) for part in self._parts(*example)]
            return self._plan(parts, None, typed=False)
        numbered = self._number(query.text)
        if len(set(numbered.words.tolist())) > SHORT_QUERY:
            return self._plan([self._part(query.text, numbered)], None, typed=True)
        analysis = self.typed_analyser.analyse(numbered, query.terms)
        lang = self._dictionary.vocabulary.place_of(query.lang)
        # The centroid of a title says as much again as a paper's, and that of one word says little.
        terms = len(analysis.labels)
        centroid = self._centroid(query.text, lang, analysis) * (2 * terms / (terms + 4))
        part = _Part(lang, analysis, centroid, self._ones, self._ones)
        return self._plan([part], analysis.weights, typed=True)

    def _plan(self, parts: list[_Part], source_weights: Floats | None, *, typed: bool) -> Plan:
        dictionary = self._dictionary
        labels: list[str] = []
        columns = []
        for part in parts:
            columns += self._entries(part, len(labels))
            labels += part.analysis.labels
        sources, terms, values, guessed = map(np.concatenate, zip(*columns, strict=True))
        terms, slots = distinct(terms)
        weights = sums(slots, values, len(terms))
        first_stage = self._pruned(terms, weights)
        if source_weights is not None:
            # Typed words saturate, so one that only long texts have counts as if in an abstract.
            totals = dictionary.term_totals[terms] + 1e-9
            first_stage *= np.maximum(
                USUAL_WEIGHT * dictionary.document_frequencies[terms] / totals, 1
            )
        spoken = np.array([part.lang for part in parts])
        shares = np.array([part.shares for part in parts])
        is_foreign = spoken[:, None] != self._languages
        gains = np.where(is_foreign, self._tuning.centroid_gain, 1)
        centroids = (shares * gains).T @ np.array([part.centroid for part in parts])
        # In a deep library, the words' half of a centroid keeps the weight that it has without.
        weight = self._tuning.centroid_weight * (2 if dictionary.sentence_space else 1)
        return Plan(
            dictionary,
            terms,
            weights,
            first_stage,
            Entries(sources, slots, values),
            guessed,
            labels,
            source_weights,
            typed,
            centroids=(centroids * (weight / centroid_unit(centroids.shape[1]))).astype(np.float32),
            foreignness=(np.maximum(shares, 0) * is_foreign).sum(axis=0),
            preferences=np.where(is_foreign.all(axis=0), 1.0, SAME_LANGUAGE_PREFERENCE),
        )

    def _pruned(self, terms: Integers, weights: Floats) -> Floats:
        """A term sways the ranking by its weight here and in texts, and costs its postings."""
        dictionary, tuning = self._dictionary, self._tuning
        frequencies = dictionary.document_frequencies[terms]
        if len(terms) <= tuning.first_stage_terms and frequencies.sum() <= self._budget:
            return np.maximum(weights, 0)
        sway = weights * dictionary.term_totals[terms] / np.maximum(frequencies, 1)
        order = best(sway, tuning.first_stage_terms)
        affordable = max(frequencies[order].cumsum().searchsorted(self._budget), SHORT_QUERY // 2)
        chosen = order[:affordable]
        pruned = np.zeros(len(terms))
        pruned[chosen] = np.maximum(weights[chosen], 0)
        return pruned

    def _number(self, text: Text) -> Numbered:
        return number_words(self._dictionary, split_words(text.content), text.lang)

    def _parts(self, texts: tuple[Text, ...], weight: float) -> list[_Part]:
        """An example's texts share its weight."""
        parts = [self._part(text, self._number(text)) for text in texts]
        sizes = np.array([self._ones * (len(part.analysis.labels) + 1e-3) for part in parts])
        for row, part in enumerate(parts):
            sizes[row, part.lang] *= SAME_LANGUAGE_PREFERENCE
        shares = weight * sizes / sizes.sum(axis=0)
        return [part._replace(shares=own) for part, own in zip(parts, shares, strict=True)]

    def _part(self, text: Text, numbered: Numbered) -> _Part:
        """Its translation into each language is scaled to the length that it has itself."""
        dictionary, lang = self._dictionary, self._dictionary.vocabulary.place_of(text.lang)
        analysis = analyse_text(numbered, dictionary, self._guesser, self._tuning)
        gains = self._ones
        if len(self._languages) > 2 or not lang:
            sources, words, weights, _ = analysis.links
            words, slots = distinct(words)
            squares = sums(slots, analysis.weights[sources] * weights, len(words)) ** 2
            squares = sums(dictionary.vocabulary.word_languages[words], squares, len(gains))
            gains = dictionary.gains[lang] / np.sqrt(squares + self._tuning.translation_floor**2)
            gains[lang] = 1
        return _Part(lang, analysis, self._centroid(text, lang, analysis), self._ones, gains)

    def _centroid(self, text: Text, lang: int, analysis: Analysis) -> Floats:
        by_words = unit(analysis.vector)[None]
        is_deep = self._dictionary.sentence_space
        by_sentences = sentence_vectors(self._encoder, [text]) if is_deep else by_words
        centroid: Floats = centroids_of(by_words, by_sentences, np.array([lang]), self._dictionary)[
            0
        ]
        return centroid

    def _entries(
        self, part: _Part, first_source: int
    ) -> list[tuple[Integers, Integers, Floats, Mask]]:
        """Sources, terms, values and which are guesses: of the words, and then of the bigrams."""
        dictionary, analysis = self._dictionary, part.analysis
        sources, words, weights, evidence = analysis.links
        terms, bigrams = words + dictionary.offset, analysis.bigrams
        factors = part.shares * part.gains
        values = analysis.weights[sources] * weights * factors[dictionary.term_languages[terms]]
        of_bigrams = analysis.bigram_weights * part.shares[dictionary.term_languages[bigrams]]
        return [
            (sources + first_source, terms, values, evidence >= FIRST_GUESS),
            (np.full(len(bigrams), -1), bigrams, of_bigrams, np.zeros(len(bigrams), bool)),
        ]
