"""A query as weights on the index's terms: what any engine needs to find and score candidates."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from paperkin.arrays import Floats, Integers, best, sums
from paperkin.encoder import Encoder
from paperkin.ranking.bridge.lexicon import Lexicon
from paperkin.ranking.bridge.reading import SHORT_QUERY, Reading, TextReader
from paperkin.ranking.bridge.rows import topic_unit
from paperkin.ranking.bridge.tuning import Tuning
from paperkin.ranking.choosing import weighted_examples
from paperkin.ranking.method import Query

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
    terms: Integers
    """Ascending. A term's place here is its slot."""
    weights: Floats
    entries: Entries
    lemmas: list[str]
    """The source words, to explain hits by."""
    source_weights: Floats | None
    """Set for a short typed query, whose words are each matched on their own."""
    typed: bool

    # The rest have a row for each language that a text may be in.
    offsets: Floats
    """The term score of an average text."""
    topics: Floats
    foreignness: Floats
    """The share of the query that has to be carried into that language."""
    preferences: Floats
    hub_weights: Floats
    """What each of a row's hubnesses takes from its score."""


class Planner:
    def __init__(self, lexicon: Lexicon, encoder: Encoder, tuning: Tuning) -> None:
        self._lexicon, self._tuning = lexicon, tuning
        self._reader = TextReader(lexicon, encoder, tuning)
        self._languages = np.arange(len(lexicon.text_counts))

    def plan(self, query: Query) -> Plan:
        lexicon, tuning = self._lexicon, self._tuning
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
        topics = (shares * lexicon.lifts[spoken]).T @ np.array([r.topic for r in readings])
        weight = tuning.typed_topic_weight if is_short else tuning.topic_weight
        if lexicon.sentence_space:
            weight /= 1 - tuning.sentence_share
        return Plan(
            *(terms, weights, entries, lemmas, source_weights, query.typed),
            offsets=lexicon.mean_scores(terms, effective),
            topics=(topics * (weight / topic_unit(topics.shape[1]))).astype(np.float32),
            foreignness=(np.maximum(shares, 0) * is_foreign).sum(axis=0),
            hub_weights=tuning.hub_penalty * shares.T @ ~is_foreign,
            preferences=np.where(is_foreign.all(axis=0), 1.0, SAME_LANGUAGE_PREFERENCE),
        )

    def probe(self, plan: Plan) -> tuple[Integers, Floats]:
        """The terms worth reading the postings of, and their weights.

        A term sways the ranking by its weight here times its weight in texts, and costs its spread.
        """
        lexicon, tuning = self._lexicon, self._tuning
        spreads = lexicon.term_spreads[plan.terms]
        sway = np.abs(plan.weights) * lexicon.term_totals[plan.terms] / np.maximum(spreads, 1)
        order = best(sway, len(sway))
        budget = max(tuning.least_postings, tuning.postings_per_text * lexicon.text_counts.sum())
        affordable = max(spreads[order].cumsum().searchsorted(budget), SHORT_QUERY // 2)
        chosen = order[: min(affordable, tuning.probe_terms)]
        return plan.terms[chosen], plan.weights[chosen]

    def _read(self, query: Query) -> tuple[list[Reading], Floats]:
        """Each text of each example, and its share of the query for each language of a result."""
        readings, shares = [], []
        for example, weight in weighted_examples(query):
            own = [self._reader.read(text, typed=query.typed) for text in example.paper.texts]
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
        lexicon, (sources, words, carried) = self._lexicon, reading.carried
        values = reading.weights[sources] * carried
        languages = lexicon.vocabulary.word_languages
        factors = share.copy()
        if len(self._languages) > 2 or not reading.lang:
            distinct, slots = np.unique(words, return_inverse=True)
            squares = sums(slots, values, len(distinct)) ** 2
            squares = sums(languages[distinct], squares, len(self._languages))
            scales = lexicon.lifts[reading.lang] / np.sqrt(squares + self._tuning.carry_floor**2)
            scales *= self._tuning.typed_lift if reading.is_short else 1
            scales[[0, reading.lang]] = 1
            factors *= scales
        phrase_values = reading.phrase_weights * share[reading.lang]
        return [
            Entries(
                sources + first_source, words + lexicon.offset, values * factors[languages[words]]
            ),
            Entries(np.full(len(phrase_values), -1), reading.phrases, phrase_values),
        ]
