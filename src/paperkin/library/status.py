"""What `Library.status` tells."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from paperkin.methods.indexes import is_indexed
from paperkin.methods.registry import DEFAULT_METHOD
from paperkin.store.catalogue import Catalogue
from paperkin.store.harvests import harvest_marks
from paperkin.store.migrations import FORMAT
from paperkin.store.term_pairs import count_pairs


class HarvestMark(NamedTuple):
    url: str
    set: str
    last: str
    """When the last complete harvest began."""


@dataclass(frozen=True, kw_only=True)
class Status:
    folder: Path
    format: int
    papers: int
    hidden: int
    languages: Mapping[str, int]
    """How many texts each language has, commonest first."""
    model: str
    """Empty for the default one."""
    deep: bool
    glossary: int
    is_indexed: bool
    harvests: tuple[HarvestMark, ...]
    lexicon: bool = True


def status_of(catalogue: Catalogue) -> Status:
    database = catalogue.database
    with database.snapshot():
        return Status(
            folder=database.folder,
            format=FORMAT,
            papers=len(catalogue),
            hidden=len(catalogue.hidden()),
            languages=catalogue.languages(),
            model=database.setting("model"),
            deep=database.setting("deep") == "yes",
            glossary=count_pairs(database, "glossary"),
            lexicon=database.setting("lexicon") != "no",
            is_indexed=is_indexed(database, DEFAULT_METHOD),
            harvests=tuple(HarvestMark(*at, mark) for at, mark in harvest_marks(database).items()),
        )
