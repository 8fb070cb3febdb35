"""Record linkage: what becomes of a record that shares a match key or an id with a paper."""

from collections.abc import Container
from dataclasses import dataclass

from paperkin.intake import likeness
from paperkin.intake.combining import combine
from paperkin.intake.match_keys import keys_of
from paperkin.intake.matching import is_version, match, resembles
from paperkin.intake.report import Report
from paperkin.intake.writing import PaperWriter, wanted_id
from paperkin.papers import Skipped
from paperkin.store.records import LinkedPaper, RecordKind, StoredRecord

_SAME_WORDING = 0.7


@dataclass(frozen=True)
class Linker:
    """Links one record, and counts it in the report."""

    record: StoredRecord
    place: str
    writer: PaperWriter
    report: Report
    same_import: Container[int]
    """Digests of this import's earlier records, which a later one never replaces."""

    def link(self) -> None:
        matches = self.writer.matches(self.record, self.same_import)
        named = self._named_paper(matches)
        if named and any(map(self._clashes_with, named.records)):
            reason = f"an earlier record gave the id {self.record.name!r} to another paper"
            self.report.skipped.append(Skipped(self.place, reason))
        elif linked := named or next(iter(matches), None):
            self._gather(self._join(linked, is_named=named is not None), matches)
        else:
            paper_id = self.writer.free_id(wanted_id(self.record))
            self.writer.add(self.record, paper_id, keys_of(self.record)[0])
            self.report.added += 1

    def _named_paper(self, matches: list[LinkedPaper]) -> LinkedPaper | None:
        """The paper that a user's id names. One that only happens to have that id gives it up."""
        record = self.record
        if record.kind is not RecordKind.USER_ID or self.writer.is_free(record.name):
            return None
        linked = self.writer.linked(record.name)
        if (
            any(is_version(record, other) for other in linked.records)
            or linked in matches
            or resembles(record.paper, linked.paper)
            or likeness.shared_wording(record.paper, linked.paper) > _SAME_WORDING
        ):
            return linked
        moved = self.writer.vacate(linked, record.name)
        warning = f"another paper had the id {record.name!r}, and is now {moved!r}"
        self.report.warnings.append(f"{self.place}: {warning}")
        return None

    def _clashes_with(self, other: StoredRecord) -> bool:
        """Whether this import gives one id to two papers, and not to two languages or versions."""
        if other.digest not in self.same_import or not is_version(self.record, other):
            return False
        new, old = self.record.paper, other.paper
        if new.lang != old.lang:
            return likeness.authors_agree(new, old) is False
        return not resembles(new, old)

    def _join(self, linked: LinkedPaper, *, is_named: bool) -> LinkedPaper:
        versions = [other for other in linked.records if _same_place(self.record, other)]
        is_edit = is_named and not versions
        records = [self.record, *linked.records] if is_edit else self._arranged(linked, versions)
        # An export read back is not kept: it would outrank what the paper's sources say later.
        is_older = not any(other.digest in self.same_import for other in linked.records)
        is_echo = is_edit and is_older and combine(linked.paper.id, records) == linked.paper
        joined = (
            linked if is_echo else self.writer.rewrite(linked, records, self._better_id(linked))
        )
        if len(records) > len(linked.records) and not is_edit:
            self.report.merged += 1
        elif joined.paper == linked.paper:
            self.report.unchanged += 1
        else:
            self.report.updated += 1
        return joined

    def _arranged(self, linked: LinkedPaper, versions: list[StoredRecord]) -> list[StoredRecord]:
        """The record takes the place of its earlier version, or else comes last."""
        alike = [other for other in versions if other.paper.lang == self.record.paper.lang]
        if self.record.kind is RecordKind.ENTRY:
            # A file may hold one paper several times, under one key or none.
            outdated = [other for other in alike if other.digest not in self.same_import][:1]
            rivals = outdated
        else:
            outdated = [other for other in versions if other.digest not in self.same_import]
            rivals = outdated or alike
        records = list(linked.records)
        records.insert(records.index(rivals[0]) if rivals else len(records), self.record)
        return [record for record in records if record is self.record or record not in outdated]

    def _better_id(self, linked: LinkedPaper) -> str:
        """A user's id is better than a key, and a key than a file's name."""
        if self.record.kind is RecordKind.USER_ID:
            return linked.paper.id if linked.has(RecordKind.USER_ID) else self.record.name
        wanted = wanted_id(self.record)
        if self.record.kind is RecordKind.DOCUMENT or linked.entries or wanted == linked.paper.id:
            return linked.paper.id
        return self.writer.free_id(wanted)

    def _gather(self, linked: LinkedPaper, matches: list[LinkedPaper]) -> None:
        """An entry may show that several papers are one: two PDFs, or two languages."""
        if self.record.kind is RecordKind.DOCUMENT:
            return
        for other in matches:
            is_loose = other.number != linked.number and not other.has(RecordKind.USER_ID)
            if is_loose and any(
                match(record, linked).evidence for record in other.entries or other.records
            ):
                self.writer.hide_like(linked, other)
                linked = self.writer.join(linked, other)


def _same_place(record: StoredRecord, other: StoredRecord) -> bool:
    """Whether they have the same id, origin or path, or the same key of one file."""
    return (record.kind, record.name, record.source) == (other.kind, other.name, other.source)
