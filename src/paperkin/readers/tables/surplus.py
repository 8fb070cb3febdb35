"""A row with more cells than its header, as Scopus writes one for a paper with two grants."""

import re
from collections.abc import Callable, Mapping, Sequence

from paperkin.readers import fields
from paperkin.readers.entry_types import bibtex_type
from paperkin.readers.tables.columns import Columns
from paperkin.text.language_codes import language_code

_MAIN = ("title", "authors", "year", "abstract", "keywords")
_CHECKS: Mapping[str, Callable[[str], object]] = {
    "year": lambda cell: len(cell) < 30 and fields.parse_year(cell),
    "doi": fields.parse_doi,
    "url": re.compile("https?://").match,
    "lang": language_code,
    "type": bibtex_type,
    "issn": re.compile(r"\d{4}-?\d{3}[\dX]").match,
    "id": re.compile(r"\S*\d\S*").fullmatch,
}


def realigned(
    cells: Sequence[str], width: int, columns: Columns, separator: str
) -> list[str] | None:
    """The row cut to that width. None if the surplus may have shifted its main fields."""
    while len(cells) > width and not cells[-1].strip():
        cells = cells[:-1]
    surplus = len(cells) - width
    last = max(at[0] for field, at in columns.items() if field.startswith(_MAIN))
    used = {position for positions in columns.values() for position in positions}

    def without_surplus(at: int) -> list[str]:
        return [*cells[: at + 1], *cells[at + 1 + surplus :]]

    def merit(row: list[str]) -> int:
        checked = ((check, row[at]) for f, check in _CHECKS.items() for at in columns.get(f, ()))
        return sum(1 if check(cell.strip()) else -1 for check, cell in checked if cell.strip())

    spare = [at for at in range(last + 1, width) if at not in used]
    rows = [without_surplus(at) for at in spare or range(last, width)]
    if cells[last + 1][:1].islower() and columns.get("abstract", ())[:1] == [last]:
        rows = [without_surplus(last)]
        rows[0][last] = f"{separator} ".join(cells[last : last + 1 + surplus])
    best = max(map(merit, rows))
    early = (merit(without_surplus(at)) for at in range(last))
    titles = (at[0] for field, at in columns.items() if field.startswith("title"))
    if max(early, default=best) > best or any(_goes_on(cells[at + 1]) for at in titles):
        return None
    # Where the likeliest readings disagree, the cell is not known.
    likeliest = (row for row in rows if merit(row) == best)
    row = [same[0] if len(set(same)) == 1 else "" for same in zip(*likeliest, strict=True)]
    for at in columns.get("id", ()):
        row[at] = row[at] if at <= last or _CHECKS["id"](row[at].strip()) else ""
    return row


def _goes_on(cell: str) -> bool:
    return bool(re.match(r"[^\W\d]+(?:\s|$)", cell)) and cell[0].islower()
