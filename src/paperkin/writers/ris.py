"""RIS, which Zotero, EndNote and Mendeley import."""

import re
from collections.abc import Iterable, Iterator

from paperkin.papers import Paper
from paperkin.text.names import Name, split_name
from paperkin.writers.citing import authors_of, editors_of, entry_type

_TYPES = {
    "article": "JOUR",
    "inproceedings": "CPAPER",
    "proceedings": "CONF",
    "book": "BOOK",
    "inbook": "CHAP",
    "incollection": "CHAP",
    "phdthesis": "THES",
    "mastersthesis": "THES",
    "thesis": "THES",
    "techreport": "RPRT",
    "report": "RPRT",
    "online": "ELEC",
    "patent": "PAT",
    "unpublished": "UNPB",
}
_CITATION_TAGS = {
    "volume": "VL",
    "number": "IS",
    "publisher": "PB",
    "address": "CY",
    "edition": "ET",
    "series": "T3",
    "isbn": "SN",
    "issn": "SN",
    "note": "N1",
}


def write_ris(papers: Iterable[Paper]) -> Iterator[str]:
    for paper in papers:
        # A line break within a value could start what reads as another tag.
        values = ((tag, " ".join(value.split())) for tag, value in _tags(paper))
        yield "".join(f"{tag}  - {value}\n" for tag, value in values if value) + "ER  - \n\n"


def _name(name: Name) -> str:
    """`Family, Given, Jr.`. Zotero splits any name at its first comma, and none elsewhere."""
    if name.given:
        return ", ".join(filter(None, (name.family, name.given, name.suffix)))
    whole = name.family.replace(",", "")
    return whole + "," if split_name(whole).given else whole


def _tags(paper: Paper) -> Iterator[tuple[str, str]]:
    citation = paper.citation
    yield "TY", _TYPES.get(entry_type(paper), "GEN")
    yield "ID", citation.get("key") or paper.id
    for text in paper.texts:
        yield "TI" if text.lang == paper.lang else "TT", text.title
    yield from (("AU", _name(author)) for author in authors_of(paper))
    yield from (("A2", _name(editor)) for editor in editors_of(paper))
    yield from (("AD", affiliation) for affiliation in paper.affiliations)
    yield from (("T2", paper.venue), ("PY", str(paper.year or "")))
    yield from ((tag, citation.get(name, "")) for name, tag in _CITATION_TAGS.items())
    pages = re.split(r"\s*[-–—]+\s*", citation.get("pages", ""), maxsplit=1)
    yield from zip(("SP", "EP"), pages, strict=False)
    yield from (("DO", paper.doi), ("UR", paper.url), ("LA", paper.lang))
    yield from (("AB", text.abstract) for text in paper.texts)
    yield from (("KW", keyword) for text in paper.texts for keyword in text.keywords)
