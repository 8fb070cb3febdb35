"""The recipes of the methods that a user added, and imported paper vectors."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from paperkin.arrays import Floats
from paperkin.store.database import Database


def stored_recipes(database: Database) -> dict[str, dict[str, Any]]:
    """By name, in the order added."""
    rows = database.rows("SELECT name, recipe FROM methods ORDER BY rowid")
    return {name: json.loads(recipe) for name, recipe in rows}


def insert_method(
    database: Database, name: str, recipe: Mapping[str, Any], vectors: Mapping[str, Floats]
) -> None:
    with database.transaction() as connection:
        connection.execute("INSERT INTO methods VALUES (?, ?)", (name, json.dumps(recipe)))
        connection.executemany(
            "INSERT INTO imported_vectors VALUES (?, ?, ?)",
            ((name, paper, vector.astype("<f4").tobytes()) for paper, vector in vectors.items()),
        )
        database.new_revision()


def delete_method(database: Database, name: str) -> None:
    with database.transaction() as connection:
        connection.execute("DELETE FROM methods WHERE name = ?", [name])
        database.new_revision()


def imported_vectors(database: Database, name: str, ids: Iterable[str]) -> dict[str, Floats]:
    """The vectors of those of the papers that have one."""
    rows = database.rows(
        """SELECT paper_id, vector FROM imported_vectors
           WHERE method = ? AND paper_id IN (SELECT value FROM json_each(?))""",
        [name, json.dumps(list(ids))],
    )
    return {paper_id: np.frombuffer(vector, "<f4") for paper_id, vector in rows}
