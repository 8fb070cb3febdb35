"""A file of queries: one `{"id": ..., "text": ...}` a line."""

from pathlib import Path

from paperkin.errors import UsageError
from paperkin.papers import Skipped
from paperkin.readers.content import naming
from paperkin.readers.json_lines import JsonLine, read_json_lines
from paperkin.text.query import clean_query


def read_queries(path: Path) -> tuple[dict[str, str], list[Skipped]]:
    """Each query's text under its id, in the file's order, and the lines that are no query."""
    with naming(path):
        lines = list(read_json_lines(path))
    texts: dict[str, str] = {}
    skipped = []
    for line in lines:
        if isinstance(line, Skipped):
            skipped.append(line)
            continue
        try:
            name, text = _query(line)
            if name in texts:
                raise UsageError(f"an earlier query has the id {name!r}")
            texts[name] = text
        except UsageError as error:
            skipped.append(Skipped(line.place, str(error)))
    return texts, skipped


def _query(line: JsonLine) -> tuple[str, str]:
    """A query without an id is named by its line's number."""
    fields = {key.strip().lower(): value for key, value in line.values.items()}
    name, text = fields.get("id"), fields.get("text")
    if not isinstance(text, str):
        raise UsageError('no "text" string')
    if isinstance(name, bool | list | dict):
        raise UsageError('"id" is neither a string nor a number')
    return str(line.number if name in (None, "") else name), clean_query(text)
