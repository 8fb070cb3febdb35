"""The Reader seam, and what a reader yields."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol

from paperkin.papers import Labels, Paper, Skipped
from paperkin.readers import limits


@dataclass(frozen=True, slots=True)
class Record:
    """A paper as its source states it.

    Its texts are clean but raw: in the order read, each under its declared language or none, and
    possibly several to a language. `settle_languages` sorts them out.
    """

    paper: Paper
    """`paper.id` is the source's own name for it (a BibTeX key, a file's stem), or empty."""
    place: str
    has_user_id: bool = False
    """The id is the user's own: it is kept as it is, and never merges with another such id."""
    origin: str = ""
    """Names this record for good, where its source can: an OAI identifier, a Zotero key."""
    files: tuple[str, ...] = ()
    """An entry's attachments as its source spells them, or a document's own path."""
    document: bool = False
    """A full text (PDF, plain text) whose metadata is guessed, and yields to an entry's."""
    is_export: bool = False
    """It has the shape that Paperkin writes, so its id is probably that of a stored paper."""
    labels: Labels = field(default_factory=Labels)
    notes: tuple[str, ...] = ()
    """The owner's own. Like labels, they are kept only for a record that has an origin."""
    datestamp: str = ""
    """When its repository last changed it, in UTC."""
    metadata_prefix: str = ""
    """The format that it was harvested in."""


@dataclass(frozen=True, slots=True)
class Withdrawn:
    """The source says that the record of this origin was deleted."""

    origin: str
    place: str
    datestamp: str = ""


@dataclass(frozen=True, slots=True)
class Notice:
    """Something the user should know that cost no record: an unknown field, a repair."""

    place: str
    message: str


Item = Record | Withdrawn | Skipped | Notice


class Checkpoint(NamedTuple):
    """A harvest's last item if it is complete: where the next one starts."""

    url: str
    set_spec: str
    mark: str


class Failure(NamedTuple):
    """A harvest's last item if it broke off."""

    message: str


def checked(record: Record) -> Record | Skipped:
    """The record, unless it has nothing to be found by or is past the limit on size."""
    if not any(text.title or text.abstract or text.body for text in record.paper.texts):
        return Skipped(record.place, "no title, abstract or body")
    if limits.is_oversized(record.paper):
        return Skipped(record.place, limits.RECORD_TOO_LARGE)
    return record


@dataclass(frozen=True, slots=True)
class ReadOptions:
    columns: Mapping[str, str] = field(default_factory=dict)
    """For sheets: a Paperkin field's name to the header of the column that holds it."""


class Reader(Protocol):
    def __call__(self, path: Path, options: ReadOptions) -> Iterator[Item]:
        """Yield an item for each record. Raise `UnreadableError`, with the cause alone, if none can
        be read."""
