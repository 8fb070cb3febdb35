"""A BibTeX value as written, with its delimiters, `#` and `@string` names resolved."""

import re
from collections.abc import Mapping

from paperkin.errors import UnreadableError
from paperkin.readers import limits

_FLAT = re.compile(r'\{([^{}]*+)\}|"([^"{}]*+)"')
_MARK = re.compile(r'\\[{}"#]|[{}"#]')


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
