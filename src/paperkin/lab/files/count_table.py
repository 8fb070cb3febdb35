"""Raters' counts: a row for each target, and a column for each rater."""

from itertools import dropwhile
from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.readers.tables.plain_table import Line, parse_number, read_table

_MISSING = frozenset(("", "-", "–", "—", ".", "*", "?", "na", "n/a", "nan", "null", "none", "#n/a"))
_ROW_LABELS = frozenset("id target targets item unit query paper no n # №".split())


def read_counts(path: Path, out_of: int) -> list[list[float | None]]:
    """None is a missing count. Title rows, a header and columns of labels are left out."""
    table = read_table(path)
    rows = list(dropwhile(_is_heading, table))
    labels = _label_columns(table[: len(table) - len(rows)], rows)
    counts = [
        [
            _count(cell, out_of, f"{path}, line {number}")
            for column, cell in enumerate(cells)
            if column not in labels
        ]
        for number, cells in rows
    ]
    if all(count is None for row in counts for count in row):
        raise UnreadableError(f"{path} has no counts: give a row a target and a column a rater.")
    return counts


def _label_columns(headings: list[Line], rows: list[Line]) -> set[int]:
    """Those with words in every row, and a first one that its header calls an id or leaves bare."""
    columns = zip(*(cells for _, cells in rows), strict=False)
    labels = {place for place, cells in enumerate(columns) if all(map(_is_text, cells))}
    header = headings[-1][1] if headings else []
    if len(header) > 1 and any(map(_is_text, header)) and header[0].lower() in {"", *_ROW_LABELS}:
        labels.add(0)
    return labels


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
