"""All that defines a method which a user adds."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import PureWindowsPath
from typing import Any, Literal

from paperkin.errors import UsageError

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

    def check(self) -> None:
        if unfit := self.chosen().keys() - {"kind", "digests", *_TAKES[self.kind]}:
            raise UsageError(
                f"--{min(unfit).replace('_', '-')} does not go with --kind {self.kind}."
            )
        if lacking := self._lacking():
            raise UsageError(f"--kind {self.kind} needs {lacking}.")
        has_every_language = self.kind != "translation" or len(self.vectors) == 2
        if has_every_language and (unknown := self.udpipe.keys() - self.vectors.keys()):
            raise UsageError(f"--udpipe names {min(unknown)}, and --vectors does not.")
        if self.supervision == "none" and self.dictionary:
            raise UsageError("--supervision none learns without a dictionary: leave it out.")

    def _lacking(self) -> str:
        if self.kind == "encoder":
            return "" if self.model else "--model NAME"
        if self.kind == "imported":
            return "" if list(self.vectors) == [""] else "one --vectors FILE.npz"
        if not self.vectors or "" in self.vectors or "" in self.udpipe:
            return "each file with its language, as in --vectors ru=FILE"
        if self.kind == "aligned":
            return ""
        if len(self.vectors) not in ((1, 2) if self.kind == "translation" else (2,)):
            return "--vectors LANG=FILE for exactly two languages"
        return "" if self.dictionary or self.supervision == "none" else "--dictionary FILE"
