"""The names on a library's shown papers, and the people behind them."""

from weakref import WeakKeyDictionary

from paperkin.people.identity.register import Register
from paperkin.people.identity.signatures import file_names
from paperkin.store.database import Database, Revision

_KEPT: WeakKeyDictionary[Database, tuple[Revision, Register]] = WeakKeyDictionary()


def register_of(database: Database) -> Register:
    revision = database.revision()
    kept = _KEPT.get(database)
    if kept is None or kept[0] != revision:
        kept = _KEPT[database] = revision, _read_register(database)
    return kept[1]


def _read_register(database: Database) -> Register:
    counted = """SELECT value, count(DISTINCT number) FROM papers, json_each(authors)
        WHERE hidden = 0 GROUP BY value"""
    filed = file_names(dict(database.rows(counted)))
    return Register(lambda keys: filed)
