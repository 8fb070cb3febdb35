"""`Library.methods`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from paperkin.lab.methods.recipe import Recipe
from paperkin.methods.editing import add_method, export_method, remove_method
from paperkin.methods.registry import BUILT_IN, DEFAULT_METHOD, recipes
from paperkin.paths import UserPath, user_path
from paperkin.workspace import Workspace


class Methods:
    """The ranking methods that `method=` can name. Iterating gives the names."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def __iter__(self) -> Iterator[str]:
        return iter([*BUILT_IN, *recipes(self._workspace.database)])

    def describe(self) -> list[dict[str, Any]]:
        """A row for each method: its `name`, its `kind` and the `options` that it was made with."""
        rows: list[dict[str, Any]] = [
            {
                "name": name,
                "kind": "default" if name == DEFAULT_METHOD else "built-in",
                "options": {},
            }
            for name in BUILT_IN
        ]
        for name, recipe in recipes(self._workspace.database).items():
            options = {k: v for k, v in recipe.chosen().items() if k not in ("kind", "digests")}
            rows.append({"name": name, "kind": recipe.kind, "options": options})
        return rows

    def add(
        self, name: str, recipe: Recipe, *, test_dictionary: UserPath | None = None
    ) -> dict[str, Any]:
        """Make the method and its index, or leave none. Returns a row on how it was aligned."""
        test = user_path(test_dictionary) if test_dictionary else None
        return add_method(self._workspace.catalogue, name, recipe, self._workspace.progress, test)

    def remove(self, name: str) -> None:
        """Remove a method with its index and vectors. The files that it was made from stay."""
        remove_method(self._workspace.database, name)

    def export(self, name: str, folder: UserPath = ".") -> list[Path]:
        """Write each language's aligned word vectors as word2vec's text. Returns the files."""
        database, progress = self._workspace.database, self._workspace.progress
        return export_method(database, name, user_path(folder), progress)
