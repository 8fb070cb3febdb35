"""What the owner added to Zotero's items: tags, collections and notes."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable

from paperkin.papers import Labels
from paperkin.text.cleaning import clean, clean_body

_TAGS = "SELECT itemID, name FROM itemTags JOIN tags USING (tagID) ORDER BY name"
# A group's library counts as a collection around its own. One in the trash takes its parts along.
_COLLECTIONS = """
    WITH RECURSIVE kept AS (
        SELECT * FROM collections
        WHERE collectionID NOT IN (SELECT collectionID FROM deletedCollections)
    ), paths (collectionID, path) AS (
        SELECT collectionID, coalesce(groups.name || '/', '') || collectionName
        FROM kept LEFT JOIN groups USING (libraryID) WHERE parentCollectionID IS NULL
        UNION ALL
        SELECT kept.collectionID, path || '/' || collectionName
        FROM kept JOIN paths ON paths.collectionID = parentCollectionID
    ), filed AS (SELECT itemID, path FROM collectionItems JOIN paths USING (collectionID))
    SELECT itemID, path FROM filed
    UNION SELECT itemID, name FROM live JOIN groups USING (libraryID)
        WHERE itemID NOT IN (SELECT itemID FROM filed)
    ORDER BY 2
"""
# An attachment may have a note of its own, which is its item's if it has one.
_NOTES = """
    SELECT coalesce(itemAttachments.parentItemID, itemNotes.parentItemID, itemID), note
    FROM itemNotes JOIN live USING (itemID) LEFT JOIN itemAttachments USING (itemID)
    ORDER BY itemID
"""
_ANNOTATIONS = """
    SELECT coalesce(pdf.parentItemID, pdf.itemID),
           coalesce(text, '') || char(10, 10) || coalesce(comment, '')
    FROM itemAnnotations AS own JOIN itemAttachments AS pdf ON pdf.itemID = own.parentItemID
    WHERE own.itemID IN (SELECT itemID FROM live) AND pdf.itemID IN (SELECT itemID FROM live)
    ORDER BY pdf.itemID, sortIndex
"""


class Marginalia:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._tags = _by_item(database.execute(_TAGS))
        self._collections = _by_item(database.execute(_COLLECTIONS))
        self._notes = _by_item([*database.execute(_NOTES), *database.execute(_ANNOTATIONS)])

    def labels(self, item: int) -> Labels:
        names = (self._tags[item], self._collections[item])
        return Labels(*(tuple(sorted(set(map(clean, own)) - {""})) for own in names))

    def notes(self, item: int) -> tuple[str, ...]:
        return tuple(filter(None, map(clean_body, self._notes[item])))


def _by_item(rows: Iterable[tuple[int, object]]) -> defaultdict[int, list[str]]:
    values = defaultdict(list)
    for item, value in rows:
        values[item].append(str(value or ""))
    return values
