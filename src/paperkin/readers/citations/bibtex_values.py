"""A BibTeX value as written, with its delimiters, `#` and `@string` names resolved."""

import re
from collections.abc import Mapping

from paperkin.errors import UnreadableError
from paperkin.readers import limits

_FLAT = re.compile(r'\{([^{}]*+)\}|"([^"{}]*+)"')
_MARK = re.compile(r'\\[{}"#]|[{}"#]')
_ENTRY_START = re.compile(r"^(?=[ \t]*@)", re.M)
_ESCAPED_BRACE = re.compile(r"(?<!\\)\\([{}])")
# Some exporters misplace the backslash of a Cyrillic letter's command.
_BRACED_LETTER = re.compile(r"\\\{((?:CYR|cyr)[A-Za-z]+)\\?\}")


def with_counted_braces(text: str) -> str:
    """BibTeX counts `\\{` as a brace, and bibtexparser does not. Where only BibTeX's count comes
    out even, the backslash goes."""
    if not _ESCAPED_BRACE.search(text):
        return text
    return "".join(map(_counted, _ENTRY_START.split(_BRACED_LETTER.sub(r"{\\\1}", text))))


def _counted(entry: str) -> str:
    escaped = _ESCAPED_BRACE.findall(entry)
    is_lopsided = escaped.count("{") != escaped.count("}")
    is_even = entry.count("{") == entry.count("}")
    return _ESCAPED_BRACE.sub(r"\1", entry) if is_lopsided and is_even else entry


def resolve(value: str, strings: Mapping[str, str]) -> str:
    """An unknown name stands for itself: the file that defines it may not have come along."""
    if flat := _FLAT.fullmatch(value):
        return flat[1] or flat[2] or ""
    parts = [
        part[1:-1] if part.startswith(("{", '"')) else strings.get(part.lower(), part)
        for part in _parts(value)
    ]
    if sum(map(len, parts)) > max(len(value), limits.MAX_EXPANDED_CHARS):
        raise UnreadableError(f"expands past the limit of {limits.MAX_EXPANDED_CHARS:,} characters")
    return "".join(parts)


def _parts(value: str) -> list[str]:
    """Delimited strings and bare names, in order."""
    parts: list[str] = []
    start = depth = 0
    quoted = False
    for mark in _MARK.finditer(value):
        sign, was_outside = mark[0], depth == 0 and not quoted
        depth += (sign == "{") - (sign == "}")
        quoted ^= sign == '"' and depth == 0
        if depth > limits.MAX_NESTING:
            raise UnreadableError(f"braces nested deeper than the limit of {limits.MAX_NESTING}")
        if was_outside and len(sign) == 1:
            parts.append(_bare(value[start : mark.start()]))
            start = mark.end() if sign == "#" else mark.start()
        elif depth == 0 and not quoted and len(sign) == 1:
            parts.append(value[start : mark.end()])
            start = mark.end()
    parts.append(_bare(value[start:]))
    return parts


def _bare(text: str) -> str:
    name = re.sub("%.*", "", text).strip()
    if "=" in name:
        raise UnreadableError("a comma is missing after it")
    return name
