"""The names on a library's shown papers, and the people behind them."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from paperkin.people.identity.register import Register
from paperkin.people.identity.signatures import file_names, refile_names
from paperkin.store.database import Database, Revision

_COUNTS = """SELECT value, count(DISTINCT number) FROM papers, json_each(authors)
    WHERE hidden = 0 GROUP BY value"""


class _Names(NamedTuple):
    revision: Revision
    counts: dict[str, int]
    filed: dict[str, dict[str, int]]
    register: Register


_KEPT: WeakKeyDictionary[Database, _Names] = WeakKeyDictionary()


def register_of(database: Database) -> Register:
    """After a change, only the changed names are filed again: a server's readers wait for it."""
    revision, kept = database.revision(), _KEPT.get(database)
    if kept is None or kept.revision != revision:
        counts = dict(database.rows(_COUNTS))
        filed = refile_names(kept.filed, kept.counts, counts) if kept else file_names(counts)
        kept = _KEPT[database] = _Names(revision, counts, filed, Register(lambda keys: filed))
    return kept.register
