"""The objects of a JSON Lines file, whether they are papers or queries."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from paperkin.errors import UnreadableError
from paperkin.papers import Skipped
from paperkin.readers import limits
from paperkin.readers.content import plain_size, read_text

# An escaped character takes six.
_LONGEST_LINE = 6 * limits.MAX_RECORD_CHARS
_ASIDES = ("#", "//", "```")
# `NaN` is how pandas writes a missing value; a raw tab in a string does no harm.
_decode = json.JSONDecoder(parse_constant=lambda name: None, strict=False).decode


class JsonLine(NamedTuple):
    values: dict[str, Any]
    number: int
    place: str


def read_json_lines(path: Path) -> Iterator[JsonLine | Skipped]:
    if (size := plain_size(path)) > limits.MAX_STREAMED_BYTES:
        raise UnreadableError(limits.STREAM_TOO_LARGE)
    if size > limits.STREAMED_FROM_BYTES:
        yield from _objects(_streamed(path), path)
        return
    text = read_text(path)
    if members := _array(text):
        for number, values in enumerate(members, 1):
            yield _line(values, number, f"{path}, item {number}")
    else:
        yield from _objects(text.split("\n"), path)


def _objects(lines: Iterable[str], path: Path) -> Iterator[JsonLine | Skipped]:
    for number, line in enumerate(lines, 1):
        line = line.lstrip("\ufeff").strip()
        if line and not line.startswith(_ASIDES):
            yield _parse(line.removesuffix(","), number, f"{path}, line {number}")


def _streamed(path: Path) -> Iterator[str]:
    try:
        with path.open(encoding="utf-8") as file:
            while line := file.readline(_LONGEST_LINE + 1):
                if len(line) > _LONGEST_LINE:
                    raise UnreadableError(f"a line is {limits.RECORD_TOO_LARGE}")
                yield line
    except UnicodeDecodeError as error:
        raise UnreadableError("JSON Lines of this size must be in UTF-8") from error


def _array(text: str) -> list[Any]:
    """The members, if the whole file is one array."""
    try:
        return list(_decode(text)) if text[:100].lstrip().startswith("[") else []
    except (RecursionError, ValueError):
        return []


def _parse(line: str, number: int, place: str) -> JsonLine | Skipped:
    if len(line) > _LONGEST_LINE:
        return Skipped(place, limits.RECORD_TOO_LARGE)
    try:
        values = _decode(line)
    except json.JSONDecodeError as error:
        return Skipped(place, f"not valid JSON ({error.msg.lower()}: column {error.colno})")
    except (RecursionError, ValueError):
        return Skipped(place, "not valid JSON (nested too deeply, or a number is too long)")
    return _line(values, number, place)


def _line(values: object, number: int, place: str) -> JsonLine | Skipped:
    if not isinstance(values, dict):
        return Skipped(place, "not a JSON object")
    return JsonLine(values, number, place)
