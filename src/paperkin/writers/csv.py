"""CSV that a spreadsheet opens as text."""

import csv
import io
from collections.abc import Iterable, Iterator

from paperkin.papers import Paper

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_FIELDS = "id lang title abstract keywords authors affiliations venue year doi url".split()
_CITATION = ("volume", "number", "pages")


def csv_line(cells: Iterable[object]) -> str:
    """One row. Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    line = io.StringIO()
    csv.writer(line).writerow(
        f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell
        for cell in cells
    )
    return line.getvalue().removesuffix("\r\n") + "\n"


def csv_header(names: Iterable[str]) -> str:
    return "\ufeff" + csv_line(names)  # Without the mark, Excel does not take the file for UTF-8.


def write_csv(papers: Iterable[Paper]) -> Iterator[str]:
    """A row a paper. Translations go in columns such as `title_en`; bodies do not fit a cell."""
    rows = [_row(paper) for paper in papers]
    header = list(dict.fromkeys([*_FIELDS, *_CITATION, *(name for row in rows for name in row)]))
    yield csv_header(header)
    for row in rows:
        yield csv_line(map(row.get, header))


def _row(paper: Paper) -> dict[str, object]:
    row: dict[str, object] = {
        "id": paper.id,
        "lang": paper.lang,
        "authors": "; ".join(paper.authors),
        "affiliations": "; ".join(paper.affiliations),
        "venue": paper.venue,
        "year": paper.year,
        "doi": paper.doi,
        "url": paper.url,
        **{name: paper.citation.get(name, "") for name in _CITATION},
    }
    # With a hyphen, a spreadsheet reads pages 1-12 as a date.
    row["pages"] = paper.citation.get("pages", "").replace("--", "-").replace("-", "–")
    for text in paper.texts:
        suffix = "" if text.lang == paper.lang else f"_{text.lang}"
        row[f"title{suffix}"] = text.title
        row[f"abstract{suffix}"] = text.abstract
        row[f"keywords{suffix}"] = "; ".join(text.keywords)
    return row
