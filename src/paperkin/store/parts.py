"""The records behind each paper, and the clues by which a new record finds its paper."""

import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import NamedTuple

from paperkin.papers import Paper, Text
from paperkin.store.catalogue import Catalogue

# A journal may put its own DOI on every article. To follow such a clue to all would be quadratic.
_MOST_PER_CLUE = 12


class Kind(StrEnum):
    BOUND = "bound"
    """Has an id of the user's own."""
    HARVESTED = "harvested"
    """Has a name that its repository keeps for good."""
    ENTRY = "entry"
    DOCUMENT = "document"
    """A full text whose metadata is guessed."""


class Part(NamedTuple):
    """One record of a paper, with its languages settled."""

    paper: Paper
    kind: Kind
    name: str
    digest: int = 0
    source: str = ""
    files: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Work:
    """A stored paper with its records, the most trusted first."""

    number: int
    paper: Paper
    parts: tuple[Part, ...]

    @property
    def entries(self) -> tuple[Part, ...]:
        """The records whose metadata is stated, not guessed."""
        return tuple(part for part in self.parts if part.kind is not Kind.DOCUMENT)

    def has(self, kind: Kind) -> bool:
        return any(part.kind is kind for part in self.parts)


class Ledger:
    """Every method that writes must run within a transaction."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._database = catalogue.database

    def known(self, clues: Iterable[int]) -> set[int]:
        """Those of the clues that lead to some paper."""
        found = "SELECT value FROM json_each(?) WHERE value IN (SELECT clue FROM clues)"
        return {clue for (clue,) in self._database.rows(found, [json.dumps(list(clues))])}

    def leads_somewhere(self, clue: int) -> bool:
        return bool(self._database.rows("SELECT 1 FROM clues WHERE clue = ? LIMIT 1", [clue]))

    def works_with(self, clues: Iterable[int]) -> list[Work]:
        """The papers that any of the clues leads to, oldest first."""
        newest = (
            f"SELECT paper FROM clues WHERE clue = ? ORDER BY paper DESC LIMIT {_MOST_PER_CLUE}"
        )
        numbers = {number for clue in clues for (number,) in self._database.rows(newest, [clue])}
        return [self.work(*numbered) for numbered in self._catalogue.fetch(numbers).items()]

    def work(self, number: int, paper: Paper) -> Work:
        rows = self._database.rows(
            "SELECT content, kind, name, digest, source, files FROM parts"
            " WHERE paper = ? ORDER BY position",
            [number],
        )
        parts = tuple(
            Part(
                _load(content) if content else paper,
                Kind(kind),
                name,
                digest,
                source,
                _lines(files),
            )
            for content, kind, name, digest, source, files in rows
        )
        return Work(number, paper, parts or (Part(paper, Kind.BOUND, paper.id),))

    def note(self, works: Sequence[tuple[Work, Collection[int]]]) -> None:
        """Store the records and the clues of papers that have none yet."""
        parts = (
            (
                *(work.number, position, part.digest, part.kind.value, part.name, part.source),
                "\n".join(part.files),
                None if part.paper == work.paper else _dump(part.paper),
            )
            for work, _ in works
            for position, part in enumerate(work.parts)
        )
        clues = sorted((clue, work.number) for work, clues in works for clue in clues)
        with self._database.transaction() as connection:
            connection.executemany("INSERT INTO parts VALUES (?, ?, ?, ?, ?, ?, ?, ?)", parts)
            connection.executemany("INSERT INTO clues VALUES (?, ?)", clues)

    def forget(self, number: int) -> None:
        self._database.rows("DELETE FROM parts WHERE paper = ?", [number])
        self._database.rows("DELETE FROM clues WHERE paper = ?", [number])

    def remember_hidden(self, origin: str, number: int) -> None:
        self._database.rows(
            "INSERT OR IGNORE INTO hidden_origins SELECT ? FROM papers WHERE number = ? AND hidden",
            [origin, number],
        )

    def recall_hidden(self, origin: str) -> bool:
        recall = "DELETE FROM hidden_origins WHERE origin = ? RETURNING 1"
        return bool(self._database.rows(recall, [origin]))


def _lines(text: str) -> tuple[str, ...]:
    return tuple(text.split("\n")) if text else ()


def _dump(paper: Paper) -> str:
    return json.dumps(asdict(paper), ensure_ascii=False)


def _load(content: str) -> Paper:
    fields = json.loads(content)
    texts = tuple(Text(**text | {"keywords": tuple(text["keywords"])}) for text in fields["texts"])
    people = {name: tuple(fields[name]) for name in ("authors", "affiliations")}
    return Paper(**fields | people | {"texts": texts})
