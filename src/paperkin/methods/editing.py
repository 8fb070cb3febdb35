"""Adding, removing and exporting a library's own methods."""

import logging
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from paperkin.digests import file_digest
from paperkin.errors import PaperkinError, UsageError
from paperkin.lab.alignment.vector_files import write_vectors
from paperkin.lab.alignment.word_precision import word_precision
from paperkin.lab.files.dictionary import read_dictionary
from paperkin.lab.files.paper_vectors import read_paper_vectors
from paperkin.lab.methods.aligning import direction
from paperkin.lab.methods.recipe import Recipe
from paperkin.lab.methods.vector_store import VectorStore, discard_unused
from paperkin.methods.indexes import IndexKeeper, discard_index
from paperkin.methods.registry import BUILT_IN, method_named, recipe_named, recipes
from paperkin.progress import Progress
from paperkin.store.catalogue import Catalogue
from paperkin.store.database import Database
from paperkin.store.methods import delete_method, insert_method

# A name is also a folder's, so it must be one on every system.
_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[^\W_][\w+-]{0,39}", re.IGNORECASE)

log = logging.getLogger(__name__)


def add_method(
    catalogue: Catalogue,
    name: str,
    recipe: Recipe,
    progress: Progress,
    test_dictionary: Path | None = None,
) -> dict[str, Any]:
    """Make the method and its index, or leave none. Returns what is worth reporting of it."""
    database = catalogue.database
    _check_name(name, database)
    recipe = recipe.checked()
    if test_dictionary and not (recipe.has_word_vectors and len(recipe.vectors) > 1):
        raise UsageError("--test-dictionary needs the word vectors of two languages.")
    recipe = replace(recipe, digests={file: file_digest(file) for file in recipe.files})
    facts, imported = {}, {}
    if recipe.has_word_vectors:
        store = VectorStore(database.folder, name, recipe)
        facts = _align(store, recipe, test_dictionary, progress)
    elif recipe.kind == "imported":
        imported = read_paper_vectors(Path(recipe.vectors[""]), recipe.array, preferred=name)
        facts = {"vectors": len(imported)}
    with database.writing():
        _check_name(name, database)
        insert_method(database, name, recipe.chosen(), imported)
        try:
            IndexKeeper(name, method_named(name, database), catalogue).update(progress)
        except BaseException:
            delete_method(database, name)
            raise
        _discard_unused(database)
    return {"name": name, "kind": recipe.kind, **facts}


def remove_method(database: Database, name: str) -> None:
    if name in BUILT_IN:
        raise PaperkinError(f"The method {name} is built in, and cannot be removed.")
    with database.writing():
        recipe_named(name, database)
        delete_method(database, name)
        discard_index(database.folder, name)
        _discard_unused(database)


def export_method(database: Database, name: str, folder: Path, progress: Progress) -> list[Path]:
    """Write each language's aligned word vectors into the folder. Returns the files."""
    if name in BUILT_IN or not (recipe := recipe_named(name, database)).has_word_vectors:
        raise PaperkinError(f"The method {name} has no word vectors to export.")
    spaces, _ = VectorStore(database.folder, name, recipe).aligned(progress)
    files = {folder / f"{name}.{lang}.vec": space for lang, space in spaces.items()}
    folder.mkdir(parents=True, exist_ok=True)
    for path, space in files.items():
        write_vectors(path, space)
    return list(files)


def _check_name(name: str, database: Database) -> None:
    if not _NAME.fullmatch(name):
        raise UsageError(
            f"{name!r} cannot name a method: use up to 40 letters, digits, `-`, `+` and `_`."
        )
    if name.casefold() in BUILT_IN:
        raise UsageError(f"{name!r} names a built-in method: choose another name.")
    for taken in recipes(database):
        if taken.casefold() == name.casefold():
            raise PaperkinError(
                f"The method {taken} exists: run `paperkin method remove {taken}` to replace it."
            )


def _align(
    store: VectorStore, recipe: Recipe, test_dictionary: Path | None, progress: Progress
) -> dict[str, Any]:
    """Whatever can be refused is looked at before the alignment, which may take minutes."""
    for lang in recipe.udpipe:
        store.analyzer(lang)
    if test_dictionary is None:
        return dict(store.aligned(progress)[1])
    entries = read_dictionary(test_dictionary, recipe.vectors)
    source, target = direction(entries, store.converted(progress), str(test_dictionary))
    if recipe.dictionary:
        learnt = {word for word, _ in read_dictionary(Path(recipe.dictionary), recipe.vectors)}
        if seen := learnt.intersection(word for word, _ in entries):
            log.warning("Test words that --dictionary has too, which flatter it: %d.", len(seen))
    spaces, facts = store.aligned(progress)
    return {**facts, **word_precision(spaces[source], spaces[target], entries)}


def _discard_unused(database: Database) -> None:
    stores = (VectorStore(database.folder, *named) for named in recipes(database).items())
    discard_unused(database.folder, stores)
