"""A reader's record on its way into the library."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from paperkin.intake.match_keys import match_key
from paperkin.papers import Paper
from paperkin.readers.records import Record
from paperkin.store.records import RecordKind, StoredRecord


class Incoming(NamedTuple):
    record: Record
    digest: int
    file: str = ""
    """The absolute path of the file that has it."""
    corrects: int | None = None
    """The digest of the record whose place it took in that file."""

    @property
    def kind(self) -> RecordKind:
        if self.record.has_user_id and self.record.paper.id:
            return RecordKind.USER_ID
        if self.record.document:
            return RecordKind.DOCUMENT
        return RecordKind.HARVESTED if self.record.origin else RecordKind.ENTRY

    def stored_as(self, paper: Paper) -> StoredRecord:
        """`paper` is the record's, with its languages settled."""
        kind, files = self.kind, self.record.files
        names = {RecordKind.DOCUMENT: "".join(files[:1]), RecordKind.HARVESTED: self.record.origin}
        source = ascii(self.file) if self.file and kind is RecordKind.ENTRY else ""
        name, own = names.get(kind, paper.id), (self.record.labels, self.record.notes)
        return StoredRecord(paper, kind, name, self.digest, source, files, *own)


def incoming(record: Record, file: str = "") -> Incoming:
    record = _located(record) if record.document else record
    return Incoming(record, _digest(record), file)


def _located(document: Record) -> Record:
    """The same from any working folder, and storable although its name is not valid Unicode."""
    paths = (str(Path(file).resolve()) for file in document.files)
    paper_id, *files = (
        name.encode(errors="replace").decode() for name in (document.paper.id, *paths)
    )
    return replace(document, paper=replace(document.paper, id=paper_id), files=tuple(files))


def _digest(record: Record) -> int:
    """Libraries store it: what a record gains may change it only where that is not empty."""
    paper = record.paper
    texts = ("\x1f".join((t.lang, t.title, t.abstract, t.body, *t.keywords)) for t in paper.texts)
    facts = (paper.authors, paper.affiliations, paper.venue, paper.year, paper.doi, paper.url)
    citation = sorted(paper.citation.items())
    names = (paper.id, record.has_user_id, record.origin, record.files, citation)
    own = [repr((*record.labels, record.notes))] if record.notes or any(record.labels) else []
    own += [repr(text.page_starts) for text in paper.texts if text.page_starts]
    return match_key("\x1e".join((repr((facts, names)), *texts, *own)))
