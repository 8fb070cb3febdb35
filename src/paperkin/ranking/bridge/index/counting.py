"""From streams of words to how often each word and phrase stands in each text."""

from typing import NamedTuple

import numpy as np

from paperkin.arrays import Floats, Integers, blocks, look_up
from paperkin.ranking.bridge.index.streams import Stream
from paperkin.ranking.bridge.tuning import Tuning

ROWS_AT_ONCE = 4096
_OPENING_WORDS = 25
# One function word may stand within a phrase: "quality of life".
_PHRASE_REACH = 2
_LOW_HALF = (1 << 32) - 1


class Tally(NamedTuple):
    """Entries of a sparse table, by row and then by column."""

    rows: Integers
    columns: Integers
    values: Floats


def count_words(texts: Stream, tuning: Tuning) -> Tally:
    """Sublinear frequencies. A text opens with what it is about, so early words count for more."""
    owners, places = texts.owners, np.flatnonzero(texts.items >= 0)
    rows = owners[places]
    emphasis = 1 + tuning.opening_boost * np.exp((texts.starts[rows] - places) / _OPENING_WORDS)
    return _tally(rows, texts.items[places], emphasis)


def count_phrases(texts: Stream, phrases: Integers) -> Tally:
    """Sublinear frequencies of the known `phrases`."""
    rows, keys = _neighbouring_words(texts)
    places, known = look_up(phrases, keys)
    return _tally(rows[known], places[known], np.ones(np.count_nonzero(known)))


def find_phrases(texts: Stream) -> tuple[Integers, Integers]:
    """The ascending keys of word pairs that recur, and how many texts have each."""
    found = []
    for block in blocks(len(texts), ROWS_AT_ONCE):
        rows, keys = _neighbouring_words(texts[block])
        order = np.argsort(keys, kind="stable")
        rows, keys = rows[order], keys[order]
        found.append(keys[(np.diff(keys, prepend=-1) != 0) | (np.diff(rows, prepend=-1) != 0)])
    keys = np.concatenate([np.empty(0, np.int64), *found])
    del found
    keys.sort()
    # In a large library, a pair that two texts share is chance.
    least = 2 + len(texts) // 100_000
    repeats = keys[least - 1 :][keys[least - 1 :] == keys[: 1 - least]]
    recurring, spare = np.unique(repeats, return_counts=True)
    return recurring, spare + least - 1


def phrase_words(phrases: Integers) -> tuple[Integers, Integers]:
    return phrases >> 32, phrases & _LOW_HALF


def row_lengths(tally: Tally, rows: int) -> Floats:
    return np.sqrt(np.bincount(tally.rows, tally.values * tally.values, rows))


def _neighbouring_words(texts: Stream) -> tuple[Integers, Integers]:
    """Each pair's row and key. A key ignores order, which languages and styles vary."""
    places = np.flatnonzero(texts.items >= 0)
    words, rows = texts.items[places].astype(np.int64), texts.owners[places]
    first, second = words[:-1], words[1:]
    near = (places[1:] - places[:-1] <= _PHRASE_REACH) & (rows[1:] == rows[:-1]) & (first != second)
    return rows[1:][near], (np.minimum(first, second) << 32 | np.maximum(first, second))[near]


def _tally(rows: Integers, columns: Integers, counts: Floats) -> Tally:
    keys = rows << 32 | columns
    order = keys.argsort()
    keys = keys[order]
    is_first = np.ones(len(keys), bool)
    is_first[1:] = keys[1:] != keys[:-1]
    totals = np.bincount(is_first.cumsum() - 1, counts[order])
    keys = keys[is_first]
    return Tally(keys >> 32, keys & _LOW_HALF, 1 + np.log(totals))
