"""The rows of a sheet as records, wherever its header stands."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice

from paperkin.errors import UnreadableError
from paperkin.papers import Skipped
from paperkin.readers import fields
from paperkin.readers.entries import entry_record
from paperkin.readers.placeholders import is_formula_error, is_missing, is_stated
from paperkin.readers.records import Item, Notice, Record
from paperkin.readers.tables.columns import Columns, check_choices, match_columns, names_conference
from paperkin.readers.tables.surplus import realigned
from paperkin.text.cleaning import clean

Row = tuple[str, Sequence[str]]
"""A row's place and its cells."""

HEADER_ROWS = 30
"""How many filled rows are searched for the header."""
_FORMULA_GUARDS = ("'=", "'+", "'-", "'@", "'＝", "'＋", "'－", "'＠")
_EXPORTED = frozenset("id lang title abstract keywords authors affiliations venue year".split())
_NO_ID = re.compile(r"; |(?:\S+ ){4}")
"""A list or a sentence."""
# Under `Source`, an export may name the journal or the database.
_DATABASES = frozenset("scopus embase medline pubmed crossref wos isi lens dimensions".split())
_FOOTER = re.compile(r"(?:(?:grand )?total|итого|всего(?: статей)?)[\W\d]*|```", re.I)


def find_header(rows: Sequence[Sequence[str]], choices: Mapping[str, str]) -> tuple[int, Columns]:
    """The row that names the most fields, and its columns. They are empty if none is a header."""
    candidates = ((number, match_columns(cells, choices)) for number, cells in enumerate(rows))
    return max(candidates, key=lambda found: len(found[1]), default=(0, {}))


def read_rows(
    rows: Iterable[Row], choices: Mapping[str, str], *, separator: str = ""
) -> Iterator[Item]:
    """Where rows were split at a `separator`, a cell beyond the header's shows a bad split."""
    check_choices(choices)
    filled = (row for row in rows if any(map(str.strip, row[1])))
    top = list(islice(filled, HEADER_ROWS))
    number, columns = find_header([cells for _, cells in top], choices)
    if not columns:
        raise UnreadableError(_no_header(top, choices))
    header_place, header = top[number]
    if not any(field.startswith("title") for field in columns):
        yield Notice(header_place, "no column of titles; name it with --column title=HEADER")
    warned = False
    width = max(at for at, name in enumerate(header, 1) if name.strip())
    is_export = _EXPORTED.issubset(header)
    for place, cells in chain(top[number + 1 :], filled):
        if separator and len(cells) > len(header) and any(map(str.strip, cells[width:])):
            fault = f"{len(cells)} cells under {len(header)} headers"
            if row := realigned(cells, width, columns, separator):
                yield Notice(place, f"{fault}; read as far as its columns are certain")
                yield _record(row, header, columns, place)
            else:
                yield Skipped(place, f"{fault}; quote text with separators")
        elif _is_footer(cells):
            yield Notice(place, "taken for a footer, not a paper")
        elif cells != header:
            record = _record(cells, header, columns, place)
            if not (warned or record.paper.year) and (year := _stated_year(cells, columns)):
                warned = True
                yield Notice(place, f"{year!r:.50} is not a year; such values are left out")
            yield _exported(record) if is_export else record


def _exported(record: Record) -> Record:
    """An export's pages have a dash only so that a spreadsheet does not take them for a date."""
    citation = {name: value.replace("–", "-") for name, value in record.paper.citation.items()}
    return replace(record, paper=replace(record.paper, citation=citation), is_export=True)


def _stated_year(cells: Sequence[str], columns: Columns) -> str:
    years = (fields.stated(cells[at]) for at in columns.get("year", ()) if at < len(cells))
    return next((y for y in years if y and (is_formula_error(y) or not is_missing(y))), "")


def _is_footer(cells: Sequence[str]) -> bool:
    return sum(map(len, cells)) < 200 and bool(_FOOTER.fullmatch(" ".join(cells).strip()))


def _no_header(top: list[Row], choices: Mapping[str, str]) -> str:
    widest = max((cells for _, cells in top[:5]), key=lambda row: sum(map(bool, row)), default=())
    seen = ", ".join(clean(cell)[:30] for cell in widest[:12] if cell.strip())
    if choices:
        wanted = " and ".join(map(repr, choices.values()))
        return f"no header row has {wanted} and a title, abstract or text (found: {seen})"
    return f"no column of titles or abstracts among: {seen}; name it with --column title=HEADER"


def _record(cells: Sequence[str], header: Sequence[str], columns: Columns, place: str) -> Record:
    entry: dict[str, list[str]] = {}
    is_conference = False
    for field, positions in columns.items():
        filled = [at for at in positions if at < len(cells) and _is_filled(cells[at])]
        values = [unguarded(cells[at]) for at in filled]
        if field == "id":
            is_own = _EXPORTED.issubset(header)
            values = [value for value in values if is_own or not _NO_ID.search(value)]
        elif field == "venue" and filled:
            values = [value for value in values if value.lower() not in _DATABASES]
            is_conference = names_conference(header[filled[0]])
        elif field in ("authors", "editor"):
            values = list(fields.split_names(values[0])) if values else []
        elif field == "affiliations":
            values = clean(values[0]).split(";") if values else []
        elif field.startswith(("keywords", "index_terms")):
            values = ["; ".join(chain(*map(fields.split_keywords, values))) + ";"] if values else []
        elif field.startswith(("title", "abstract", "body")):
            values = values[:1]
        entry[field] = values
    entry["keywords"] = entry.get("keywords") or entry.get("index_terms", [])
    entry["type"] = entry.get("type") or ["inproceedings"] * is_conference
    return entry_record(entry, place)


def _is_filled(cell: str) -> bool:
    return is_stated(cell.strip()) and not is_missing(cell)


def unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from taking the cell for a formula."""
    return cell[1:] if cell.startswith(_FORMULA_GUARDS) else cell.strip()
