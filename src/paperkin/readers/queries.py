"""A file of queries: one `{"id": ..., "text": ...}` a line."""

from pathlib import Path

from paperkin.errors import UsageError
from paperkin.papers import Skipped
from paperkin.readers.content import naming
from paperkin.readers.json_lines import JsonLine, read_json_lines
from paperkin.text.query import clean_query


class Queries(dict[str, str]):
    def __init__(self) -> None:
        self.within: dict[str, str] = {}
        """For a query that has `"in"`, the id of the paper to look in."""


def read_queries(path: Path) -> tuple[Queries, list[Skipped]]:
    """Each query's text under its id, in the file's order, and the lines that are no query."""
    with naming(path):
        lines = list(read_json_lines(path))
    texts = Queries()
    skipped = []
    for line in lines:
        if isinstance(line, Skipped):
            skipped.append(line)
            continue
        try:
            name, text, paper_id = _query(line)
            if name in texts:
                raise UsageError(f"an earlier query has the id {name!r}")
            texts[name] = text
            if paper_id:
                texts.within[name] = paper_id
        except UsageError as error:
            skipped.append(Skipped(line.place, str(error)))
    return texts, skipped


def _query(line: JsonLine) -> tuple[str, str, str]:
    """A query without an id is named by its line's number."""
    fields = {key.strip().lower(): value for key, value in line.values.items()}
    name, text = fields.get("id"), fields.get("text")
    if not isinstance(text, str):
        raise UsageError('no "text" string')
    for key in ("id", "in"):
        if isinstance(fields.get(key), bool | list | dict):
            raise UsageError(f'"{key}" is neither a string nor a number')
    paper_id = "" if fields.get("in") is None else str(fields["in"])
    return str(line.number if name in (None, "") else name), clean_query(text), paper_id
