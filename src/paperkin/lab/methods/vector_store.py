"""Word vectors and UDPipe models in a library's folder, named by what they were made from.

Methods with the same sources share these files. One that is missing, as after a backup is
restored, is made again from the recipe's own files if those are unchanged.
"""

import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from paperkin.digests import file_digest, value_digest
from paperkin.errors import UnavailableError
from paperkin.lab.alignment.space import WordSpace
from paperkin.lab.alignment.vector_files import read_vectors
from paperkin.lab.files.dictionary import read_dictionary
from paperkin.lab.methods.aligning import Spaces, align
from paperkin.lab.methods.recipe import Recipe
from paperkin.progress import Progress
from paperkin.ranking.averaged import WordLookup
from paperkin.store.index_files import Index, pack_strings, read_index, unpack_strings, write_index
from paperkin.text.analyzer import Analyzer, BuiltInAnalyzer
from paperkin.text.udpipe import UDPipeAnalyzer
from paperkin.whole_files import replacing

_FOLDER = "vectors"


class VectorStore:
    """One recipe's view of the folder."""

    def __init__(self, library_folder: Path, name: str, recipe: Recipe) -> None:
        self._folder = library_folder / _FOLDER
        self._name = name
        self._recipe = recipe

    def converted(self, progress: Progress) -> Spaces:
        """The vectors as they were given."""
        spaces = {}
        for lang, file in self._recipe.vectors.items():
            path = self._converted_path(file)
            if read_index(path) is None:
                space = read_vectors(self._source(file), self._recipe.max_words, progress)
                _save(path, {"": space}, {})
            spaces[lang] = _load(path)[0][""]
        return spaces

    def aligned(self, progress: Progress) -> tuple[Spaces, Mapping[str, Any]]:
        """The vectors in their shared space, and the facts of their alignment."""
        recipe, path = self._recipe, self._aligned_path()
        if read_index(path) is None:
            entries = []
            if recipe.dictionary:
                entries = read_dictionary(self._source(recipe.dictionary), recipe.vectors)
            aligned = align(recipe, self.converted(progress), entries, progress)
            if recipe.kind == "aligned":
                return aligned
            _save(path, *aligned)
        return _load(path)

    def lookups(self, progress: Progress) -> dict[str, WordLookup]:
        spaces, _ = self.aligned(progress)
        return {lang: WordLookup(self.analyzer(lang), space) for lang, space in spaces.items()}

    def analyzer(self, lang: str) -> Analyzer:
        if not (file := self._recipe.udpipe.get(lang)):
            return BuiltInAnalyzer(lang)
        path = self._model_path(file)
        if path.is_file() and file_digest(path) == self._recipe.digests[file]:
            return UDPipeAnalyzer(path)
        analyzer = UDPipeAnalyzer(self._source(file))
        with replacing(path) as unfinished:
            shutil.copyfile(file, unfinished)
        return analyzer

    def paths(self) -> set[Path]:
        return {
            self._aligned_path(),
            *map(self._converted_path, self._recipe.vectors.values()),
            *map(self._model_path, self._recipe.udpipe.values()),
        }

    def _converted_path(self, file: str) -> Path:
        made_from = [self._recipe.digests[file], self._recipe.max_words]
        return self._folder / f"{value_digest(made_from)}.converted"

    def _model_path(self, file: str) -> Path:
        return self._folder / f"{value_digest(self._recipe.digests[file])}.udpipe"

    def _aligned_path(self) -> Path:
        recipe = self._recipe
        sources = [(lang, self._converted_path(f).name) for lang, f in recipe.vectors.items()]
        options = [recipe.kind, recipe.refine, recipe.supervision, recipe.seed]
        made_from = [sources, recipe.digests.get(recipe.dictionary), options]
        return self._folder / f"{value_digest(made_from)}.aligned"

    def _source(self, file: str) -> Path:
        if Path(file).is_file() and file_digest(file) == self._recipe.digests[file]:
            return Path(file)
        raise UnavailableError(
            f"The method {self._name} must be made again from {file}, which is gone or changed: "
            f"put it back, or run `paperkin method remove {self._name}` and add the method anew."
        )


def discard_unused(library_folder: Path, stores: Iterable[VectorStore]) -> None:
    used = {path for store in stores for path in store.paths()}
    for path in set((library_folder / _FOLDER).glob("*")) - used:
        if path.suffix in (".converted", ".aligned", ".udpipe"):
            with suppress(OSError):  # Windows keeps a mapped file; a later change removes it.
                path.unlink()


def _save(path: Path, spaces: Spaces, facts: Mapping[str, Any]) -> None:
    arrays: dict[str, Any] = {}
    for lang, space in spaces.items():
        arrays |= {f"keys {lang}": pack_strings(space.keys), f"vectors {lang}": space.vectors}
    write_index(path, Index({"languages": list(spaces), "alignment": facts}, arrays))


def _load(path: Path) -> tuple[Spaces, Mapping[str, Any]]:
    if (index := read_index(path)) is None:
        raise UnavailableError(f"{path} vanished while in use: try again.")
    spaces = {
        lang: WordSpace(
            unpack_strings(index.arrays[f"keys {lang}"]), index.arrays[f"vectors {lang}"]
        )
        for lang in index.facts["languages"]
    }
    return spaces, index.facts["alignment"]
