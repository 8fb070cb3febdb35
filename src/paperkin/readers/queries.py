"""A file of queries: one `{"id": ..., "text": ...}` a line."""

import json
from pathlib import Path

from paperkin.errors import UnreadableError, UsageError
from paperkin.papers import Skipped
from paperkin.readers.content import read_text
from paperkin.text.query import check_query


def read_queries(path: Path) -> tuple[dict[str, str], list[Skipped]]:
    """Each query's text under its id, in the file's order, and the lines that are no query."""
    try:
        lines = read_text(path).split("\n")
    except UnreadableError as error:
        raise UnreadableError(f"{path}: {error}") from error
    texts: dict[str, str] = {}
    skipped = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            name, text = _query(line, number)
            if name in texts:
                raise UsageError(f"an earlier query has the id {name!r}")
            texts[name] = text
        except UsageError as error:
            skipped.append(Skipped(f"{path}, line {number}", str(error)))
    return texts, skipped


def _query(line: str, number: int) -> tuple[str, str]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        raise UsageError("not valid JSON") from None
    if not isinstance(record, dict):
        raise UsageError("not a JSON object")
    fields = {key.strip().lower(): value for key, value in record.items()}
    name, text = fields.get("id"), fields.get("text")
    if not isinstance(text, str):
        raise UsageError('no "text" string')
    if isinstance(name, bool | list | dict):
        raise UsageError('"id" is neither a string nor a number')
    check_query(text)
    return str(number if name in (None, "") else name), text
