"""Finding terms of several words in texts, in any inflection and word order."""

from typing import NamedTuple

import numpy as np

from paperkin.arrays import Integers, look_up
from paperkin.ranking.bridge.index.streams import Stream
from paperkin.terms.keys import MOST_WORDS, Keys

# Two function words may stand within a term: "state of the art".
_REACH = 3
_FILTER_BITS = 20


class Occurrences(NamedTuple):
    """Term `terms[i]` runs from the word at `first[i]` to that at `last[i]`."""

    terms: Integers
    first: Integers
    last: Integers


class KeyTable:
    """Terms by their keys."""

    def __init__(self, keys: Keys, terms: Integers) -> None:
        order = keys.argsort()
        self._keys, self._terms = keys[order], terms[order]
        # Nearly every run of words is no term, which a key's last bits tell at a glance.
        self._possible = np.zeros(1 << _FILTER_BITS, bool)
        self._possible[keys.view(np.int64) & (1 << _FILTER_BITS) - 1] = True

    def find(self, keys: Keys) -> tuple[Integers, Integers]:
        """The places of the keys that it has, and their terms."""
        likely = self._possible.take(keys.view(np.int64) & (1 << _FILTER_BITS) - 1).nonzero()[0]
        if not len(likely):
            return likely, likely
        places, present = look_up(self._keys, keys[likely])
        return likely[present], self._terms[places[present]]

    def occurrences(self, keys: Keys, places: Integers) -> Occurrences:
        """Among content words that have those keys, and stand at those places."""
        totals = np.zeros(len(keys) + MOST_WORDS, np.uint64)
        keys.cumsum(out=totals[1 : len(keys) + 1])
        found, terms = self.find((_windows(totals, len(keys)) - totals[: len(keys)]).ravel())
        if not len(found):
            return Occurrences(found, found, found)
        extra, first = np.divmod(found, len(keys))
        last = first + extra + 1
        breaks = np.zeros(len(totals), np.intp)
        breaks[len(keys) :] = -1
        (places[1:] - places[:-1] > _REACH).cumsum(out=breaks[1 : len(keys)])
        whole = breaks[first] == breaks[last]
        return Occurrences(terms[whole], places[first[whole]], places[last[whole]])

    def compounds_in(self, texts: Stream, word_keys: Keys) -> Stream:
        """Each text's compounds, as often as they occur."""
        items, sizes = [], []
        for block in texts.blocks(1 << 16):
            part = texts[block]
            owners, kept = part.owners, np.flatnonzero(part.items >= 0)
            apart = kept + _REACH * owners[kept]
            found = self.occurrences(word_keys[part.items[kept]], apart)
            rows = owners[kept[apart.searchsorted(found.first)]]
            items.append(found.terms[rows.argsort(kind="stable")].astype(np.int32))
            sizes.append(np.bincount(rows, minlength=len(part)))
        return Stream(np.concatenate(items), np.concatenate([[0], *sizes]).cumsum())


def _windows(totals: Keys, count: int) -> Keys:
    """A row for each size of term: the totals that many words on."""
    step = totals.itemsize
    return np.ndarray((MOST_WORDS - 1, count), totals.dtype, totals, 2 * step, (step, step))
