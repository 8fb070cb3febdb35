"""Texts as sequences of word numbers."""

from dataclasses import dataclass

import numpy as np

from paperkin.arrays import Integers
from paperkin.papers import Text
from paperkin.text.words import split_words

MAX_WORDS = 20_000


@dataclass(frozen=True)
class Stream:
    """Sequences of numbers, end to end: sequence i is `items[starts[i]:starts[i + 1]]`."""

    items: Integers
    starts: Integers

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, block: slice) -> "Stream":
        starts = self.starts[block.start : block.stop + 1]
        return Stream(self.items[starts[0] : starts[-1]], starts - starts[0])

    @property
    def owners(self) -> Integers:
        """For each item, the sequence that it is in."""
        return np.repeat(np.arange(len(self)), self.starts[1:] - self.starts[:-1])


def words_of(text: Text) -> list[str]:
    return split_words(text.content[: 20 * MAX_WORDS])[:MAX_WORDS]
