"""Which reader a file needs. Its content decides where it can, and else its name."""

import re
from importlib import import_module
from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.readers.content import plain_name, read_start
from paperkin.readers.records import Reader

_START_BYTES = 16_384
# A format is named by its module, which has `read_<module>` and is imported only when needed.
_BY_SUFFIX = {
    suffix: module
    for module, suffixes in {
        "jsonl": ".jsonl .ndjson",
        "xml_formats": ".xml .nxml .jats",
    }.items()
    for suffix in suffixes.split()
}
_BY_CONTENT = {
    "xml_formats": re.compile(rb"\A\s*<(?:\?xml|OAI-PMH|article|journal|record)"),
    "jsonl": re.compile(rb"\A\s*\{"),
}


def reader_for(path: Path) -> Reader:
    module = _format_of(read_start(path, _START_BYTES), plain_name(path).suffix.lower())
    reader: Reader = getattr(import_module(f"paperkin.readers.{module}"), f"read_{module}")
    return reader


def _format_of(start: bytes, suffix: str) -> str:
    # Every mark is ASCII, which without its zero bytes reads the same in UTF-16.
    marks = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    if not marks.strip():
        raise UnreadableError("the file is empty")
    for module, pattern in _BY_CONTENT.items():
        if pattern.search(marks):
            return module
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    raise UnreadableError("not a format that Paperkin reads")
