"""Zotero's items as records."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from paperkin.readers.entries import entry_record
from paperkin.readers.fields import person
from paperkin.readers.records import Item, ReadOptions
from paperkin.readers.zotero.attachments import attachments_in, origin_of
from paperkin.readers.zotero.marginalia import Marginalia
from paperkin.readers.zotero.snapshot import snapshot

_ITEMS = """
    SELECT itemID, key, groupID, typeName FROM live LEFT JOIN groups USING (libraryID)
    WHERE typeName NOT IN ('attachment', 'note', 'annotation') ORDER BY itemID
"""
# Each type has its own names for some fields: a thesis's `university` is its `publisher`.
_VALUES = """
    SELECT itemID, fieldName, value
    FROM live JOIN itemData USING (itemID) JOIN itemDataValues USING (valueID)
    LEFT JOIN baseFieldMappings USING (itemTypeID, fieldID)
    JOIN fields ON fields.fieldID = coalesce(baseFieldID, itemData.fieldID)
"""
_CREATORS = """
    SELECT itemID, creatorType, primaryField, lastName, firstName
    FROM live JOIN itemCreators USING (itemID) JOIN creators USING (creatorID)
    JOIN creatorTypes USING (creatorTypeID)
    LEFT JOIN itemTypeCreatorTypes USING (itemTypeID, creatorTypeID)
    ORDER BY itemID, orderIndex
"""
# An automatic tag is a keyword that came with the item. The owner's own, like "to read", are not.
_KEYWORDS = """
    SELECT itemID, name FROM itemTags JOIN tags USING (tagID) WHERE itemTags.type = 1 ORDER BY name
"""
_FIELDS = {
    "title": "title",
    "abstractNote": "abstract",
    "language": "lang",
    "publicationTitle": "venue",
    "conferenceName": "venue",
    "date": "year",
    "DOI": "doi",
    "url": "url",
    "extra": "notes",
    "citationKey": "key",
    "volume": "volume",
    "issue": "number",
    "number": "number",
    "pages": "pages",
    "publisher": "publisher",
    "place": "address",
    "series": "series",
    "edition": "edition",
    "ISSN": "issn",
    "ISBN": "isbn",
}
# Before Zotero 8 gave it a field, Better BibTeX pinned a key in Extra.
_PINNED_KEY = re.compile(r"^Citation Key: *(\S+)", re.I | re.M)

Entries = defaultdict[int, defaultdict[str, list[str]]]


def read_zotero(path: Path, options: ReadOptions) -> Iterator[Item]:
    with snapshot(path) as database:
        entries, marginalia = _entries(database), Marginalia(database)
        items = database.execute(_ITEMS).fetchall()
        files = defaultdict(list)
        for attachment in attachments_in(database, Path(), marginalia):
            files[attachment.parent].append(attachment.path.as_posix())
    for item, key, group, kind in items:
        origin = origin_of(key, group)
        record = entry_record({**entries.pop(item, {}), "type": [kind]}, f"{path}, item {key}")
        labels, notes = marginalia.labels(item), marginalia.notes(item)
        yield replace(record, origin=origin, files=tuple(files[origin]), labels=labels, notes=notes)


def _entries(database: sqlite3.Connection) -> Entries:
    entries: Entries = defaultdict(lambda: defaultdict(list))
    order = {name: place for place, name in enumerate(_FIELDS)}
    values = (row for row in database.execute(_VALUES) if row[1] in _FIELDS and row[2])
    for item, name, value in sorted(values, key=lambda row: order[row[1]]):
        entries[item][_FIELDS[name]].append(str(value))
    for entry in entries.values():
        entry["key"] += _PINNED_KEY.findall("\n".join(entry["notes"]))
    for item, role, is_primary, family, given in database.execute(_CREATORS):
        if is_primary or role in ("author", "editor"):
            field = "editor" if role == "editor" else "authors"
            entries[item][field].append(person(str(family or ""), str(given or "")))
    for item, keyword in database.execute(_KEYWORDS):
        entries[item]["keywords"].append(str(keyword))
    return entries
