"""Exports with a tag at the start of each line: RIS, MEDLINE and their kin.

rispy is not used: it gives no line numbers, and drops a record that lacks its `ER`.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.readers.citations.dialects import (
    DIALECTS,
    MEDLINE,
    OVID,
    RIS,
    WEB_OF_SCIENCE,
    Dialect,
)
from paperkin.readers.content import read_text
from paperkin.readers.entries import entry_record
from paperkin.readers.fields import split_names
from paperkin.readers.records import Item, ReadOptions
from paperkin.text.language_codes import script_of

_Tags = dict[str, list[str]]


_ISBN = re.compile(r"(?:\d-?){9}")


def read_tagged(path: Path, options: ReadOptions) -> Iterator[Item]:
    lines = read_text(path).replace("\xa0", " ").split("\n")
    dialect = _dialect_of(lines)
    for number, tags in _records(lines, dialect):
        entry = {field: _values(tags, sources) for field, sources in dialect.sources.items()}
        # Ovid writes a tag of its own after each `ER`.
        if any(entry.values()):
            _mend(entry, dialect)
            yield entry_record(entry, f"{path}, line {number}")


def _dialect_of(lines: list[str]) -> Dialect:
    for number, line in enumerate(lines):
        for dialect in DIALECTS:
            if (tagged := dialect.line.match(line)) and tagged[1] in dialect.openers:
                # Ovid numbers the records of its RIS too.
                is_ris = dialect is OVID and any(x.startswith("TY  -") for x in lines[number:][:60])
                return RIS if is_ris else dialect
    if any(line.startswith(("TI  - ", "T1  - ")) for line in lines[:100]):
        return RIS
    raise UnreadableError("no record found: in RIS each starts with a line such as `TY  - JOUR`")


def _records(lines: list[str], dialect: Dialect) -> Iterator[tuple[int, _Tags]]:
    """Each record with its first line's number. It ends at `ER`, or where the next begins."""
    titles = set(re.split("[ |]", dialect.sources["title"]))
    read = {tag for tags in dialect.sources.values() for tag in re.split("[ |]", tags)}
    tags: dict[str, list[list[str]]] = {}
    start, leading, last, follows_gap = 0, "", "", False
    value: list[str] = []
    for number, line in enumerate([*lines, None], 1):
        tagged = dialect.line.match(line) if line else None
        tag = tagged[1] if tagged else ""
        # Whichever tag the file starts with starts its other records too.
        leads = tag == leading and follows_gap and not titles.isdisjoint(tags)
        is_repeat = tag in tags and (tag in dialect.openers or (leads and tag != last))
        opens = is_repeat or (tag in dialect.openers and (leads or read.isdisjoint(tags)))
        if line is None or opens or tag == "ER":
            if tags:
                yield start, {tag: list(map("\n".join, values)) for tag, values in tags.items()}
            tags, value = {}, []
        if not tagged:
            value.append((line or "").strip())
        elif tags or tag not in ("ER", "EF", "FN", "VR"):
            start, leading, last = start if tags else number, leading or tag, tag
            value = [tagged[2].strip()]
            tags.setdefault(tag, []).append(value)
        follows_gap = not (line or "").strip()


def _values(tags: _Tags, sources: str) -> list[str]:
    values: list[str] = []
    for alternatives in sources.split():
        values += next((tags[tag] for tag in alternatives.split("|") if tag in tags), ())
    return [value.strip() for value in values]


def _mend(entry: dict[str, list[str]], dialect: Dialect) -> None:
    """What a second line of a value means differs by field and by dialect."""
    if dialect is MEDLINE:
        entry["keywords"] = [
            " ".join(value.replace("*", "").split()) for value in entry["keywords"]
        ]
        entry["title"] = [re.sub(r"(?s)^\[(.*)\]\.?$", r"\1", title) for title in entry["title"]]
        return
    if dialect is OVID:
        entry["venue"] = [venue.partition(". ")[0] for venue in entry["venue"]]
    entry["authors"] = [name for value in entry["authors"] for name in _names(value)]
    if dialect is WEB_OF_SCIENCE:
        entry["keywords"] = [value.replace("\n", " ") for value in entry["keywords"]]
        addresses = (line for value in entry["affiliations"] for line in value.split("\n"))
        entry["affiliations"] = [address.rpartition("] ")[2] for address in addresses]
    elif entry.get("issn") and _ISBN.match(entry["issn"][0]):
        entry["isbn"] = entry.pop("issn")
    if dialect is RIS:
        _mend_titles(entry)


def _names(value: str) -> list[str]:
    lines = value.split("\n")
    return [name for line in lines for name in (split_names(line) if ";" in line else [line])]


def _mend_titles(entry: dict[str, list[str]]) -> None:
    """`BT` is the title of a book and the venue of a chapter. In `ST`, Scopus has the original."""
    if not entry["title"]:
        entry["title"] = entry["book_title"]
        entry["venue"] = [venue for venue in entry["venue"] if venue not in entry["title"]]
    scripts = {script_of(title.lower()) for title in entry["title"]}
    others = [short for short in entry["short_title"] if short not in "".join(entry["title"])]
    entry["title"] += [title for title in others if script_of(title.lower()) not in scripts]
