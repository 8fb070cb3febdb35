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
    kept = (is_hit.take(overlap.rows) & is_word).nonzero()[0]
    owners, slots = overlap.rows[kept], overlap.slots[kept]
    ranks = ascending[places[owners]]
    gains = plan.weights[slots] * overlap.weights[kept] * plan.preferences[rows.languages[owners]]
    order = np.lexsort((-gains, ranks))
    starts = ranks[order].searchsorted(np.arange(len(numbers) + 1)).tolist()
    slots = slots[order]
    entries = _main_entries(plan)[slots]
    ours, guessed = plan.entries.sources[entries].tolist(), plan.guessed[entries].tolist()
    terms = plan.terms[slots]
    words = terms - dictionary.offset
    theirs = words.tolist()
    weights, spellings = gains[order].tolist(), dictionary.vocabulary.spellings
    vocabulary, labels = dictionary.vocabulary, list(map(plan.labels.__getitem__, ours))
    compounds = set(words[vocabulary.kinds.take(words) == COMPOUND].tolist())
    parts = {word: vocabulary.parts_of(word) for word in compounds}

    def reasons(start: int, end: int) -> tuple[Pairs, Pairs]:
        pairs: dict[str, str] = {}
        guesses, end = [], min(end, start + _CONSIDERED)
        least = max(_LEAST_SHARE * weights[start], 0) if start < end else 0
        # A whole term speaks for its words, and for the shorter terms within it.
        wholes = {word: parts[word] for word in theirs[start:end] if word in parts}
        spoken_for = set().union(*wholes.values())
        if len(wholes) > 1:
            spoken_for |= {a for a in wholes for b in wholes if wholes[a] < wholes[b]}
        for at in range(start, end):
            if theirs[at] in spoken_for:
                continue
            if len(pairs) == _PAIRS or (pairs and weights[at] <= least) or weights[at] <= 0:
                break
            own, other = labels[at], spellings[theirs[at]]
            if own not in pairs and other not in pairs.values():
                pairs[own] = other
                if guessed[at]:
                    guesses.append((own, other))
        return tuple(pairs.items()), tuple(guesses)

    shared = list(zip(terms.tolist(), labels, weights, strict=True))
    return [(*reasons(start, end), shared[start:end]) for start, end in pairwise(starts)]


def _main_entries(plan: Plan) -> Integers:
    """For each slot, the entry that asks for it the most, and a whole term before its words."""
    sources, slots, values = plan.entries
    if plan.source_weights is not None:
        lengths = np.array([*map(len, plan.labels), 0])
        values = values / np.append(plan.source_weights, 1)[sources] + 1e-6 * lengths[sources]
    main, peaks = np.zeros(len(plan.terms), np.intp), np.full(len(plan.terms), -np.inf)
    np.maximum.at(peaks, slots, values)
    leading = (values == peaks.take(slots)).nonzero()[0]
    main[slots.take(leading)] = leading
    return main
