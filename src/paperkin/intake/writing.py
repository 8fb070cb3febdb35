"""Making, rewriting, merging and withdrawing papers together with their records."""

import re
from bisect import bisect_left
from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Self

from paperkin.errors import UsageError
from paperkin.intake import likeness
from paperkin.intake.combining import combine
from paperkin.intake.editing import edited, filling_gaps, with_changes, without_fields
from paperkin.intake.match_keys import keys_of, name_key
from paperkin.intake.matching import best_matches
from paperkin.papers import Paper
from paperkin.store.catalogue import Catalogue
from paperkin.store.edits import Edits, recall_edits, replace_edits, set_edits_aside
from paperkin.store.records import LinkedPaper, RecordKind, RecordStore, StoredRecord


class PaperWriter:
    """Changes to papers within one transaction. It makes a revision only if one is changed."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._database = catalogue.database
        self._records = RecordStore(catalogue)
        self._revision: int | None = None
        self._waiting: list[tuple[StoredRecord, Collection[int]]] = []

    @classmethod
    @contextmanager
    def changing(cls, catalogue: Catalogue) -> Iterator[Self]:
        with catalogue.database.transaction():
            writer = cls(catalogue)
            yield writer
            writer.flush()

    def linked(self, paper_id: str) -> LinkedPaper:
        self.flush()
        return self._records.linked(*self._catalogue.find(paper_id))

    def holds(self, digest: int) -> bool:
        self.flush()
        return self._records.has_key(digest)

    def holder(self, digest: int) -> LinkedPaper | None:
        self.flush()
        return next(iter(self._records.papers_with([digest])), None)

    def is_free(self, paper_id: str) -> bool:
        self.flush()
        return not self._catalogue.taken([paper_id])

    def matches(self, record: StoredRecord, same_import: Container[int]) -> list[LinkedPaper]:
        """The papers that the record may be of, the likeliest first."""
        self.flush()
        return best_matches(record, self._records.papers_with(keys_of(record)[1]), same_import)

    def add(self, record: StoredRecord, paper_id: str, keys: Collection[int]) -> None:
        """Make a paper of the record, under a free id. Such papers are stored many at a time."""
        if record.paper.id != paper_id:
            record = record._replace(paper=replace(record.paper, id=paper_id))
        self._waiting.append((record, keys))

    def rewrite(
        self, linked: LinkedPaper, records: Sequence[StoredRecord], paper_id: str
    ) -> LinkedPaper:
        """Make the paper anew from those records. Under a new id, it answers to the old one too."""
        paper = edited(combine(paper_id, records), linked.edits)
        if paper.id != linked.paper.id:
            self._catalogue.rename(linked.number, paper.id, keep_alias=True)
        if paper != linked.paper:
            self._catalogue.put(paper, self._changing())
        rewritten = replace(linked, paper=paper, records=tuple(records))
        if rewritten.marginalia != linked.marginalia:
            self._changing()
        keys = (keys_of(record)[0] for record in (*records, *rewritten.as_edited))
        self._records.delete(linked.number)
        self._records.insert([(rewritten, set().union(*keys))])
        return rewritten

    def correct(self, paper_id: str, fields: Mapping[str, object], *, undo: bool) -> Paper:
        linked = self.linked(paper_id)
        change = without_fields if undo else with_changes
        edits = change(combine(linked.paper.id, linked.records), linked.edits, fields)
        return self._edit(linked, edits).paper

    def _edit(self, linked: LinkedPaper, edits: Edits) -> LinkedPaper:
        """Put those edits in place of the paper's."""
        replace_edits(self._database, linked.number, edits)
        return self.rewrite(replace(linked, edits=edits), linked.records, linked.paper.id)

    def join(self, linked: LinkedPaper, other: LinkedPaper) -> LinkedPaper:
        """Merge the other paper into this one, which keeps its id and wins where they differ."""
        self._changing()
        self._catalogue.absorb(linked.number, other.number)
        edits = {**filling_gaps(linked.paper, other.edits), **linked.edits}
        joined = self._edit(replace(linked, records=linked.records + other.records), edits)
        self.lead_to(joined, other.paper)
        return joined

    def lead_to(self, linked: LinkedPaper, merged: Paper) -> None:
        """Let the DOI and the URL of what was merged into a paper find it."""
        if self._catalogue.add_former_address(linked.number, merged.doi, merged.url):
            self._changing()

    def answer_to(self, linked: LinkedPaper, paper_id: str) -> None:
        if self.is_free(paper_id):
            self._catalogue.add_alias(paper_id, linked.number)
            self._changing()

    def hide_like(self, linked: LinkedPaper, other: LinkedPaper) -> None:
        if other.paper.id in self._catalogue.hidden():
            self._catalogue.hide([linked.number])

    def merge(self, paper_id: str, others: Sequence[str]) -> Paper:
        linked = self.linked(paper_id)
        rest = {other.number: other for other in map(self.linked, others)}
        rest.pop(linked.number, None)
        if not rest:
            raise UsageError("Name at least two different papers to merge.")
        for other in rest.values():
            linked = self.join(linked, other)
        return linked.paper

    def withdraw(self, origin: str) -> bool:
        """Take out a harvested record, and its paper if it has no other. False if unknown."""
        self.flush()
        candidates = self._records.papers_with([name_key(RecordKind.HARVESTED, origin)])
        if len(candidates) != 1:
            return False  # Several papers have it if saved records did not name their repository.
        (linked,) = candidates
        if kept := [
            p for p in linked.records if (p.kind, p.name) != (RecordKind.HARVESTED, origin)
        ]:
            self.rewrite(linked, kept, linked.paper.id)
        else:
            self._records.remember_hidden(origin, linked.number)
            set_edits_aside(self._database, origin, linked.number)
            self._catalogue.remove([linked.number])
        return True

    def vacate(self, linked: LinkedPaper, paper_id: str) -> str:
        """Take an id away from a paper that does not own it. Returns the id it has now."""
        if linked.paper.id != paper_id:
            self._catalogue.drop_alias(paper_id)
            return linked.paper.id
        moved = replace(linked.paper, id=self.free_id(paper_id))
        self._catalogue.rename(linked.number, moved.id, keep_alias=False)
        self._catalogue.put(moved, self._changing())
        return moved.id

    def free_id(self, wanted: str) -> str:
        """That id, or else the same with the next number after it."""
        if self.is_free(wanted):
            return wanted
        free = 2
        while not self.is_free(f"{wanted}-{free}"):
            free *= 2
        copies = range(free // 2 + 1, free + 1)
        first = bisect_left(copies, True, key=lambda copy: self.is_free(f"{wanted}-{copy}"))
        return f"{wanted}-{copies[first]}"

    def flush(self) -> None:
        if not self._waiting:
            return
        waiting, self._waiting = self._waiting, []
        numbers = self._catalogue.append([record.paper for record, _ in waiting], self._changing())
        numbered = list(zip(numbers, waiting, strict=True))
        self._records.insert(
            [(LinkedPaper(n, record.paper, (record,)), keys) for n, (record, keys) in numbered]
        )
        for number, (record, _) in numbered:
            if record.kind is RecordKind.HARVESTED:
                self._restore(number, record)

    def _restore(self, number: int, record: StoredRecord) -> None:
        """A paper that was withdrawn comes back as its owner had left it."""
        if self._records.recall_hidden(record.name):
            self._catalogue.hide([number])
        if recall_edits(self._database, record.name, number):
            self.rewrite(self._records.linked(number, record.paper), [record], record.paper.id)

    def _changing(self) -> int:
        if self._revision is None:
            self._revision = self._database.new_revision()
        return self._revision


def wanted_id(record: StoredRecord) -> str:
    """The source's own name for the record, or else one like `ivanov2020parsing`."""
    paper = record.paper
    if paper.id:
        return paper.id if record.kind is RecordKind.USER_ID else re.sub(r"\s+", "-", paper.id)
    author = likeness.words_of(likeness.surname(paper.authors[0])) if paper.authors else []
    words = likeness.words_of((paper.title or paper.texts[0].content)[:200])
    telling = [word[:20] for word in words if len(word) > 3] or words or ["paper"]
    return f"{''.join(author)}{paper.year or ''}{'-'.join(telling[: 1 if author else 3])}"
