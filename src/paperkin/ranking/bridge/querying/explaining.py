"""The word pairs behind each hit."""

from itertools import pairwise

import numpy as np

from paperkin.arrays import Integers, look_up
from paperkin.ranking.bridge.index.rows import Rows
from paperkin.ranking.bridge.index.vocabulary import COMPOUND
from paperkin.ranking.bridge.querying.plan import Plan
from paperkin.ranking.bridge.querying.scoring import Overlap
from paperkin.ranking.method import SharedTerm

_PAIRS = 5
# A pair that adds less than this share of the weightiest pair's is noise to a reader.
_LEAST_SHARE = 0.1
_CONSIDERED = 9
_LONGER = 1e-6

Pairs = tuple[tuple[str, str], ...]


def explain(
    plan: Plan, rows: Rows, overlap: Overlap, numbers: Integers
) -> list[tuple[Pairs, Pairs, list[SharedTerm]]]:
    """Each numbered paper's weightiest pairs, those that are guesses, and its terms."""
    ascending = numbers.argsort()
    places, is_hit = look_up(numbers[ascending], rows.numbers)
    # Bigrams come first among the terms, and their words speak for them.
    dictionary = plan.dictionary
    is_word = overlap.slots >= plan.terms.searchsorted(dictionary.offset)
    kept = np.flatnonzero(is_hit[overlap.rows] & is_word)
    owners, slots = overlap.rows[kept], overlap.slots[kept]
    ranks = ascending[places[owners]]
    gains = plan.weights[slots] * overlap.weights[kept] * plan.preferences[rows.languages[owners]]
    order = np.lexsort((-gains, ranks))
    starts = ranks[order].searchsorted(np.arange(len(numbers) + 1)).tolist()
    slots = slots[order]
    is_compound = (
        dictionary.vocabulary.kinds.take(plan.terms - dictionary.offset, mode="clip") == COMPOUND
    )
    entries = _main_entries(plan)[slots]
    ours, guessed = plan.entries.sources[entries].tolist(), plan.guessed[entries].tolist()
    theirs = (plan.terms[slots] - dictionary.offset).tolist()
    weights, spellings = gains[order].tolist(), dictionary.vocabulary.spellings
    compounds = {theirs[at] for at in np.flatnonzero(is_compound[slots]).tolist()}
    parts = {word: dictionary.vocabulary.parts_of(word) for word in compounds}

    def reasons(start: int, end: int) -> tuple[Pairs, Pairs]:
        pairs: dict[str, str] = {}
        guesses = []
        places = range(start, min(end, start + _CONSIDERED))
        # A whole term speaks for its words, and for the shorter terms within it.
        wholes = [parts[word] for word in theirs[start : places.stop] if word in parts]
        for place in places:
            if wholes and any(parts.get(theirs[place], {theirs[place]}) < w for w in wholes):
                continue
            if len(pairs) == _PAIRS or weights[place] <= max(_LEAST_SHARE * weights[start], 0):
                break
            own, other = plan.labels[ours[place]], spellings[theirs[place]]
            if own not in pairs and other not in pairs.values():
                pairs[own] = other
                guesses += [(own, other)] * guessed[place]
        return tuple(pairs.items()), tuple(guesses)

    labels = map(plan.labels.__getitem__, ours)
    shared = list(zip(plan.terms[slots].tolist(), labels, weights, strict=True))
    return [(*reasons(start, end), shared[start:end]) for start, end in pairwise(starts)]


def _main_entries(plan: Plan) -> Integers:
    """For each slot, the entry that asks for it the most, and a whole term before its words."""
    sources, slots, values = plan.entries
    if plan.source_weights is not None:
        values = (
            np.array([*map(len, plan.labels), 0])[sources] * _LONGER
            + values / np.append(plan.source_weights, 1)[sources]
        )
    main = np.zeros(len(plan.terms), np.intp)
    order = values.argsort(kind="stable")
    main[slots[order]] = order
    return main
