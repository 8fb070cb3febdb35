"""Texts as sequences of word numbers."""

from dataclasses import dataclass

import numpy as np

from paperkin.arrays import Integers, spans


@dataclass(frozen=True)
class Stream:
    """Sequences of numbers, end to end: sequence i is `items[starts[i]:starts[i + 1]]`."""

    items: Integers
    starts: Integers

    @classmethod
    def of(cls, owners: Integers, items: Integers, count: int) -> "Stream":
        """`count` sequences, from each item's owner in any order."""
        order = owners.argsort(kind="stable")
        return cls(items[order], owners[order].searchsorted(np.arange(count + 1)))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, block: slice) -> "Stream":
        starts = self.starts[block.start : block.stop + 1]
        return Stream(self.items[starts[0] : starts[-1]], starts - starts[0])

    def take(self, sequences: Integers) -> "Stream":
        places, sizes = spans(self.starts, sequences)
        return Stream(self.items[places], np.append(0, sizes.cumsum()))

    def without_ignored(self) -> "Stream":
        kept = self.items >= 0
        return Stream(self.items[kept], np.append(0, kept.cumsum())[self.starts])

    @property
    def sizes(self) -> Integers:
        return self.starts[1:] - self.starts[:-1]

    @property
    def owners(self) -> Integers:
        """For each item, the sequence that it is in."""
        return np.arange(len(self)).repeat(self.sizes)

    def blocks(self, items: int = 1 << 19) -> list[slice]:
        """At least one slice of sequences, each with about that many items."""
        cuts = self.starts[:-1].searchsorted(np.arange(items, self.starts[-1], items))
        bounds = [0, *np.unique(cuts[cuts < len(self)]).tolist(), len(self)]
        return list(map(slice, bounds[:-1], bounds[1:]))
