"""CSL-JSON, as Zotero, Pandoc and doi.org give it."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from paperkin.errors import UnreadableError
from paperkin.papers import Skipped
from paperkin.readers import fields
from paperkin.readers.content import read_text
from paperkin.readers.entries import entry_record
from paperkin.readers.jsonl import read_jsonl, read_object
from paperkin.readers.records import Item, ReadOptions, Record

# Each of our fields, with the keys that give it, best first: CSL's, Zotero's, plain words.
_SOURCES = {
    "type": "type itemtype", "key": "citation-key citationkey citekey", "lang": "language lang",
    "title": "title original-title", "abstract": "abstract abstractnote",
    "keywords": "keyword keywords",
    "venue": "container-title publicationtitle proceedingstitle event-title event journal",
    "year": "issued published published-print published-online year date available-date "
    "event-date original-date",
    "doi": "doi", "url": "url", "volume": "volume",
    "number": "issue number", "pages": "page pages", "publisher": "publisher",
    "address": "publisher-place", "series": "collection-title", "edition": "edition",
    "issn": "issn", "isbn": "isbn", "files": "file", "notes": "note extra",
}  # fmt: skip
# An array may as well hold the objects of Paperkin's JSONL.
_OWN_KEYS = frozenset(("texts", "lang", "body", "venue", "affiliations"))
_FOREIGN_KEYS = frozenset(("author", "creators", "issued", "container-title", "type"))
_ENVELOPES = ("message", "items", "references", "papers", "records", "data")


def read_csl(path: Path, options: ReadOptions) -> Iterator[Item]:
    text = read_text(path)
    try:
        content = json.loads(text, strict=False, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and text.lstrip().startswith("{"):
            yield from read_jsonl(path, options)
            return
        raise UnreadableError(f"not valid JSON at line {error.lineno}: {error.msg}") from error
    except RecursionError as error:
        raise UnreadableError("the JSON is nested too deeply") from error
    for name in _ENVELOPES:
        if isinstance(content, dict) and isinstance(content.get(name), list | dict):
            content = content if "title" in content else content[name]
    warned: set[str] = set()
    for number, item in enumerate(content if isinstance(content, list) else [content], 1):
        place = f"{path}, item {number}"
        if not isinstance(item, dict):
            yield Skipped(place, "not a JSON object")
        elif _OWN_KEYS.isdisjoint(item) or not _FOREIGN_KEYS.isdisjoint(item):
            yield _record(item, place)
        else:
            yield from read_object(item, place, warned)


def _record(item: dict[str, Any], place: str) -> Record:
    item = {key.strip().lower(): value for key, value in item.items()}
    entry = {
        field: [text for key in keys.split() if key in item for text in _strings(item[key])]
        for field, keys in _SOURCES.items()
    }
    # Without a citation key, Zotero's id is the address of the item in its owner's account.
    entry["key"] += [name for name in _strings(item.get("id")) if "://" not in name]
    entry["authors"] = _people(item.get("author") or item.get("authors") or item.get("creators"))
    entry["editor"] = _people(item.get("editor"))
    return entry_record(entry, place)


def _strings(value: object, depth: int = 4) -> list[str]:
    """The strings in a value: Crossref wraps a title in a list, and a date is nested in three."""
    if isinstance(value, str):
        return [value]
    if isinstance(value, dict) and "date-parts" in value:  # Its `season` may hold another year.
        value = [value["date-parts"], value.get("raw"), value.get("literal")]
    members = (
        value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    )
    return [text for member in members if depth for text in _strings(member, depth - 1)]


def _people(value: object) -> list[str]:
    if isinstance(value, str):
        return list(fields.split_names(value))
    return [_name(person) for person in (value if isinstance(value, list) else [value])]


def _name(person: object) -> str:
    if not isinstance(person, dict):
        return " ".join(_strings(person))
    parts = {key.lower(): value for key, value in person.items() if isinstance(value, str)}

    def joined(*keys: str) -> str:
        return " ".join(parts[key] for key in keys if key in parts)

    family = joined("non-dropping-particle", "family", "lastname")
    given = joined("given", "firstname", "dropping-particle", "suffix")
    return fields.person(family, given) or fields.organisation(joined("literal", "name"))
