"""From streams of words to how often each word and bigram stands in each text."""

from typing import NamedTuple

import numpy as np

from paperkin.arrays import Floats, Integers, look_up
from paperkin.ranking.bridge.index.streams import Stream

# One function word may stand within a bigram: "quality of life".
BIGRAM_REACH = 2
_LOW_HALF = (1 << 32) - 1
# More keys are found sooner in order, with the sorting, than at random.
_FEW_KEYS = 1 << 14


class Tally(NamedTuple):
    """Entries of a sparse table, by row and then by column."""

    rows: Integers
    columns: Integers
    values: Floats


def count_words(*parts: Stream) -> Tally:
    """Sublinear frequencies, in texts that have a sequence in each part."""
    return _tally(np.concatenate([(p.owners << 32 | p.items)[p.items >= 0] for p in parts]))


def count_bigrams(texts: Stream, bigrams: Integers) -> Tally:
    """Sublinear frequencies of the known `bigrams`."""
    rows, keys = _neighbouring_words(texts)
    if len(keys) > _FEW_KEYS:
        order = keys.argsort()
        rows, keys = rows[order], keys[order]
    places, known = look_up(bigrams, keys)
    return _tally(rows[known] << 32 | places[known])


def find_bigrams(texts: Stream) -> tuple[Integers, Integers]:
    """The ascending keys of word pairs that recur, and how many texts have each."""
    found = []
    for block in texts.blocks():
        rows, keys = _neighbouring_words(texts[block])
        order = np.argsort(keys, kind="stable")
        rows, keys = rows[order], keys[order]
        found.append(keys[(np.diff(keys, prepend=-1) != 0) | (np.diff(rows, prepend=-1) != 0)])
    keys = np.concatenate(found)
    del found
    keys.sort()
    # In a large library, a pair that two texts share is chance.
    least = 2 + len(texts) // 100_000
    repeats = keys[least - 1 :][keys[least - 1 :] == keys[: 1 - least]]
    recurring, spare = np.unique(repeats, return_counts=True)
    return recurring, spare + least - 1


def bigram_keys(first: Integers, second: Integers) -> Integers:
    """A key ignores order, which languages and styles vary."""
    keys: Integers = np.minimum(first, second).astype(np.int64) << 32 | np.maximum(first, second)
    return keys


def bigram_words(bigrams: Integers) -> tuple[Integers, Integers]:
    return bigrams >> 32, bigrams & _LOW_HALF


def row_lengths(tally: Tally, rows: int) -> Floats:
    return np.sqrt(np.bincount(tally.rows, tally.values * tally.values, rows))


def _neighbouring_words(texts: Stream) -> tuple[Integers, Integers]:
    """Each pair's row and key."""
    places = np.flatnonzero(texts.items >= 0)
    words, rows = texts.items[places], texts.owners[places]
    first, second = words[:-1], words[1:]
    near = (places[1:] - places[:-1] <= BIGRAM_REACH) & (rows[1:] == rows[:-1]) & (first != second)
    return rows[1:][near], bigram_keys(first[near], second[near])


def _tally(cells: Integers) -> Tally:
    cells.sort()
    is_edge = np.ones(len(cells) + 1, bool)
    is_edge[1:-1] = cells[1:] != cells[:-1]
    edges = is_edge.nonzero()[0]
    cells = cells[edges[:-1]]
    return Tally(cells >> 32, cells & _LOW_HALF, 1 + np.log(edges[1:] - edges[:-1]))
