"""A stand-in for Zotero: the columns that Paperkin reads, under Zotero's names for them."""

import sqlite3
from itertools import count

from reading import make_pdf

_TABLES = """
    libraries (libraryID, type); groups (groupID, libraryID, name); feeds (libraryID);
    itemTypes (itemTypeID INTEGER PRIMARY KEY, typeName UNIQUE);
    fields (fieldID INTEGER PRIMARY KEY, fieldName UNIQUE);
    baseFieldMappings (itemTypeID, baseFieldID, fieldID);
    creatorTypes (creatorTypeID INTEGER PRIMARY KEY, creatorType UNIQUE);
    itemTypeCreatorTypes (itemTypeID, creatorTypeID, primaryField);
    items (itemID INTEGER PRIMARY KEY, itemTypeID, libraryID, key);
    itemDataValues (valueID INTEGER PRIMARY KEY, value UNIQUE);
    itemData (itemID, fieldID, valueID, PRIMARY KEY (itemID, fieldID));
    creators (creatorID INTEGER PRIMARY KEY, firstName, lastName, fieldMode);
    itemCreators (itemID, creatorID, creatorTypeID, orderIndex);
    itemNotes (itemID, parentItemID, note, title);
    itemAttachments (itemID, parentItemID, linkMode, contentType, path, lastRead);
    itemAnnotations (itemID, parentItemID, type, text, comment, sortIndex);
    tags (tagID INTEGER PRIMARY KEY, name UNIQUE); itemTags (itemID, tagID, type);
    collections (collectionID INTEGER PRIMARY KEY, collectionName, parentCollectionID, libraryID);
    collectionItems (collectionID, itemID); deletedItems (itemID); deletedCollections (collectionID)
"""
USER, GROUP, FEED = 1, 2, 3


class Zotero:
    """It runs as Zotero 10 does: it holds the lock, and its changes stay in the log."""

    def __init__(self, folder, journal="WAL"):
        (folder / "storage").mkdir(parents=True)
        self.folder, self.path = folder, folder / "zotero.sqlite"
        self._database = sqlite3.connect(self.path, isolation_level=None)
        self._order = count()
        for setting in ("locking_mode=EXCLUSIVE", f"journal_mode={journal}", "synchronous=OFF"):
            self.run(f"PRAGMA {setting}")
        for table in _TABLES.split(";"):
            self.run(f"CREATE TABLE {table}")
        self.run("INSERT INTO libraries VALUES (1, 'user'), (2, 'group'), (3, 'feed')")
        self.run("INSERT INTO groups VALUES (4711, 2, 'Our lab')")

    def run(self, sql, *values):
        return self._database.execute(sql, values).lastrowid

    def close(self):
        self._database.close()

    def item(self, kind="journalArticle", library=USER, author=("Doe", "Jane"), **fields):
        item = self._new(kind, library)
        self.set(item, **fields)
        self.credit(item, "author", *author)
        return item

    def set(self, item, **fields):
        for name, value in fields.items():
            ids = self._id("fields", "fieldName", name), self._id("itemDataValues", "value", value)
            self.run("REPLACE INTO itemData VALUES (?, ?, ?)", item, *ids)

    def credit(self, item, role, family, given=""):
        person = self.run("INSERT INTO creators VALUES (NULL, ?, ?, ?)", given, family, not given)
        role = self._id("creatorTypes", "creatorType", role)
        self.run("INSERT INTO itemCreators VALUES (?,?,?,?)", item, person, role, next(self._order))

    def tag(self, item, name, automatic=False):
        tag = self._id("tags", "name", name)
        self.run("INSERT INTO itemTags VALUES (?, ?, ?)", item, tag, automatic)

    def collection(self, name, *items, parent=None, library=USER):
        new = self.run("INSERT INTO collections VALUES (NULL, ?, ?, ?)", name, parent, library)
        for item in items:
            self.run("INSERT INTO collectionItems VALUES (?, ?)", new, item)
        return new

    def note(self, parent, html):
        note = self._new("note")
        wrapped = f'<div class="zotero-note znv1"><div data-schema-version="9">{html}</div></div>'
        self.run("INSERT INTO itemNotes VALUES (?, ?, ?, '')", note, parent, wrapped)
        return note

    def annotate(self, pdf, text, comment=None):
        mark = self._new("annotation")
        self.run("INSERT INTO itemAnnotations VALUES (?,?,1,?,?,'0')", mark, pdf, text, comment)
        return mark

    def pdf(self, parent, word, name="Submitted Version of Record.pdf"):
        pdf = self.link(parent, f"storage:{name}")
        write_pdf(self.folder / "storage" / f"KEY{pdf:05}" / name, word)
        return pdf

    def link(self, parent, path):
        pdf = self._new("attachment")
        insert = "INSERT INTO itemAttachments VALUES (?, ?, 0, 'application/pdf', ?, NULL)"
        self.run(insert, pdf, parent, str(path))
        return pdf

    def trash(self, item):
        self.run("INSERT INTO deletedItems VALUES (?)", item)

    def _new(self, kind, library=USER):
        kind = self._id("itemTypes", "typeName", kind)
        item = self.run("INSERT INTO items VALUES (NULL, ?, ?, '')", kind, library)
        self.run("UPDATE items SET key = ? WHERE itemID = ?", f"KEY{item:05}", item)
        return item

    def _id(self, table, column, value):
        self.run(f"INSERT OR IGNORE INTO {table} ({column}) VALUES (?)", value)
        find = f"SELECT rowid FROM {table} WHERE {column} = ?"
        return self._database.execute(find, [value]).fetchone()[0]


def write_pdf(path, word):
    line = f"{word} and the {word}ness of {word}ology in a {word}ish {word}land."
    lines = [(72, 150 + 14 * row, 10, line) for row in range(12)]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(make_pdf([(72, 80, 18, f"*A study of the {word} at large"), *lines]))
    return path
