"""How far each repository has been harvested."""

from paperkin.store.database import Database


def harvest_marks(database: Database) -> dict[tuple[str, str], str]:
    """For each address and set, when its last complete harvest began."""
    rows = database.rows("SELECT url, set_spec, mark FROM harvests")
    return {(url, set_spec): mark for url, set_spec, mark in rows}


def move_mark(database: Database, url: str, set_spec: str, mark: str) -> None:
    database.rows("INSERT OR REPLACE INTO harvests VALUES (?, ?, ?)", [url, set_spec, mark])
