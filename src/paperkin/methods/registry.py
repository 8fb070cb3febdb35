"""From a method's name to the method."""

from paperkin.errors import NotFoundError
from paperkin.ranking.method import Method
from paperkin.store.database import Database

DEFAULT_METHOD = "bridge"


def method_named(name: str, database: Database) -> Method:
    raise NotFoundError(f"No method is named {name!r}: `paperkin method list` shows the names.")
