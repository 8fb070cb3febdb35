"""CSV and TSV, with whichever separator their header uses."""

import csv
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path

from paperkin.readers import limits
from paperkin.readers.content import read_text
from paperkin.readers.records import Item, ReadOptions
from paperkin.readers.tables.sheets import HEADER_ROWS, find_header, read_rows

_SEPARATORS = ",;\t|"


def read_delimited(path: Path, options: ReadOptions) -> Iterator[Item]:
    csv.field_size_limit(limits.MAX_FILE_BYTES)  # The limit on a record is checked later.
    lines = [line + "\n" for line in read_text(path).replace("\0", "").split("\n")]
    separator = _separator(lines, options.columns)
    rows = split_rows(lines, separator)
    placed = ((f"{path}, line {number}", cells) for number, cells in rows)
    yield from read_rows(placed, options.columns, separator=separator)


def _separator(lines: list[str], choices: Mapping[str, str]) -> str:
    def merit(separator: str) -> tuple[int, int]:
        filled = (cells for _, cells in split_rows(lines, separator) if any(cells))
        top = list(islice(filled, HEADER_ROWS))
        number, columns = find_header(top, choices)
        width = len(top[number]) if top else 0
        # A sheet of one column has no separator, and its commas are text.
        return len(columns), width if width > 1 else -max(map(len, top), default=0)

    return max(_SEPARATORS, key=merit)


def split_rows(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row with its first line's number. A stray quote is text, and swallows no later row."""
    start = 0
    while start < len(lines):
        offset = start
        rest = map(lines.__getitem__, range(offset, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                yield start + 1, cells
                start = offset + reader.line_num
        except csv.Error:
            yield start + 1, _loose_cells(lines[start], separator)
            start += 1


def _loose_cells(line: str, separator: str) -> list[str]:
    """Of a line such as `"Quoted" words,2020`, where a quote opens something other than a cell."""
    cells: list[str] = []
    parts = line.rstrip("\n").split(separator)
    while parts:
        ends = (n for n, part in enumerate(parts[:1000], 1) if part.rstrip().endswith('"'))
        first = parts[0].strip()
        opens = first.startswith('"') and (first.count('"') % 2 or first.endswith('"'))
        size = next(ends, 0) if opens else 0
        cell = separator.join(parts[: size or 1])
        cells.append(cell.strip()[1:-1].replace('""', '"') if size else cell)
        del parts[: size or 1]
    return cells
