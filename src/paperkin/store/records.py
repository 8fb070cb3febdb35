"""The records behind each paper, and the match keys by which a new record finds its paper."""

import json
from ast import literal_eval
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import NamedTuple

from paperkin.papers import Labels, Paper, Text
from paperkin.store.catalogue import Catalogue
from paperkin.store.edits import Edits, edits_of
from paperkin.store.labels import record_labels, save_labels
from paperkin.store.notes import notes_of, save_notes

# A journal may put its own DOI on every article. To follow such a key to all would be quadratic.
_MOST_PER_KEY = 12


class RecordKind(StrEnum):
    USER_ID = "bound"
    """Has an id of the user's own."""
    HARVESTED = "harvested"
    """Has a name that its repository, or Zotero, keeps for good."""
    ENTRY = "entry"
    DOCUMENT = "document"
    """A full text whose metadata is guessed."""


class StoredRecord(NamedTuple):
    """One record of a paper, with its languages settled."""

    paper: Paper
    kind: RecordKind
    name: str
    digest: int = 0
    source: str = ""
    """The path of an entry's file, as `ascii` spells it."""
    files: tuple[str, ...] = ()
    labels: Labels = Labels()
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class LinkedPaper:
    """A stored paper with its records, the most trusted first."""

    number: int
    paper: Paper
    records: tuple[StoredRecord, ...]
    edits: Edits = field(default_factory=dict, hash=False)

    @property
    def entries(self) -> tuple[StoredRecord, ...]:
        """The records whose metadata is stated, not guessed."""
        return tuple(record for record in self.records if record.kind is not RecordKind.DOCUMENT)

    @property
    def as_edited(self) -> tuple[StoredRecord, ...]:
        """The paper as one more entry to match against, if its owner has corrected it."""
        return (StoredRecord(self.paper, RecordKind.ENTRY, ""),) if self.edits else ()

    @property
    def marginalia(self) -> list[tuple[Labels, tuple[str, ...]]]:
        """What its owner added to its records."""
        return [(r.labels, r.notes) for r in self.records if r.notes or any(r.labels)]

    def record_with(self, digest: int) -> StoredRecord | None:
        return next((record for record in self.records if record.digest == digest), None)

    def has(self, kind: RecordKind) -> bool:
        return any(record.kind is kind for record in self.records)


class RecordStore:
    """Every method that writes must run within a transaction."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._database = catalogue.database

    def known(self, keys: Iterable[int]) -> set[int]:
        """Those of the keys that lead to some paper."""
        found = "SELECT value FROM json_each(?) WHERE value IN (SELECT match_key FROM match_keys)"
        return {key for (key,) in self._database.rows(found, [json.dumps(list(keys))])}

    def has_key(self, key: int) -> bool:
        return bool(
            self._database.rows("SELECT 1 FROM match_keys WHERE match_key = ? LIMIT 1", [key])
        )

    def papers_with(self, keys: Iterable[int]) -> list[LinkedPaper]:
        """The papers that any of the keys leads to, oldest first."""
        return self.numbered({number for key in keys for number in self.numbers_with(key)})

    def numbers_with(self, key: int) -> list[int]:
        newest = "SELECT paper FROM match_keys WHERE match_key = ? ORDER BY paper DESC LIMIT ?"
        return [number for (number,) in self._database.rows(newest, [key, _MOST_PER_KEY])]

    def linked(self, number: int, paper: Paper) -> LinkedPaper:
        rows = self._database.rows(
            "SELECT content, kind, name, digest, source, files FROM records"
            " WHERE paper = ? ORDER BY position",
            [number],
        )
        records = tuple(
            StoredRecord(
                _load(content) if content else paper,
                RecordKind(kind),
                name,
                digest,
                source,
                _lines(files),
                *self._marginalia(number, position, kind),
            )
            for position, (content, kind, name, digest, source, files) in enumerate(rows)
        )
        records = records or (StoredRecord(paper, RecordKind.USER_ID, paper.id),)
        return LinkedPaper(number, paper, records, edits_of(self._database, number))

    def numbered(self, numbers: Iterable[int]) -> list[LinkedPaper]:
        return [self.linked(*numbered) for numbered in self._catalogue.fetch(numbers).items()]

    def insert(self, candidates: Sequence[tuple[LinkedPaper, Collection[int]]]) -> None:
        """Store the records and the keys of papers that have none yet."""
        records = (
            (
                *(
                    linked.number,
                    position,
                    record.digest,
                    record.kind.value,
                    record.name,
                    record.source,
                ),
                "\n".join(record.files),
                None if record.paper == linked.paper else _dump(record.paper),
            )
            for linked, _ in candidates
            for position, record in enumerate(linked.records)
        )
        keys = sorted((key, linked.number) for linked, keys in candidates for key in keys)
        with self._database.transaction() as connection:
            connection.executemany("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?)", records)
            connection.executemany("INSERT INTO match_keys VALUES (?, ?)", keys)
            for linked, _ in candidates:
                for position, record in enumerate(linked.records):
                    if record.notes or any(record.labels):
                        save_labels(self._database, linked.number, position, record.labels)
                        save_notes(self._database, linked.number, position, record.notes)

    def _marginalia(self, paper: int, position: int, kind: str) -> tuple[Labels, tuple[str, ...]]:
        if kind not in (RecordKind.HARVESTED, RecordKind.DOCUMENT):
            return Labels(), ()
        place = (self._database, paper, position)
        return record_labels(*place), notes_of(*place)

    def marked_documents(self) -> set[str]:
        """The paths of the documents that have labels or notes of their own."""
        marked = """SELECT name FROM records WHERE kind = 'document' AND (paper, position) IN (
                        SELECT paper, position FROM labels
                        UNION SELECT paper, position FROM notes)"""
        return {name for (name,) in self._database.rows(marked)}

    def read_from(self, is_wanted: Callable[[str], bool]) -> list[int]:
        """The papers that have an entry or a document from a file whose path passes the test."""
        rows = self._database.rows(
            """SELECT name, source, json_group_array(paper) FROM records
               WHERE kind = 'document' OR source != '' GROUP BY iif(source = '', name, source)"""
        )
        wanted = (
            json.loads(papers)
            for name, source, papers in rows
            if is_wanted(literal_eval(source) if source else name)
        )
        return sorted(set().union(*wanted))

    def delete(self, number: int) -> None:
        self._database.rows("DELETE FROM records WHERE paper = ?", [number])
        self._database.rows("DELETE FROM match_keys WHERE paper = ?", [number])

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
    texts = tuple(
        Text(**text | {name: tuple(text.get(name, ())) for name in ("keywords", "page_starts")})
        for text in fields["texts"]
    )
    people = {name: tuple(fields[name]) for name in ("authors", "affiliations")}
    return Paper(**fields | people | {"texts": texts})
