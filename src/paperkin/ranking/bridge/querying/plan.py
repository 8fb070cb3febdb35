"""A query as weights on the index's terms: what any engine needs to find and score candidates."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from paperkin.arrays import Floats, Integers, best, sums
from paperkin.encoder import Encoder
from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.ranking.bridge.index.rows import centroid_unit
from paperkin.ranking.bridge.querying.analysis import SHORT_QUERY, Reading, TextReader
from paperkin.ranking.bridge.tuning import Tuning
from paperkin.ranking.query import Query, TextQuery, weighted_texts

# Of a paper's several texts, one in the other side's language says the most.
SAME_LANGUAGE_PREFERENCE = 8
# What a word weighs in a usual abstract: where a saturated match equals a plain one.
USUAL_WEIGHT = 0.15


class Entries(NamedTuple):
    """Source `sources[i]` asks for the term in `slots[i]` with `values[i]`. Phrases are -1."""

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
    labels: list[str]
    """The query's own terms, which are the sources."""
    source_weights: Floats | None
    """Set for a short typed query, whose words are each matched on their own."""
    typed: bool

    # The rest have a row for each language that a text may be in.
    offsets: Floats
    """The term score of an average text."""
    centroids: Floats
    foreignness: Floats
    """The share of the query that has to be carried into that language."""
    preferences: Floats
    hub_weights: Floats
    """What each of a row's hubnesses takes from its score."""


class Planner:
    def __init__(self, dictionary: TermDictionary, encoder: Encoder, tuning: Tuning) -> None:
        self._dictionary, self._tuning = dictionary, tuning
        self._reader = TextReader(dictionary, encoder, tuning)
        self._languages = np.arange(len(dictionary.text_counts))

    def plan(self, query: Query) -> Plan:
        dictionary, tuning = self._dictionary, self._tuning
        readings, shares = self._read(query)
        lemmas: list[str] = []
        parts = []
        for reading, share in zip(readings, shares, strict=True):
            parts += self._entries(reading, share, len(lemmas))
            lemmas += reading.lemmas
        sources, terms, values = map(np.concatenate, zip(*parts, strict=True))
        terms, slots = np.unique(terms, return_inverse=True)
        weights = sums(slots, values, len(terms))
        entries = Entries(sources, slots, values)

        is_short = readings[0].is_short
        source_weights = np.append(readings[0].weights, 1) if is_short else None
        effective = weights
        if source_weights is not None:
            own = source_weights[sources]
            effective = sums(slots, own * (values / own) ** tuning.saturation, len(terms))

        spoken = np.array([reading.lang for reading in readings])
        is_foreign = spoken[:, None] != self._languages
        centroids = (shares * dictionary.lifts[spoken]).T @ np.array([r.centroid for r in readings])
        weight = tuning.typed_centroid_weight if is_short else tuning.centroid_weight
        if dictionary.sentence_space:
            weight /= 1 - tuning.sentence_share
        return Plan(
            *(dictionary, terms, weights, self._pruned(terms, weights), entries, lemmas),
            *(source_weights, isinstance(query, TextQuery)),
            offsets=dictionary.mean_scores(terms, effective),
            centroids=(centroids * (weight / centroid_unit(centroids.shape[1]))).astype(np.float32),
            foreignness=(np.maximum(shares, 0) * is_foreign).sum(axis=0),
            hub_weights=tuning.hub_penalty * shares.T @ ~is_foreign,
            preferences=np.where(is_foreign.all(axis=0), 1.0, SAME_LANGUAGE_PREFERENCE),
        )

    def _pruned(self, terms: Integers, weights: Floats) -> Floats:
        """A term sways the ranking by its weight here and in texts, and costs its postings."""
        dictionary, tuning = self._dictionary, self._tuning
        spreads = dictionary.document_frequencies[terms]
        sway = weights * dictionary.term_totals[terms] / np.maximum(spreads, 1)
        order = best(sway, len(sway))
        budget = max(tuning.least_postings, tuning.postings_per_text * dictionary.text_counts.sum())
        affordable = max(spreads[order].cumsum().searchsorted(budget), SHORT_QUERY // 2)
        chosen = order[: min(affordable, tuning.probe_terms)]
        pruned = np.zeros(len(terms))
        pruned[chosen] = np.maximum(weights[chosen], 0)
        return pruned

    def _read(self, query: Query) -> tuple[list[Reading], Floats]:
        """Each text of each example, and its share of the query for each language of a result."""
        readings, shares = [], []
        for texts, weight in weighted_texts(query):
            own = [self._reader.read(text, typed=isinstance(query, TextQuery)) for text in texts]
            sizes = np.array(
                [[len(reading.lemmas) + 1e-3] * len(self._languages) for reading in own]
            )
            for row, reading in enumerate(own):
                sizes[row, reading.lang] *= SAME_LANGUAGE_PREFERENCE
            readings += own
            shares.append(weight * sizes / sizes.sum(axis=0))
        return readings, np.concatenate(shares)

    def _entries(self, reading: Reading, share: Floats, first_source: int) -> list[Entries]:
        """Entries that hold terms where the plan's hold slots."""
        dictionary, (sources, words, carried) = self._dictionary, reading.carried
        values = reading.weights[sources] * carried
        languages = dictionary.vocabulary.word_languages
        factors = share.copy()
        if len(self._languages) > 2 or not reading.lang:
            distinct, slots = np.unique(words, return_inverse=True)
            squares = sums(slots, values, len(distinct)) ** 2
            squares = sums(languages[distinct], squares, len(self._languages))
            scales = dictionary.lifts[reading.lang] / np.sqrt(squares + self._tuning.carry_floor**2)
            scales *= self._tuning.typed_lift if reading.is_short else 1
            scales[[0, reading.lang]] = 1
            factors *= scales
        phrase_values = reading.phrase_weights * share[reading.lang]
        return [
            Entries(
                sources + first_source,
                words + dictionary.offset,
                values * factors[languages[words]],
            ),
            Entries(np.full(len(phrase_values), -1), reading.phrases, phrase_values),
        ]
