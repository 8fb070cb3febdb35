"""All that defines a method which a user adds."""

import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import PureWindowsPath
from typing import Any, Literal, Self, get_args

from paperkin.errors import UsageError
from paperkin.paths import user_path
from paperkin.text.language_codes import language_code

Kind = Literal[
    "translation", "projection", "procrustes", "vecmap", "aligned", "imported", "encoder"
]
Supervision = Literal["full", "weak", "none"]

_FOR_WORDS = ("vectors", "udpipe", "max_words", "centre", "unique_words")
_TAKES: dict[Kind, tuple[str, ...]] = {
    "translation": (*_FOR_WORDS, "dictionary"),
    "projection": (*_FOR_WORDS, "dictionary"),
    "procrustes": (*_FOR_WORDS, "dictionary", "refine"),
    "vecmap": (*_FOR_WORDS, "dictionary", "supervision", "seed"),
    "aligned": _FOR_WORDS,
    "imported": ("vectors", "array", "centre"),
    "encoder": ("model",),
}


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """Fields are named as the options of `method add`, and are stored under those names."""

    kind: Kind
    vectors: Mapping[str, str] = field(default_factory=dict)
    """Files by language. The one file of paper vectors has the empty string for a language."""
    dictionary: str = ""
    udpipe: Mapping[str, str] = field(default_factory=dict)
    max_words: int | None = None
    refine: int = 0
    supervision: Supervision = "full"
    seed: int = 0
    centre: bool = False
    unique_words: bool = False
    array: str = ""
    model: str = ""
    digests: Mapping[str, str] = field(default_factory=dict)
    """Each file's SHA-256 when the method was added."""

    @property
    def files(self) -> list[str]:
        return list(filter(None, (*self.vectors.values(), self.dictionary, *self.udpipe.values())))

    @property
    def has_word_vectors(self) -> bool:
        return self.kind not in ("imported", "encoder")

    def chosen(self) -> dict[str, Any]:
        """The kind, and the fields that differ from their defaults."""
        defaults = asdict(Recipe(kind=self.kind))
        return {k: v for k, v in asdict(self).items() if k == "kind" or v != defaults[k]}

    def settings(self) -> dict[str, Any]:
        """What was chosen, with each file known by its name and digest instead of its place."""

        def known(file: str) -> str:
            return f"{PureWindowsPath(file).name} sha256:{self.digests[file][:16]}"

        files = {
            "vectors": {lang: known(file) for lang, file in self.vectors.items()},
            "udpipe": {lang: known(file) for lang, file in self.udpipe.items()},
            "dictionary": self.dictionary and known(self.dictionary),
        }
        return {k: files.get(k, value) for k, value in self.chosen().items() if k != "digests"}

    def checked(self) -> Self:
        """The recipe with whole paths and standard language codes, or `UsageError`."""
        recipe = replace(
            self,
            vectors=_by_language(self.vectors, "--vectors"),
            udpipe=_by_language(self.udpipe, "--udpipe"),
            dictionary=self.dictionary and _absolute(self.dictionary),
            model=_absolute(self.model)
            if self.model and user_path(self.model).is_dir()
            else self.model,
        )
        _check(recipe)
        return recipe


def _check(recipe: Recipe) -> None:
    for name, choices in (("kind", Kind), ("supervision", Supervision)):
        if getattr(recipe, name) not in get_args(choices):
            raise UsageError(f"--{name} is one of {', '.join(get_args(choices))}.")
    if unfit := recipe.chosen().keys() - {"kind", "digests", *_TAKES[recipe.kind]}:
        raise UsageError(f"--{min(unfit).replace('_', '-')} does not go with --kind {recipe.kind}.")
    if lacking := _lacking(recipe):
        raise UsageError(f"--kind {recipe.kind} needs {lacking}.")
    has_every_language = recipe.kind != "translation" or len(recipe.vectors) == 2
    if has_every_language and (unknown := recipe.udpipe.keys() - recipe.vectors.keys()):
        raise UsageError(f"--udpipe names {min(unknown)}, and --vectors does not.")
    if recipe.supervision == "none" and recipe.dictionary:
        raise UsageError("--supervision none learns without a dictionary: leave it out.")


def _lacking(recipe: Recipe) -> str:
    if recipe.kind == "encoder":
        return "" if recipe.model else "--model NAME"
    if recipe.kind == "imported":
        return "" if list(recipe.vectors) == [""] else "one --vectors FILE.npz"
    if not recipe.vectors or "" in recipe.vectors or "" in recipe.udpipe:
        return "each file with its language, as in --vectors ru=FILE"
    if recipe.kind == "aligned":
        return ""
    if len(recipe.vectors) not in ((1, 2) if recipe.kind == "translation" else (2,)):
        return "--vectors LANG=FILE for exactly two languages"
    return "" if recipe.dictionary or recipe.supervision == "none" else "--dictionary FILE"


def _by_language(files: Mapping[str, str], option: str) -> dict[str, str]:
    by_code = {}
    for name, file in files.items():
        code = language_code(name)
        if not file or (name and not code):
            raise UsageError(
                f"{option} {name}={file}: write a language's code and a file, as in ru=FILE."
            )
        if code in by_code:
            raise UsageError(f"{option} names {name} twice.")
        by_code[code] = _absolute(file)
    return by_code


def _absolute(file: str) -> str:
    """A shell leaves the tilde alone in `ru=~/FILE`."""
    return os.fspath(user_path(file).absolute())
