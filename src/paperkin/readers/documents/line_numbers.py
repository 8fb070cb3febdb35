"""The numbers in the margin of a manuscript's lines."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

_STEPS = (1, 5, 10)
_FEWEST = 3
_CLEARANCE = 3.0
"""Points between the numbers and the text."""


class Numeral(NamedTuple):
    """One that opens or ends a line, or stands alone."""

    value: int
    left: float
    right: float
    y: float
    start: int
    end: int
    """With `start`, its offsets in the page's text."""


def line_numbers(
    numerals: Sequence[Numeral], extents: Sequence[tuple[float, float]], *, goes_on: bool
) -> list[Numeral]:
    """Those that count up evenly beside the text, whose lines have those left and right ends.

    Where numbering `goes_on` from the page before, a line or two are enough.
    """
    if not extents:
        return []
    strays = len(extents) // 10  # A running head or a wide table may reach into the margin.
    left = sorted(left for left, _ in extents)[strays] - _CLEARANCE
    right = sorted((right for _, right in extents), reverse=True)[strays] + _CLEARANCE
    margins = [n for n in numerals if n.right < left], [n for n in numerals if n.left > right]
    return [n for column in margins if _counts_up(column, goes_on) for n in column]


def _counts_up(column: Sequence[Numeral], goes_on: bool) -> bool:
    if len(column) < _FEWEST:
        return goes_on
    downwards = sorted(column, key=lambda numeral: numeral.y)
    steps = Counter(below.value - above.value for above, below in pairwise(downwards))
    return max(steps[step] for step in _STEPS) >= 0.6 * steps.total()
