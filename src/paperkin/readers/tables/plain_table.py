"""Tables of short values, one row a line: dictionaries, ratings, TREC files, pairs of ids."""

from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.readers.content import naming, read_text
from paperkin.readers.tables.delimited import split_rows

Line = tuple[int, list[str]]
"""A line's number and its cells."""

_SEPARATORS = "\t;,|"
_LONGEST_LINE = 100_000


def read_table(path: Path, *, spaced: bool = False) -> list[Line]:
    """The rows that hold anything. Cells are parted by a separator, or else by white space.

    In a `spaced` format, white space parts cells wherever a line has some.
    """
    with naming(path):
        text = read_text(path)
    lines = [
        (number, line)
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip() and not line.startswith(("# ", "sep=", "```"))
    ]
    if long := [number for number, line in lines if len(line) > _LONGEST_LINE]:
        raise UnreadableError(f"{path}, line {long[0]}: too long for a row of a table.")
    separator = next(
        (mark for mark in _SEPARATORS if 3 * sum(mark in line for _, line in lines) > len(lines)),
        "",
    )
    if spaced and 2 * sum(len(line.split()) > 2 for _, line in lines) > len(lines):
        separator = ""
    if not separator:
        return [(number, line.split()) for number, line in lines]
    rows = split_rows([f"{line}\n" for _, line in lines], separator)
    stripped = ((lines[at - 1][0], [cell.strip() for cell in cells]) for at, cells in rows)
    return [(number, cells) for number, cells in stripped if any(cells)]


def parse_number(cell: str) -> float | None:
    """None for anything but a finite number. A decimal comma will do."""
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        return None
    return value if abs(value) < float("inf") else None
