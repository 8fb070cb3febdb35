"""Takes in what readers yield, a batch to a transaction, and counts what became of each record."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, Self

from paperkin.intake.incoming import Incoming
from paperkin.intake.linking import Linker
from paperkin.intake.match_keys import keys_of
from paperkin.intake.report import Report
from paperkin.intake.writing import PaperWriter, wanted_id
from paperkin.papers import Skipped
from paperkin.progress import Progress
from paperkin.readers.records import Notice, Withdrawn
from paperkin.store.catalogue import Catalogue
from paperkin.store.records import RecordStore, StoredRecord
from paperkin.text.language import settle_languages

_BATCH_RECORDS = 5000
_BATCH_SECONDS = 1.0
_TELLING_LENGTH = 100

Step = Incoming | Withdrawn | Skipped | Notice | Callable[[], object]
"""A callable is a write that must not be stored before the records that precede it."""


class _Prepared(NamedTuple):
    record: StoredRecord
    wanted_id: str
    keys: set[int]
    sought: set[int]


class Importer:
    """One run of `add` or `sync`. Its caller holds the writer's lock."""

    def __init__(self, catalogue: Catalogue, progress: Progress, report: Report) -> None:
        self.report = report
        self.unstored: dict[int, str] = {}
        """For the digest of each record that only repeated a paper, that paper's id."""
        self._catalogue = catalogue
        self._records = RecordStore(catalogue)
        self._progress = progress
        self._languages = tuple(catalogue.established_languages())
        self._seen: dict[int, bool] = {}
        """For the digest of each record of this run, whether it was new to the library."""
        self._batch: list[Step] = []
        self._due = time.monotonic() + _BATCH_SECONDS

    @contextmanager
    def storing(self) -> Iterator[Self]:
        """All that was taken is stored at its end, even what was read before a failure."""
        try:
            yield self
        finally:
            self.store()

    def take(self, step: Step) -> None:
        self._batch.append(step)
        if len(self._batch) >= _BATCH_RECORDS or time.monotonic() > self._due:
            self.store()

    def pass_over(self, digest: int) -> None:
        """Count a record that is known to be as it was."""
        self._seen.setdefault(digest, False)
        self.report.unchanged += 1

    def store(self) -> None:
        """Languages are settled before the transaction, and not at all for a record seen before."""
        batch, self._batch = self._batch, []
        if not batch:
            return
        records = {at: step for at, step in enumerate(batch) if isinstance(step, Incoming)}
        stored = self._records.known(incoming.digest for incoming in records.values())
        unknown = {at: self._prepare(r) for at, r in records.items() if r.digest not in stored}
        unmatched = self._unmatched(unknown)
        with PaperWriter.changing(self._catalogue) as writer:
            for at, step in enumerate(batch):
                if not isinstance(step, Incoming):
                    self._note(step, writer)
                    continue
                if at in unmatched and step.corrects is None:
                    writer.add(*unknown[at][:3])
                    self.report.added += 1
                elif writer.holds(step.digest):
                    is_repeat = self._seen.get(step.digest, False)
                    self.report.merged += is_repeat
                    self.report.unchanged += not is_repeat
                else:
                    record = (unknown.get(at) or self._prepare(step)).record
                    if repeated := Linker(record, step, writer, self.report, self._seen).link():
                        self.unstored[step.digest] = repeated
                self._seen.setdefault(step.digest, at in unknown)
        self._progress("Reading", self.report.read, None)
        self._due = time.monotonic() + _BATCH_SECONDS

    def _note(
        self, step: Withdrawn | Skipped | Notice | Callable[[], object], writer: PaperWriter
    ) -> None:
        if isinstance(step, Withdrawn):
            self.report.withdrawn += writer.withdraw(step.origin)
        elif isinstance(step, Skipped):
            self.report.skipped.append(step)
        elif isinstance(step, Notice):
            self.report.warnings.append(f"{step.place}: {step.message}")
        else:
            writer.flush()
            step()

    def _prepare(self, incoming: Incoming) -> _Prepared:
        paper = settle_languages(incoming.record.paper, self._languages)
        for text in paper.texts:
            if text.lang not in self._languages and len(text.content) > _TELLING_LENGTH:
                self._languages += (text.lang,)
        record = incoming.stored_as(paper)
        return _Prepared(record, wanted_id(record), *keys_of(record))

    def _unmatched(self, unknown: dict[int, _Prepared]) -> set[int]:
        """Those that share nothing with a paper or an earlier record: most, and quick to store."""
        keys = self._records.known(key for prepared in unknown.values() for key in prepared.sought)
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
