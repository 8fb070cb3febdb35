"""From a method's name to the method."""

from functools import partial
from pathlib import Path

from paperkin.errors import NotFoundError
from paperkin.lab.methods.recipe import Recipe
from paperkin.methods.indexes import sentences_file
from paperkin.ranking.method import Method
from paperkin.store.database import Database
from paperkin.store.methods import stored_recipes

DEFAULT_METHOD = "bridge"
BUILT_IN = ("bridge", "bm25", "encoder")


def method_named(name: str, database: Database, folder: Path | None = None) -> Method:
    """`folder` is that of the library which it is to index, if that only borrows it."""
    folder = folder or database.folder
    if name == "bridge":
        from paperkin.encoder import DEFAULT_MODEL
        from paperkin.ranking.bridge.method import Bridge
        from paperkin.terms.own import own_entries

        return Bridge(
            database.setting("model", DEFAULT_MODEL),
            partial(own_entries, database),
            deep=database.setting("deep") == "yes",
            lexicon=database.setting("lexicon") != "no",
        )
    if name == "bm25":
        from paperkin.ranking.bm25 import Bm25

        return Bm25()
    if name == "encoder":
        from paperkin.encoder import DEFAULT_MODEL
        from paperkin.ranking.sentences import SentenceVectors

        model = database.setting("model", DEFAULT_MODEL)
        return SentenceVectors(model, sentences_file(folder, name))
    return _added_method(name, recipe_named(name, database), database, folder)


def recipes(database: Database) -> dict[str, Recipe]:
    """The methods that the library's user added."""
    return {name: Recipe(**fields) for name, fields in stored_recipes(database).items()}


def recipe_named(name: str, database: Database) -> Recipe:
    if recipe := recipes(database).get(name):
        return recipe
    raise NotFoundError(f"No method is named {name!r}: `paperkin method list` shows the names.")


def _added_method(name: str, recipe: Recipe, database: Database, folder: Path) -> Method:
    if recipe.kind == "encoder":
        from paperkin.ranking.sentences import SentenceVectors

        return SentenceVectors(recipe.model, sentences_file(folder, name))
    from paperkin.lab.methods.vector_store import VectorStore
    from paperkin.ranking.averaged import AveragedWords
    from paperkin.ranking.imported import ImportedVectors
    from paperkin.ranking.paper_vectors import Embedder, PaperVectors

    embedder: Embedder = ImportedVectors(name, database)
    if recipe.has_word_vectors:
        store = VectorStore(database.folder, name, recipe)
        embedder = AveragedWords(store.lookups, unique_words=recipe.unique_words)
    return PaperVectors(name, embedder, {"version": 2, **recipe.settings()}, centre=recipe.centre)
