"""Which reader a file needs. Its content decides where it can, and else its name."""

import re
from importlib import import_module
from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.readers.content import decode, plain_name, read_start
from paperkin.readers.records import Reader
from paperkin.readers.tables.columns import match_columns
from paperkin.readers.zotero.snapshot import is_zotero

_START_BYTES = 65_536
_HEADER_LINES = 8
# Each format's module has `read_<format>`, and is imported only when needed.
_MODULES = {
    "bibtex": "citations.bibtex",
    "csl": "citations.csl",
    "tagged": "citations.tagged",
    "delimited": "tables.delimited",
    "rusnlp": "tables.rusnlp",
    "zotero": "zotero.items",
    "xml": "xml.vocabularies",
    "pdf": "documents.pdf",
    "plain_text": "documents.plain_text",
    "latex": "drafts.latex",
    "office": "office",
    "jsonl": "jsonl",
}
_BY_SIGNATURE = {b"SQLite format 3\0": "rusnlp", b"PK\3\4": "office"}
_BY_SUFFIX = {
    suffix: form
    for form, suffixes in {
        "bibtex": ".bib .bibtex .biblatex",
        "tagged": ".ris .nbib .ciw .enw",
        "csl": ".json",
        "jsonl": ".jsonl .ndjson",
        "delimited": ".csv .tsv .tab",
        "xml": ".xml .nxml .jats",
        "latex": ".tex .ltx .latex",
        "plain_text": ".txt .text .md .markdown",
    }.items()
    for suffix in suffixes.split()
}
_BY_CONTENT = {
    "xml": rb"\A\s*<(?:\?xml|!DOCTYPE|(?:\w+:)?(?:OAI-PMH|article|journal|record|xml|Pubmed\w+)\b)",
    "csl": rb'\A\s*(?:\[\s*\{|\{\s*")',
    "tagged": rb"(?m)\A(?:.*\n){0,12}(?:TY {1,2}-|PMID- |OWN - |%0 \w|PT [A-Z]\r?\n"
    rb"|RT [A-Z].*\n\s*[A-Z][A-Z\d][ \xa0\xc2]|Record #\d+ of \d|(?:[A-Z][A-Z\d]  - .*\n){3})",
    # An entry comes first, but for comments and the two lines that Scopus puts above it.
    "bibtex": rb"\A(?:[ \t\r]*+(?:%.*+)?\n)*+(?:[^@\n]*+\n){0,4}\s*@\w+[ \t]*[{(]",
}
_WEB_PAGE = re.compile(rb"\A\s*(?:<\?xml[^>]*>\s*)?<(?:!DOCTYPE\s+)?html\b", re.I)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def format_of(path: Path) -> str:
    return _format_of(read_start(path, _START_BYTES), plain_name(path).suffix.lower())


def reader_for(path: Path) -> Reader:
    form = format_of(path)
    if form == "rusnlp" and is_zotero(path):
        form = "zotero"
    reader: Reader = getattr(import_module(f"paperkin.readers.{_MODULES[form]}"), f"read_{form}")
    return reader


def _format_of(start: bytes, suffix: str) -> str:
    if start.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in start[:1024]):
        return "pdf"
    for signature, form in _BY_SIGNATURE.items():
        if start.startswith(signature):
            return form
    if start.startswith(_OLD_OFFICE):
        raise UnreadableError("an old or encrypted Office file; save it as .xlsx, .csv or .docx")
    # Every mark is ASCII, which without its zero bytes reads the same in UTF-16.
    marks = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    marks = re.sub(rb"\r\n?", b"\n", marks)
    if not marks.strip():
        raise UnreadableError("the file is empty")
    if _WEB_PAGE.match(marks):
        raise UnreadableError("a web page, which is not a format that Paperkin reads")
    named = _BY_SUFFIX.get(suffix)
    found = next((form for form, mark in _BY_CONTENT.items() if re.match(mark, marks)), None)
    # One line of JSONL looks like JSON, and Markdown may quote an entry of any format.
    if (named, found) == ("jsonl", "csl") and not marks.lstrip().startswith(b"["):
        return "jsonl"
    if suffix in (".md", ".markdown"):
        return "plain_text"
    if named == "latex":
        return named
    if not found and named in (None, "plain_text") and _starts_with_header(start):
        return "delimited"
    if chosen := found or named:
        return chosen
    raise UnreadableError("not a format that Paperkin reads")


def _starts_with_header(start: bytes) -> bool:
    """Excel and Web of Science save their tables as `.txt`, perhaps with a heading above."""
    lines = start.split(b"\n" if b"\n" in start else b"\r", _HEADER_LINES)[:_HEADER_LINES]
    ends = (n for n, line in enumerate(lines, 1) if n == 1 or line.count(b"\t") > 1)
    return any(_ends_with_header(start[: sum(map(len, lines[:end])) + end - 1]) for end in ends)


def _ends_with_header(top: bytes) -> bool:
    try:
        text = decode(top.removesuffix(b"\0") if len(top) % 2 else top)
    except UnreadableError:
        return False
    cells = re.split("[\t;,]", text.strip().rpartition("\n")[2])
    return len(match_columns(cells, {})) > 1 and all(len(cell) < 60 for cell in cells)
