"""Raters' counts: a row for each target, and a column for each rater."""

from itertools import dropwhile
from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.readers.plain_table import Line, parse_number, read_table

_MISSING = frozenset(("", "-", "–", "—", ".", "*", "?", "na", "n/a", "nan", "null", "none", "#n/a"))
_ROW_LABELS = frozenset("id target item unit query paper no n # №".split())


def read_counts(path: Path, out_of: int) -> list[list[float | None]]:
    """None is a missing count. Title rows, a header and a first column of labels are left out."""
    table = read_table(path)
    rows = list(dropwhile(_is_heading, table))
    header = table[len(table) - len(rows) - 1][1] if len(rows) < len(table) else []
    labelled = len(header) > 1 and header[0].lower() in {"", *_ROW_LABELS}
    labelled = labelled or all(_is_text(cells[0]) for _, cells in rows)
    counts = [
        [_count(cell, out_of, f"{path}, line {number}") for cell in cells[labelled:]]
        for number, cells in rows
    ]
    if all(count is None for row in counts for count in row):
        raise UnreadableError(f"{path} has no counts: give a row a target and a column a rater.")
    return counts


def _is_text(cell: str) -> bool:
    return cell.lower() not in _MISSING and parse_number(cell) is None


def _is_heading(line: Line) -> bool:
    cells = line[1]
    return cells[0].lower() in _ROW_LABELS or all(parse_number(cell) is None for cell in cells)


def _count(cell: str, out_of: int, place: str) -> float | None:
    if cell.lower() in _MISSING:
        return None
    count = parse_number(cell)
    if count is None:
        raise UnreadableError(f"{place}: {cell[:40]!r} is not a count. Leave a missing one empty.")
    if not 0 <= count <= out_of:
        raise UnreadableError(
            f"{place}: {cell} is not between 0 and {out_of}. Check --out-of, and head a column of "
            "row numbers with `id`."
        )
    return count
