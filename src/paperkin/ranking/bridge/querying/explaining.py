"""The word pairs behind each hit."""

from itertools import pairwise

import numpy as np

from paperkin.arrays import Integers, look_up
from paperkin.ranking.bridge.index.rows import Rows
from paperkin.ranking.bridge.querying.plan import Plan
from paperkin.ranking.bridge.querying.scoring import Overlap
from paperkin.ranking.method import SharedTerm

_PAIRS = 5
# A pair that adds less than this share of the weightiest pair's is noise to a reader.
_LEAST_SHARE = 0.1
_CONSIDERED = 9

Reasons = tuple[tuple[str, str], ...]


def explain(
    plan: Plan, rows: Rows, overlap: Overlap, numbers: Integers
) -> list[tuple[Reasons, list[SharedTerm]]]:
    """Each numbered paper's weightiest pairs, each word at most once a side, and its terms."""
    ascending = numbers.argsort()
    places, is_hit = look_up(numbers[ascending], rows.numbers)
    # Phrases come first among the terms, and their words speak for them.
    dictionary = plan.dictionary
    is_word = overlap.slots >= plan.terms.searchsorted(dictionary.offset)
    kept = np.flatnonzero(is_hit[overlap.rows] & is_word)
    owners, slots = overlap.rows[kept], overlap.slots[kept]
    ranks = ascending[places[owners]]
    gains = plan.weights[slots] * overlap.weights[kept] * plan.preferences[rows.languages[owners]]
    order = np.lexsort((-gains, ranks))
    starts = ranks[order].searchsorted(np.arange(len(numbers) + 1)).tolist()
    slots = slots[order]
    ours, theirs = (
        _main_sources(plan)[slots].tolist(),
        (plan.terms[slots] - dictionary.offset).tolist(),
    )
    weights, lemmas = gains[order].tolist(), dictionary.vocabulary.lemmas

    def reasons(start: int, end: int) -> Reasons:
        pairs: dict[str, str] = {}
        for place in range(start, min(end, start + _CONSIDERED)):
            if len(pairs) == _PAIRS or weights[place] <= max(_LEAST_SHARE * weights[start], 0):
                break
            if lemmas[theirs[place]] not in pairs.values():
                pairs.setdefault(plan.labels[ours[place]], lemmas[theirs[place]])
        return tuple(pairs.items())

    labels = map(plan.labels.__getitem__, ours)
    shared = list(zip(plan.terms[slots].tolist(), labels, weights, strict=True))
    return [(reasons(start, end), shared[start:end]) for start, end in pairwise(starts)]


def _main_sources(plan: Plan) -> Integers:
    """For each slot, the source word that asks for it the most."""
    sources, slots, values = plan.entries
    peaks = np.full(len(plan.terms), -np.inf)
    np.maximum.at(peaks, slots, values)
    main = np.zeros(len(plan.terms), np.intp)
    is_peak = values == peaks[slots]
    main[slots[is_peak]] = sources[is_peak]
    return main
