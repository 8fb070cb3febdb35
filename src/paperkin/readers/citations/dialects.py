"""The tags of each tool that exports tagged text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Dialect:
    line: re.Pattern[str]
    """Matches a tag and its value."""
    openers: tuple[str, ...]
    """Tags that a record has once, most often first. Where exporters differ, there are several."""
    sources: Mapping[str, str]
    """Each field's tags. Those joined by `|` are alternatives, of which the first present wins."""


RIS = Dialect(
    re.compile(r"[ \t\ufeff]{0,3}([A-Z][A-Z0-9]|DOI)\s{1,3}[-–](?:\s|$|(?<=  -))(.*)"),
    ("TY",),
    {
        "type": "TY", "key": "ID", "title": "TI T1 TT", "abstract": "AB N2", "keywords": "KW",
        "authors": "AU|A1", "editor": "ED|A2", "affiliations": "AD", "lang": "LA",
        "venue": "JF T2 JO BT JA J2 J1", "year": "PY Y1 DA YR", "doi": "DO DOI DI M3 L3",
        "notes": "N1",
        "url": "UR L2 L3 LK", "files": "L1 L4", "volume": "VL", "number": "IS", "first_page": "SP",
        "last_page": "EP", "publisher": "PB", "address": "CY", "series": "T3", "edition": "ET",
        "issn": "SN", "short_title": "ST", "book_title": "CT|BT",
    },
)  # fmt: skip
MEDLINE = Dialect(
    re.compile(r"\ufeff?(?=.{4}-|ISSN -)([A-Z]{2,4}) *-(.*)"),
    ("PMID", "OWN"),
    {
        "type": "PT", "id": "PMID OID", "title": "TI|BTI TT", "abstract": "AB OAB",
        "keywords": "OT|MH", "authors": "FAU|AU|CN", "affiliations": "AD", "lang": "LA",
        "venue": "JT TA BTI", "year": "DP DEP", "doi": "AID LID", "volume": "VI", "number": "IP",
        "pages": "PG",
    },
)  # fmt: skip
WEB_OF_SCIENCE = Dialect(
    re.compile(r"\ufeff?([A-Z][A-Z0-9])(?: |$)(.*)"),
    ("PT",),
    {
        "type": "DT PT", "id": "UT", "title": "TI Z1", "abstract": "AB Z4", "keywords": "DE|ID",
        "authors": "AF|AU|CA", "affiliations": "C1", "lang": "LA", "venue": "SO CT",
        "year": "PY EA PD CY",
        "doi": "DI", "volume": "VL", "number": "IS", "first_page": "BP", "last_page": "EP",
        "publisher": "PU", "issn": "SN", "isbn": "BN",
    },
)  # fmt: skip
ENDNOTE = Dialect(
    re.compile(r"\ufeff?%(\S)(?: |$)(.*)"),
    ("0", "T"),
    {
        "type": "0", "key": "F", "title": "T Q", "abstract": "X", "keywords": "K", "authors": "A",
        "editor": "E", "affiliations": "+", "lang": "G", "venue": "J B", "year": "D 8", "doi": "R",
        "url": "U", "files": ">", "volume": "V", "number": "N", "pages": "P", "publisher": "I",
        "address": "C", "issn": "@", "notes": "Z",
    },
)  # fmt: skip
REFWORKS = Dialect(
    re.compile(r"\ufeff?([A-Z][A-Z0-9])(?: |$)(.*)"),
    ("RT",),
    {
        "type": "RT", "title": "T1 OT", "abstract": "AB", "keywords": "K1", "authors": "A1",
        "editor": "A2", "affiliations": "AD", "lang": "LA", "venue": "JF T2 JO", "year": "YR FD",
        "doi": "DO", "url": "UL LK", "volume": "VO", "number": "IS", "first_page": "SP",
        "last_page": "OP", "publisher": "PB", "address": "PP", "issn": "SN", "notes": "NO",
    },
)  # fmt: skip
COCHRANE = Dialect(
    re.compile(r"\ufeff?(Record|[A-Z]{2,3})(?: #(?=\d+ of \d)|: )(.*)"),
    ("Record",),
    {
        "type": "PT", "id": "ID", "title": "TI", "abstract": "AB", "keywords": "KY",
        "authors": "AU", "venue": "SO", "year": "YR", "doi": "DOI", "url": "US", "volume": "VL",
        "number": "NO", "pages": "PG", "lang": "LA",
    },
)  # fmt: skip
OVID = Dialect(
    re.compile(r"\ufeff?(<(?=\d+\.? ?>\s*$)|[A-Z][A-Z0-9](?=  [-–]))(?:  [-–])?(.*)"),
    ("<",),
    {
        "type": "PT", "id": "UI AN", "title": "TI OT", "abstract": "AB", "keywords": "KW|MH",
        "authors": "FA|AU", "affiliations": "IN", "venue": "JN|SO", "year": "YR DP SO",
        "doi": "DO", "lang": "LG",
    },
)  # fmt: skip
DIALECTS = (RIS, MEDLINE, ENDNOTE, WEB_OF_SCIENCE, REFWORKS, COCHRANE, OVID)
