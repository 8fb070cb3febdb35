"""Record linkage: what becomes of a record that shares a match key or an id with a paper."""

from collections.abc import Container
from dataclasses import dataclass

from paperkin.intake import likeness
from paperkin.intake.combining import combine
from paperkin.intake.corrections import is_edited_copy, is_edited_export
from paperkin.intake.editing import edited
from paperkin.intake.incoming import Incoming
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
    incoming: Incoming
    writer: PaperWriter
    report: Report
    same_import: Container[int]
    """Digests of this import's earlier records, which a later one never replaces."""

    def link(self) -> str:
        """Returns the paper's id if the record only repeats that paper, and so is not stored."""
        matches = self.writer.matches(self.record, self.same_import)
        if corrected := self._correct():
            self._gather(corrected, matches)
            return ""
        named = self._named_paper(matches)
        if named and any(map(self._clashes_with, named.records)):
            reason = f"an earlier record gave the id {self.record.name!r} to another paper"
            self.report.skipped.append(Skipped(self.incoming.record.place, reason))
        elif named and self._repeats(named):
            self.report.unchanged += 1
            return named.paper.id
        elif linked := named or self._likeliest(matches):
            self._gather(self._join(linked, is_named=named is not None), matches)
        else:
            paper_id = self.writer.free_id(wanted_id(self.record))
            self.writer.add(self.record, paper_id, keys_of(self.record)[0])
            self.report.added += 1
        return ""

    def _likeliest(self, matches: list[LinkedPaper]) -> LinkedPaper | None:
        """An entry joins an earlier entry, whose id must last, before a loose document."""
        is_entry = self.record.kind is not RecordKind.DOCUMENT
        return min(matches, key=lambda linked: is_entry and not linked.entries, default=None)

    def _correct(self) -> LinkedPaper | None:
        """Put the record in the place of the one that it took over from in its file."""
        digest = self.incoming.corrects
        linked = None if digest is None else self.writer.holder(digest)
        old = linked.record_with(digest) if linked and digest else None
        if not (linked and old) or self._parts_from_twin(old, linked):
            return None
        if self._is_export_of(linked):
            records = [self.record, *(other for other in linked.records if other is not old)]
        else:
            records = [self.record if other is old else other for other in linked.records]
        corrected = self.writer.rewrite(linked, records, linked.paper.id)
        if self.record.name != old.name and self.record.paper.citation.get("key"):
            self.writer.answer_to(corrected, wanted_id(self.record))
        self._count_change(linked, corrected)
        return corrected

    def _parts_from_twin(self, old: StoredRecord, linked: LinkedPaper) -> bool:
        """An entry that was copied within its file, and then made into another paper."""
        return any(
            other is not old
            and other.source == old.source
            and likeness.titles_agree(other.paper, old.paper)
            and likeness.titles_agree(other.paper, self.record.paper) is False
            for other in linked.entries
        )

    def _named_paper(self, matches: list[LinkedPaper]) -> LinkedPaper | None:
        """The paper that a user's id names, or of which an entry is a corrected copy."""
        record = self.record
        is_entry = record.kind is RecordKind.ENTRY and bool(record.name)
        if not (is_entry or record.kind is RecordKind.USER_ID):
            return None
        paper_id = record.name if self.incoming.record.is_export else wanted_id(record)
        if self.writer.is_free(paper_id):
            return None
        linked = self.writer.linked(paper_id)
        if self.incoming.record.is_export and is_edited_export(record.paper, linked.paper):
            return linked
        if is_entry:
            return linked if self._is_corrected_copy(linked) else None
        if (
            any(is_version(record, other) for other in linked.records)
            or linked in matches
            or resembles(record.paper, linked.paper)
            or likeness.shared_wording(record.paper, linked.paper) > _SAME_WORDING
        ):
            return linked
        moved = self.writer.vacate(linked, record.name)
        warning = f"another paper had the id {record.name!r}, and is now {moved!r}"
        self.report.warnings.append(f"{self.incoming.record.place}: {warning}")
        return None

    def _is_corrected_copy(self, linked: LinkedPaper) -> bool:
        """Whether it is another file's entry, but for its title or its year."""
        new = self.record.paper
        if any(
            r.source == self.record.source or r.digest in self.same_import for r in linked.records
        ):
            return False
        is_known = any(
            likeness.title_keys(new) & likeness.title_keys(old) and new.year in (None, old.year)
            for old in (linked.paper, *(other.paper for other in linked.records))
        )
        return not is_known and is_edited_copy(new, linked.paper)

    def _is_export_of(self, linked: LinkedPaper) -> bool:
        return self.incoming.record.is_export and self.record.name == linked.paper.id

    def _repeats(self, linked: LinkedPaper) -> bool:
        """An export read back is not kept: it would outrank what the paper's sources say later."""
        if any(_same_place(self.record, r) or r.digest in self.same_import for r in linked.records):
            return False
        combined = combine(linked.paper.id, [self.record, *linked.records])
        return edited(combined, linked.edits) == linked.paper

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
        is_correction = is_named and not versions
        records = self._arranged(linked, versions)
        if is_correction or self._is_export_of(linked):
            records.sort(key=lambda record: record is not self.record)
        joined = self.writer.rewrite(linked, records, self._better_id(linked))
        if versions and self.record.paper.citation.get("key"):
            self.writer.answer_to(joined, wanted_id(self.record))
        if len(records) <= len(linked.records) or is_correction:
            self._count_change(linked, joined)
            return joined
        self.report.merged += 1
        if self.record.kind is not RecordKind.DOCUMENT:
            self.writer.lead_to(joined, self.record.paper)
        return joined

    def _count_change(self, before: LinkedPaper, after: LinkedPaper) -> None:
        is_same = (after.paper, after.marginalia) == (before.paper, before.marginalia)
        self.report.unchanged += is_same
        self.report.updated += not is_same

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
