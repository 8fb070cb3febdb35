"""The word pairs behind each hit."""

from typing import NamedTuple

import numpy as np

from paperkin.arrays import Floats, Integers
from paperkin.ranking.bridge.lexicon import Lexicon
from paperkin.ranking.bridge.plan import Plan

_PAIRS = 5
# A pair that adds less than this share of the weightiest pair's is noise to a reader.
_LEAST_SHARE = 0.1
_CONSIDERED = 9

Reasons = tuple[tuple[str, str], ...]


class Meetings(NamedTuple):
    """Row `owners[i]` has the plan's term in `slots[i]`, with `weights[i]`."""

    owners: Integers
    slots: Integers
    weights: Floats


def explain(
    plan: Plan,
    meetings: Meetings,
    papers: Integers,
    shares: Floats,
    hits: Integers,
    lexicon: Lexicon,
) -> list[Reasons]:
    """For each of the papers in `hits`, its weightiest pairs, each word at most once a side."""
    rank_of = np.full(papers[-1] + 1, -1)
    rank_of[hits] = np.arange(len(hits))
    ranks = rank_of[papers][meetings.owners]
    # Phrases come first among the terms, and their words speak for them.
    kept = np.flatnonzero(
        (ranks >= 0) & (meetings.slots >= plan.terms.searchsorted(lexicon.offset))
    )
    ranks, slots = ranks[kept], meetings.slots[kept]
    gains = plan.weights[slots] * meetings.weights[kept] * shares[meetings.owners[kept]]
    order = np.lexsort((-gains, ranks))
    starts = ranks[order].searchsorted(np.arange(len(hits) + 1)).tolist()
    slots = slots[order]
    ours, theirs = (
        _main_sources(plan)[slots].tolist(),
        (plan.terms[slots] - lexicon.offset).tolist(),
    )
    weights, lemmas = gains[order].tolist(), lexicon.vocabulary.lemmas

    def reasons(start: int, end: int) -> Reasons:
        pairs: dict[str, str] = {}
        for place in range(start, min(end, start + _CONSIDERED)):
            if len(pairs) == _PAIRS or weights[place] <= max(_LEAST_SHARE * weights[start], 0):
                break
            if lemmas[theirs[place]] not in pairs.values():
                pairs.setdefault(plan.lemmas[ours[place]], lemmas[theirs[place]])
        return tuple(pairs.items())

    return list(map(reasons, starts[:-1], starts[1:]))


def _main_sources(plan: Plan) -> Integers:
    """For each slot, the source word that asks for it the most."""
    sources, slots, values = plan.entries
    peaks = np.full(len(plan.terms), -np.inf)
    np.maximum.at(peaks, slots, values)
    main = np.zeros(len(plan.terms), np.intp)
    is_peak = values == peaks[slots]
    main[slots[is_peak]] = sources[is_peak]
    return main
