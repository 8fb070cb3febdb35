"""What becomes of a record that has an id, a DOI, a title or a file in common with a paper."""

from collections.abc import Container
from dataclasses import dataclass

from paperkin.intake import likeness
from paperkin.intake.clues import clues_of
from paperkin.intake.combining import combine
from paperkin.intake.matching import is_version, match, resembles
from paperkin.intake.report import Report
from paperkin.intake.shelving import Shelves, wanted_id
from paperkin.papers import Skipped
from paperkin.store.parts import Kind, Part, Work

_SAME_WORDING = 0.7


@dataclass(frozen=True)
class Placing:
    """Places one record, and counts it in the report."""

    part: Part
    place: str
    shelves: Shelves
    report: Report
    beside: Container[int]
    """Digests of this import's earlier records, which a later one never replaces."""

    def settle(self) -> None:
        matches = self.shelves.matches(self.part, self.beside)
        named = self._named_work(matches)
        if named and any(map(self._clashes_with, named.parts)):
            reason = f"an earlier record gave the id {self.part.name!r} to another paper"
            self.report.skipped.append(Skipped(self.place, reason))
        elif work := named or next(iter(matches), None):
            self._gather(self._join(work, is_named=named is not None), matches)
        else:
            paper_id = self.shelves.free_id(wanted_id(self.part))
            self.shelves.add(self.part, paper_id, clues_of(self.part)[0])
            self.report.added += 1

    def _named_work(self, matches: list[Work]) -> Work | None:
        """The paper that a user's id names. One that only happens to have that id gives it up."""
        part = self.part
        if part.kind is not Kind.BOUND or self.shelves.is_free(part.name):
            return None
        work = self.shelves.work(part.name)
        if (
            any(is_version(part, other) for other in work.parts)
            or work in matches
            or resembles(part.paper, work.paper)
            or likeness.shared_wording(part.paper, work.paper) > _SAME_WORDING
        ):
            return work
        moved = self.shelves.vacate(work, part.name)
        warning = f"another paper had the id {part.name!r}, and is now {moved!r}"
        self.report.warnings.append(f"{self.place}: {warning}")
        return None

    def _clashes_with(self, other: Part) -> bool:
        """Whether this import gives one id to two papers, and not to two languages or versions."""
        if other.digest not in self.beside or not is_version(self.part, other):
            return False
        new, old = self.part.paper, other.paper
        if new.lang != old.lang:
            return likeness.authors_agree(new, old) is False
        return not resembles(new, old)

    def _join(self, work: Work, *, is_named: bool) -> Work:
        versions = [other for other in work.parts if _same_place(self.part, other)]
        is_edit = is_named and not versions
        parts = [self.part, *work.parts] if is_edit else self._arranged(work, versions)
        # An export read back is not kept: it would outrank what the paper's sources say later.
        is_older = not any(other.digest in self.beside for other in work.parts)
        is_echo = is_edit and is_older and combine(work.paper.id, parts) == work.paper
        joined = work if is_echo else self.shelves.rewrite(work, parts, self._better_id(work))
        if len(parts) > len(work.parts) and not is_edit:
            self.report.merged += 1
        elif joined.paper == work.paper:
            self.report.unchanged += 1
        else:
            self.report.updated += 1
        return joined

    def _arranged(self, work: Work, versions: list[Part]) -> list[Part]:
        """The record takes the place of its earlier version, or else comes last."""
        alike = [other for other in versions if other.paper.lang == self.part.paper.lang]
        if self.part.kind is Kind.ENTRY:
            # A file may hold one paper several times, under one key or none.
            outdated = [other for other in alike if other.digest not in self.beside][:1]
            rivals = outdated
        else:
            outdated = [other for other in versions if other.digest not in self.beside]
            rivals = outdated or alike
        parts = list(work.parts)
        parts.insert(parts.index(rivals[0]) if rivals else len(parts), self.part)
        return [part for part in parts if part is self.part or part not in outdated]

    def _better_id(self, work: Work) -> str:
        """A user's id is better than a key, and a key than a file's name."""
        if self.part.kind is Kind.BOUND:
            return work.paper.id if work.has(Kind.BOUND) else self.part.name
        wanted = wanted_id(self.part)
        if self.part.kind is Kind.DOCUMENT or work.entries or wanted == work.paper.id:
            return work.paper.id
        return self.shelves.free_id(wanted)

    def _gather(self, work: Work, matches: list[Work]) -> None:
        """An entry may show that several papers are one: two PDFs, or two languages."""
        if self.part.kind is Kind.DOCUMENT:
            return
        for other in matches:
            is_loose = other.number != work.number and not other.has(Kind.BOUND)
            if is_loose and any(
                match(part, work).evidence for part in other.entries or other.parts
            ):
                self.shelves.hide_like(work, other)
                work = self.shelves.join(work, other)


def _same_place(part: Part, other: Part) -> bool:
    """Whether they have the same id, origin or path, or the same key of one file."""
    return (part.kind, part.name, part.source) == (other.kind, other.name, other.source)
