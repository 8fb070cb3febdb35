"""How far each repository has been harvested, and which version of each record it gave."""

from paperkin.store.database import Database


def harvest_marks(database: Database) -> dict[tuple[str, str], str]:
    """For each address and set, when its last complete harvest began.

    The address has a `metadataPrefix`, unless that is Dublin Core's.
    """
    rows = database.rows("SELECT url, set_spec, mark FROM harvests")
    return {(url, set_spec): mark for url, set_spec, mark in rows}


def move_mark(database: Database, url: str, set_spec: str, mark: str) -> None:
    database.rows("INSERT OR REPLACE INTO harvests VALUES (?, ?, ?)", [url, set_spec, mark])


def harvested_repositories(database: Database) -> set[str]:
    """The repositories that stored records came from, as their origins name them."""
    rows = database.rows(
        """SELECT DISTINCT substr(name, 1, instr(name, ' ') - 1) FROM records
           WHERE kind = 'harvested' AND instr(name, ' ')"""
    )
    return {name for (name,) in rows}


def harvested_version(database: Database, origin: str) -> tuple[str, str]:
    """Its datestamp and metadata prefix. Both are empty if they are not known."""
    select = "SELECT datestamp, metadata_prefix FROM harvested_versions WHERE origin = ?"
    return next(((stamp, prefix) for stamp, prefix in database.rows(select, [origin])), ("", ""))


def save_version(database: Database, origin: str, datestamp: str, prefix: str) -> None:
    save = "INSERT OR REPLACE INTO harvested_versions VALUES (?, ?, ?)"
    database.rows(save, [origin, datestamp, prefix])


def forget_version(database: Database, origin: str) -> None:
    database.rows("DELETE FROM harvested_versions WHERE origin = ?", [origin])
