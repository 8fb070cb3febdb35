"""Where a record goes: to a paper of its own, or among the records of one that exists."""

import re
from bisect import bisect_left
from collections.abc import Collection, Container, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Self

from paperkin.errors import UsageError
from paperkin.intake import likeness
from paperkin.intake.clues import clues_of, name_clue
from paperkin.intake.combining import combine
from paperkin.intake.matching import best_matches
from paperkin.papers import Paper
from paperkin.store.catalogue import Catalogue
from paperkin.store.parts import Kind, Ledger, Part, Work


class Shelves:
    """Changes to papers within one transaction. It makes a revision only if one is changed."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._ledger = Ledger(catalogue)
        self._revision: int | None = None
        self._waiting: list[tuple[Part, Collection[int]]] = []

    @classmethod
    @contextmanager
    def changing(cls, catalogue: Catalogue) -> Iterator[Self]:
        with catalogue.database.transaction():
            shelves = cls(catalogue)
            yield shelves
            shelves._flush()

    def work(self, paper_id: str) -> Work:
        self._flush()
        return self._ledger.work(*self._catalogue.find(paper_id))

    def holds(self, digest: int) -> bool:
        self._flush()
        return self._ledger.leads_somewhere(digest)

    def is_free(self, paper_id: str) -> bool:
        self._flush()
        return not self._catalogue.taken([paper_id])

    def matches(self, part: Part, beside: Container[int]) -> list[Work]:
        """The papers that the record may be of, the likeliest first."""
        self._flush()
        return best_matches(part, self._ledger.works_with(clues_of(part)[1]), beside)

    def add(self, part: Part, paper_id: str, clues: Collection[int]) -> None:
        """Make a paper of the record, under a free id. Such papers are stored many at a time."""
        if part.paper.id != paper_id:
            part = part._replace(paper=replace(part.paper, id=paper_id))
        self._waiting.append((part, clues))

    def rewrite(self, work: Work, parts: Sequence[Part], paper_id: str) -> Work:
        """Make the paper anew from those records. Under a new id, it answers to the old one too."""
        paper = combine(paper_id, parts)
        if paper.id != work.paper.id:
            self._catalogue.rename(work.number, paper.id, keep_alias=True)
        if paper != work.paper:
            self._catalogue.put(paper, self._changing())
        rewritten = Work(work.number, paper, tuple(parts))
        self._ledger.forget(work.number)
        self._ledger.note([(rewritten, set().union(*(clues_of(part)[0] for part in parts)))])
        return rewritten

    def join(self, work: Work, other: Work) -> Work:
        """Merge the other paper into this one, which keeps its id and wins where they differ."""
        self._changing()
        self._catalogue.absorb(work.number, other.number)
        return self.rewrite(work, (*work.parts, *other.parts), work.paper.id)

    def hide_like(self, work: Work, other: Work) -> None:
        if other.paper.id in self._catalogue.hidden():
            self._catalogue.hide([work.number])

    def merge(self, paper_id: str, others: Sequence[str]) -> Paper:
        work = self.work(paper_id)
        rest = {other.number: other for other in map(self.work, others)}
        rest.pop(work.number, None)
        if not rest:
            raise UsageError("Name at least two different papers to merge.")
        for other in rest.values():
            work = self.join(work, other)
        return work.paper

    def withdraw(self, origin: str) -> bool:
        """Take out a harvested record, and its paper if it has no other. False if unknown."""
        self._flush()
        works = self._ledger.works_with([name_clue(Kind.HARVESTED, origin)])
        if len(works) != 1:
            return False  # Several papers have it if saved records did not name their repository.
        (work,) = works
        if kept := [p for p in work.parts if (p.kind, p.name) != (Kind.HARVESTED, origin)]:
            self.rewrite(work, kept, work.paper.id)
        else:
            self._ledger.remember_hidden(origin, work.number)
            self._catalogue.remove([work.number])
        return True

    def vacate(self, work: Work, paper_id: str) -> str:
        """Take an id away from a paper that does not own it. Returns the id it has now."""
        if work.paper.id != paper_id:
            self._catalogue.drop_alias(paper_id)
            return work.paper.id
        moved = replace(work.paper, id=self.free_id(paper_id))
        self._catalogue.rename(work.number, moved.id, keep_alias=False)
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

    def _flush(self) -> None:
        if not self._waiting:
            return
        waiting, self._waiting = self._waiting, []
        numbers = self._catalogue.append([part.paper for part, _ in waiting], self._changing())
        numbered = list(zip(numbers, waiting, strict=True))
        self._ledger.note([(Work(n, part.paper, (part,)), clues) for n, (part, clues) in numbered])
        self._catalogue.hide(
            number
            for number, (part, _) in numbered
            if part.kind is Kind.HARVESTED and self._ledger.recall_hidden(part.name)
        )

    def _changing(self) -> int:
        if self._revision is None:
            self._revision = self._catalogue.database.new_revision()
        return self._revision


def wanted_id(part: Part) -> str:
    """The source's own name for the record, or else one like `ivanov2020parsing`."""
    paper = part.paper
    if paper.id:
        return paper.id if part.kind is Kind.BOUND else re.sub(r"\s+", "-", paper.id)
    author = likeness.words_of(likeness.surname(paper.authors[0])) if paper.authors else []
    words = likeness.words_of((paper.title or paper.texts[0].content)[:200])
    telling = [word[:20] for word in words if len(word) > 3] or words or ["paper"]
    return f"{''.join(author)}{paper.year or ''}{'-'.join(telling[: 1 if author else 3])}"
