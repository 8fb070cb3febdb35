"""A year or a range of years, as typed."""

import re

from paperkin.errors import UsageError

_RANGE = re.compile(r"(\d{1,4})?\s*(\.{2,3}|[-–—:…])?\s*(\d{1,4})?")
_COMPARISON = re.compile(r"([<>])(=?)\s*(\d{1,4})")


def read_years(text: str) -> tuple[int | None, int | None]:
    """The first and last year of `2018`, `2015..2020`, `2015..`, `..2020` or `>2015`."""
    if compared := _COMPARISON.fullmatch(text.strip()):
        year, step = int(compared[3]), 0 if compared[2] else 1
        return (year + step, None) if compared[1] == ">" else (None, year - step)
    found = _RANGE.fullmatch(text.strip())
    if not found or not (found[1] or found[3]) or (found[3] and not found[2]):
        raise UsageError(f"{text!r} is not a year or a range: write 2018, 2015..2020 or 2015..")
    first, last = (int(year) if year else None for year in (found[1], found[3]))
    if first is not None and last is not None and first > last:
        raise UsageError(
            f"The years {text!r} run backwards: write both in full, the earlier first."
        )
    return first, last if found[2] else first
