"""Takes in what readers yield, a batch to a transaction, and counts what became of each record."""

import time
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from paperkin.intake.linking import Linker
from paperkin.intake.match_keys import keys_of, match_key
from paperkin.intake.report import Report
from paperkin.intake.writing import PaperWriter, wanted_id
from paperkin.papers import Skipped
from paperkin.progress import Progress
from paperkin.readers.records import Item, Notice, Record, Withdrawn
from paperkin.store.catalogue import Catalogue
from paperkin.store.records import RecordKind, RecordStore, StoredRecord
from paperkin.text.language import settle_languages

_BATCH_RECORDS = 5000
_BATCH_SECONDS = 1.0
_TELLING_LENGTH = 100


class _Prepared(NamedTuple):
    record: StoredRecord
    wanted_id: str
    keys: set[int]
    sought: set[int]


class Importer:
    """One run of `add`. Its caller holds the writer's lock."""

    def __init__(self, catalogue: Catalogue, progress: Progress) -> None:
        self.report = Report()
        self.taken = 0
        """Items so far, notices aside."""
        self._catalogue = catalogue
        self._records = RecordStore(catalogue)
        self._progress = progress
        self._languages = tuple(catalogue.established_languages())
        self._seen: dict[int, bool] = {}
        """For the digest of each record of this run, whether it was new to the library."""

    def take(self, items: Iterable[Item], source: str) -> None:
        """What was read before a failure is kept."""
        batch: list[Item] = []
        due = time.monotonic() + _BATCH_SECONDS
        try:
            for item in items:
                batch.append(_located(item) if isinstance(item, Record) and item.document else item)
                self.taken += not isinstance(item, Notice)
                if len(batch) >= _BATCH_RECORDS or time.monotonic() > due:
                    full, batch = batch, []
                    self._store(full, source)
                    due = time.monotonic() + _BATCH_SECONDS
        finally:
            self._store(batch, source)

    def _store(self, batch: list[Item], source: str) -> None:
        """Languages are settled before the transaction, and not at all for a record seen before."""
        digests = {at: _digest(item) for at, item in enumerate(batch) if isinstance(item, Record)}
        stored = self._records.known(digests.values())
        unknown = {
            at: self._prepare(item, digests[at], source)
            for at, item in enumerate(batch)
            if isinstance(item, Record) and digests[at] not in stored
        }
        unmatched = self._unmatched(unknown)
        with PaperWriter.changing(self._catalogue) as writer:
            for at, item in enumerate(batch):
                if at in unmatched:
                    writer.add(*unknown[at][:3])
                    self.report.added += 1
                elif not isinstance(item, Record):
                    self._note(item, writer)
                elif writer.holds(digests[at]):
                    is_repeat = self._seen.get(digests[at], False)
                    self.report.merged += is_repeat
                    self.report.unchanged += not is_repeat
                else:
                    prepared = unknown.get(at) or self._prepare(item, digests[at], source)
                    Linker(prepared.record, item.place, writer, self.report, self._seen).link()
                if at in digests:
                    self._seen.setdefault(digests[at], at in unknown)
        self._progress("Reading", self.report.read, None)

    def _note(self, item: Withdrawn | Skipped | Notice, writer: PaperWriter) -> None:
        if isinstance(item, Withdrawn):
            self.report.withdrawn += writer.withdraw(item.origin)
        elif isinstance(item, Skipped):
            self.report.skipped.append(item)
        else:
            self.report.warnings.append(f"{item.place}: {item.message}")

    def _prepare(self, record: Record, digest: int, source: str) -> _Prepared:
        paper = settle_languages(record.paper, self._languages)
        for text in paper.texts:
            if text.lang not in self._languages and len(text.content) > _TELLING_LENGTH:
                self._languages += (text.lang,)
        if record.has_user_id and paper.id:
            stored = StoredRecord(paper, RecordKind.USER_ID, paper.id, digest, "", record.files)
        elif record.document:
            stored = StoredRecord(
                paper, RecordKind.DOCUMENT, "".join(record.files[:1]), digest, "", record.files
            )
        elif record.origin:
            stored = StoredRecord(
                paper, RecordKind.HARVESTED, record.origin, digest, "", record.files
            )
        else:
            stored = StoredRecord(paper, RecordKind.ENTRY, paper.id, digest, source, record.files)
        return _Prepared(stored, wanted_id(stored), *keys_of(stored))

    def _unmatched(self, unknown: dict[int, _Prepared]) -> set[int]:
        """Those that share nothing with a paper or an earlier record: most, and quick to store."""
        keys = self._records.known(c for prepared in unknown.values() for c in prepared.sought)
        ids = self._catalogue.taken(prepared.wanted_id for prepared in unknown.values())
        unmatched = set()
        contested: set[str] = set()
        for at, (_, paper_id, own, sought) in unknown.items():
            # A record that finds its id taken will take that id with a number after it.
            is_free = paper_id not in ids and paper_id.rpartition("-")[0] not in contested
            if is_free and keys.isdisjoint(sought):
                unmatched.add(at)
            elif not is_free:
                contested.add(paper_id)
            keys |= own
            ids.add(paper_id)
        return unmatched


def _located(document: Record) -> Record:
    """The same from any working folder, and storable although its name is not valid Unicode."""
    paths = (str(Path(file).resolve()) for file in document.files)
    paper_id, *files = (
        name.encode(errors="replace").decode() for name in (document.paper.id, *paths)
    )
    return replace(document, paper=replace(document.paper, id=paper_id), files=tuple(files))


def _digest(record: Record) -> int:
    paper = record.paper
    texts = ("\x1f".join((t.lang, t.title, t.abstract, t.body, *t.keywords)) for t in paper.texts)
    facts = (paper.authors, paper.affiliations, paper.venue, paper.year, paper.doi, paper.url)
    names = (
        paper.id,
        record.has_user_id,
        record.origin,
        record.files,
        sorted(paper.citation.items()),
    )
    return match_key("\x1e".join((repr((facts, names)), *texts)))
