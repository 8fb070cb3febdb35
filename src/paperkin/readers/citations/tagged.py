"""Exports with a tag at the start of each line: RIS, MEDLINE, Web of Science and EndNote's own.

rispy is not used: it gives no line numbers, and drops a record that lacks its `ER`.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.readers.content import read_text
from paperkin.readers.entries import entry_record
from paperkin.readers.records import Item, ReadOptions
from paperkin.text.language_codes import script_of

_Tags = dict[str, list[str]]


@dataclass(frozen=True, slots=True)
class _Dialect:
    line: re.Pattern[str]
    """Matches a tag and its value."""
    openers: tuple[str, ...]
    """Tags that a record has once, and starts with. Where exporters differ, there are several."""
    sources: Mapping[str, str]
    """Each field's tags. Those joined by `|` are alternatives, of which the first present wins."""


_RIS = _Dialect(
    re.compile(r"[ \t\ufeff]{0,3}([A-Z][A-Z0-9]|DOI)\s{1,3}[-–](?:\s|$|(?<=  -))(.*)"),
    ("TY",),
    {
        "type": "TY", "key": "ID", "title": "TI T1 TT", "abstract": "AB N2", "keywords": "KW",
        "authors": "AU|A1", "editor": "ED|A2", "affiliations": "AD", "lang": "LA",
        "venue": "JF T2 JO BT JA J2 J1", "year": "PY Y1 DA", "doi": "DO DOI DI M3",
        "url": "UR L2 L3 LK", "files": "L1 L4", "volume": "VL", "number": "IS", "first_page": "SP",
        "last_page": "EP", "publisher": "PB", "address": "CY", "series": "T3", "edition": "ET",
        "issn": "SN", "short_title": "ST", "book_title": "CT|BT",
    },
)  # fmt: skip
_MEDLINE = _Dialect(
    re.compile(r"\ufeff?(?=.{4}-|ISSN -)([A-Z]{2,4}) *-(.*)"),
    ("PMID", "OWN"),
    {
        "type": "PT", "id": "PMID OID", "title": "TI|BTI TT", "abstract": "AB OAB",
        "keywords": "OT|MH", "authors": "FAU|AU|CN", "affiliations": "AD", "lang": "LA",
        "venue": "JT TA BTI", "year": "DP", "doi": "AID LID", "volume": "VI", "number": "IP",
        "pages": "PG",
    },
)  # fmt: skip
_WEB_OF_SCIENCE = _Dialect(
    re.compile(r"\ufeff?([A-Z][A-Z0-9])(?: |$)(.*)"),
    ("PT",),
    {
        "type": "DT PT", "id": "UT", "title": "TI Z1", "abstract": "AB Z4", "keywords": "DE|ID",
        "authors": "AF|AU", "affiliations": "C1", "lang": "LA", "venue": "SO", "year": "PY EA",
        "doi": "DI", "volume": "VL", "number": "IS", "first_page": "BP", "last_page": "EP",
        "publisher": "PU", "issn": "SN", "isbn": "BN",
    },
)  # fmt: skip
_ENDNOTE = _Dialect(
    re.compile(r"\ufeff?%(\S)(?: |$)(.*)"),
    ("0", "T"),
    {
        "type": "0", "key": "F", "title": "T Q", "abstract": "X", "keywords": "K", "authors": "A",
        "editor": "E", "affiliations": "+", "lang": "G", "venue": "J B", "year": "D 8", "doi": "R",
        "url": "U", "files": ">", "volume": "V", "number": "N", "pages": "P", "publisher": "I",
        "address": "C", "issn": "@",
    },
)  # fmt: skip
_DIALECTS = (_RIS, _MEDLINE, _ENDNOTE, _WEB_OF_SCIENCE)
_ISBN = re.compile(r"(?:\d-?){9}")


def read_tagged(path: Path, options: ReadOptions) -> Iterator[Item]:
    lines = read_text(path).split("\n")
    dialect = _dialect_of(lines)
    for number, tags in _records(lines, dialect):
        entry = {field: _values(tags, sources) for field, sources in dialect.sources.items()}
        # Ovid writes a tag of its own after each `ER`.
        if any(entry.values()):
            _mend(entry, dialect)
            yield entry_record(entry, f"{path}, line {number}")


def _dialect_of(lines: list[str]) -> _Dialect:
    for line in lines:
        for dialect in _DIALECTS:
            if (tagged := dialect.line.match(line)) and tagged[1] in dialect.openers:
                return dialect
    raise UnreadableError("no record found: in RIS each starts with a line such as `TY  - JOUR`")


def _records(lines: list[str], dialect: _Dialect) -> Iterator[tuple[int, _Tags]]:
    """Each record with its first line's number. It ends at `ER`, or where the next begins."""
    tags: dict[str, list[list[str]]] = {}
    start = 0
    value: list[str] = []
    for number, line in enumerate([*lines, None], 1):
        tagged = dialect.line.match(line) if line else None
        tag = tagged[1] if tagged else ""
        opens = tag in dialect.openers and (tag in tags or len(dialect.openers) == 1)
        if line is None or opens or tag == "ER":
            if tags:
                yield start, {tag: list(map("\n".join, values)) for tag, values in tags.items()}
            tags, value = {}, []
        if not tagged:
            value.append((line or "").strip())
        elif tags or tag not in ("ER", "EF", "FN", "VR"):
            start = start if tags else number
            value = [tagged[2].strip()]
            tags.setdefault(tag, []).append(value)


def _values(tags: _Tags, sources: str) -> list[str]:
    values: list[str] = []
    for alternatives in sources.split():
        values += next((tags[tag] for tag in alternatives.split("|") if tag in tags), ())
    return [value.strip() for value in values]


def _mend(entry: dict[str, list[str]], dialect: _Dialect) -> None:
    """What a second line of a value means differs by field and by dialect."""
    if dialect is _MEDLINE:
        entry["keywords"] = [
            " ".join(value.replace("*", "").split()) for value in entry["keywords"]
        ]
        entry["title"] = [re.sub(r"(?s)^\[(.*)\]\.?$", r"\1", title) for title in entry["title"]]
        return
    entry["authors"] = [name for value in entry["authors"] for name in re.split("\n|; ", value)]
    if dialect is _WEB_OF_SCIENCE:
        entry["keywords"] = [value.replace("\n", " ") for value in entry["keywords"]]
        addresses = (line for value in entry["affiliations"] for line in value.split("\n"))
        entry["affiliations"] = [address.rpartition("] ")[2] for address in addresses]
    elif entry["issn"] and _ISBN.match(entry["issn"][0]):
        entry["isbn"] = entry.pop("issn")
    if dialect is _RIS:
        _mend_titles(entry)


def _mend_titles(entry: dict[str, list[str]]) -> None:
    """`BT` is the title of a book and the venue of a chapter. In `ST`, Scopus has the original."""
    if not entry["title"]:
        entry["title"] = entry["book_title"]
        entry["venue"] = [venue for venue in entry["venue"] if venue not in entry["title"]]
    scripts = {script_of(title.lower()) for title in entry["title"]}
    others = [short for short in entry["short_title"] if short not in "".join(entry["title"])]
    entry["title"] += [title for title in others if script_of(title.lower()) not in scripts]
