"""What a translation rests on."""

from enum import IntEnum


class Evidence(IntEnum):
    """From the most trusted to the least."""

    SAME_WORD = 0
    USER = 1
    IMPORTED = 2
    BUILT_IN = 3
    LEARNT = 4
    SPELLING = 5
    ENCODER = 6

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = ("same word", "user", "imported", "built-in", "learnt", "spelling", "encoder")

FIRST_GUESS = Evidence.SPELLING.value
"""This and all after it are guesses. NumPy compares with a plain number far faster."""
