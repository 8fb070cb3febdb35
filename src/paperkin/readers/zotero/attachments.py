"""The PDFs of a Zotero library, and the items that they belong to."""

import sqlite3
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from paperkin.papers import Labels
from paperkin.readers.zotero.marginalia import Marginalia
from paperkin.readers.zotero.snapshot import snapshot

_PDFS = """
    SELECT own.itemID, own.key, path, parent.key, groupID
    FROM itemAttachments JOIN live AS own USING (itemID)
    LEFT JOIN live AS parent ON parent.itemID = parentItemID
    LEFT JOIN groups ON groups.libraryID = own.libraryID
    WHERE path != '' AND (contentType = 'application/pdf' OR path LIKE '%.pdf')
    ORDER BY own.itemID
"""


class Attachment(NamedTuple):
    path: Path
    """Relative if it is linked from Zotero's base directory, which the database does not name."""
    parent: str
    """The origin of its item, or empty if it stands alone."""
    labels: Labels = Labels()
    notes: tuple[str, ...] = ()
    """Only one that stands alone has labels and notes: the others' are their item's."""


def origin_of(key: str, group: int | None) -> str:
    """A key is unique within its library, and the same on every computer that syncs it."""
    return f"zotero {group}/{key}" if group else f"zotero {key}"


def attachments_in(
    database: sqlite3.Connection, folder: Path, marginalia: Marginalia
) -> Iterator[Attachment]:
    for item, key, stated, parent, group in database.execute(_PDFS):
        path = _located(str(stated), folder / "storage" / key)
        if parent:
            yield Attachment(path, origin_of(parent, group))
        else:
            yield Attachment(path, "", marginalia.labels(item), marginalia.notes(item))


@lru_cache(maxsize=8)
def list_attachments(database: Path, stamp: object) -> list[Attachment]:
    """The database is copied to be read, so the answer is kept while its `stamp` is the same."""
    with snapshot(database) as copy:
        return list(attachments_in(copy, database.parent, Marginalia(copy)))


def _located(path: str, stored_in: Path) -> Path:
    if path.startswith("storage:"):
        return stored_in / path.removeprefix("storage:")
    return Path(path.removeprefix("attachments:"))
