"""A document's own DOI and year, as opposed to those of the works that it cites."""

import re
from collections.abc import Sequence

from paperkin.readers import fields
from paperkin.readers.documents import labels
from paperkin.readers.documents.blocks import Block

_BROKEN_DOI = re.compile(r"(10\.\d{4,9}/(?:\S*[-/._])?) ?\n(?=[\da-z])")
_ISSN = re.compile(r"(?<=/)\D{0,8}\d{4}-\d{3}[\dXx]|ISSN\W*\d{4}-\d{3}[\dXx]")
_YEAR = re.compile(r"(?<!\w)(?:19[2-9]|20[0-4])\d(?!\w)")
_PAGE_RANGE = re.compile(r"(?:pp?\.|pages|[Сс]\.)\s*\d+(?:\s*[-–]+\s*\d+)?|\d+\s*–\s*\d+")
_PUBLISHED = re.compile(r"©|\b(?:copyright|published|опубликован\w*)\b(?:\W+\w+){0,3}\W+\d", re.I)
_ABOUT_ITSELF = re.compile(r"©|\bISSN\b|^\W*(?:doi|https?://(?:dx\.)?doi)\b", re.I | re.M)


def imprint_of(blocks: Sequence[Block], margins: Sequence[str]) -> tuple[str, int | None]:
    """From the running heads and the first page's notes. Its footnotes cite other works."""
    opening = [block for block in blocks[:60] if block.page == blocks[0].page]
    end = next((at for at, b in enumerate(opening) if labels.REFERENCES.match(b.text)), None)
    notes = [block.raw for block in opening[:end] if len(block.raw) < 800]
    citations = [note for note in notes if labels.CITATION.match(note)]
    mastheads = [note for note in notes[:4] if len(note) < 200 and labels.PERIODICAL.search(note)]
    own = [*margins, *citations, *mastheads, *filter(_ABOUT_ITSELF.search, notes)]
    doi = next(filter(None, (fields.parse_doi(_BROKEN_DOI.sub(r"\1", note)) for note in own)), "")
    dated = [*margins, *mastheads, *citations, *filter(_PUBLISHED.search, notes)]
    undated = (re.sub(r"10\.\d{4,9}/\S+", "", note) for note in dated)
    years = (years_in(text) for text in (*undated, doi.partition("/")[1] + doi.partition("/")[2]))
    return doi, next((found[0] for found in years if found), None)


def years_in(text: str) -> list[int]:
    return [int(year) for year in _YEAR.findall(_PAGE_RANGE.sub(" ", _ISSN.sub(" ", text)))]
