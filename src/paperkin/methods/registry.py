"""From a method's name to the method."""

from paperkin.errors import NotFoundError
from paperkin.ranking.method import Method
from paperkin.store.database import Database

DEFAULT_METHOD = "bm25"


def method_named(name: str, database: Database) -> Method:
    if name == "bm25":
        from paperkin.ranking.bm25 import Bm25

        return Bm25()
    if name == "encoder":
        from paperkin.encoder import DEFAULT_MODEL
        from paperkin.ranking.sentences import SentenceVectors

        return SentenceVectors(database.setting("model", DEFAULT_MODEL))
    raise NotFoundError(f"No method is named {name!r}: `paperkin method list` shows the names.")
