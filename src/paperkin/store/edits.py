"""The owner's corrections of papers. Whatever writes must run within a transaction."""

import json
from collections.abc import Mapping
from typing import Any

from paperkin.store.database import Database

Edits = Mapping[str, Any]
"""Each corrected field's value. A text's field names the language of its source: `title:ru`."""


def edits_of(database: Database, number: int) -> Edits:
    rows = database.rows("SELECT field, value FROM edits WHERE paper = ?", [number])
    loaded = ((field, json.loads(value)) for field, value in rows)
    return {field: tuple(value) if isinstance(value, list) else value for field, value in loaded}


def replace_edits(database: Database, number: int, edits: Edits) -> None:
    database.rows("DELETE FROM edits WHERE paper = ?", [number])
    for field, value in edits.items():
        database.rows("INSERT INTO edits VALUES (?, ?, ?)", [number, field, json.dumps(value)])


def set_edits_aside(database: Database, origin: str, number: int) -> None:
    database.rows(
        "INSERT OR REPLACE INTO withdrawn_edits SELECT ?, field, value FROM edits WHERE paper = ?",
        [origin, number],
    )


def recall_edits(database: Database, origin: str, number: int) -> bool:
    """Give the paper what was set aside when its record was withdrawn. False if nothing was."""
    recall = "DELETE FROM withdrawn_edits WHERE origin = ? RETURNING field, value"
    rows = database.rows(recall, [origin])
    for row in rows:
        database.rows("INSERT INTO edits VALUES (?, ?, ?)", [number, *row])
    return bool(rows)
