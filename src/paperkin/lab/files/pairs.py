"""Which texts are versions of each other: JSONL records with a `mate`, or two columns of ids."""

from pathlib import Path
from typing import NamedTuple

from paperkin.errors import UnreadableError
from paperkin.papers import Paper, Skipped
from paperkin.readers.content import naming, read_text
from paperkin.readers.json_lines import read_json_lines
from paperkin.readers.jsonl import read_object
from paperkin.readers.records import Record
from paperkin.readers.tables.plain_table import read_table


class Pairs(NamedTuple):
    ids: list[tuple[str, str]]
    papers: dict[str, Paper]
    """The texts that the file holds itself, with mates or without."""


def read_pairs(path: Path) -> Pairs:
    with naming(path):
        has_records = read_text(path).lstrip().startswith(("{", "[", "```json"))
    pairs = _from_records(path) if has_records else _from_table(path)
    if not pairs.ids:
        raise UnreadableError(f'{path} has no pairs: give two ids a line, or JSONL with a "mate".')
    return pairs


def _from_table(path: Path) -> Pairs:
    ids = []
    for number, row in read_table(path):
        cells = list(filter(None, row))
        if len(cells) == 2:
            ids.append((cells[0], cells[1]))
        elif ids:
            raise UnreadableError(f"{path}, line {number}: a line should be two ids.")
    return Pairs(ids, {})


def _from_records(path: Path) -> Pairs:
    pairs = Pairs([], {})
    for line in read_json_lines(path):
        if isinstance(line, Skipped):
            raise UnreadableError(f"{line.place}: {line.reason}.")
        fields = {name.strip().lower(): value for name, value in line.values.items()}
        if fields.get("id") in (None, ""):
            raise UnreadableError(f'{line.place}: a record needs an "id".')
        if fields.get("mate") not in (None, ""):
            pairs.ids.append((str(fields["id"]), str(fields["mate"])))
        fields["body"] = fields.get("body") or fields.get("text")
        for item in read_object(fields, line.place, set()):
            if isinstance(item, Record):
                pairs.papers[item.paper.id] = item.paper
    return pairs
