"""Where a record goes: to a paper of its own, or among the records of one that exists."""

import re
from collections.abc import Collection, Container, Sequence
from dataclasses import replace
from itertools import count

from paperkin.errors import UsageError
from paperkin.intake import likeness
from paperkin.intake.combining import combine
from paperkin.intake.matching import Evidence, clues_of, match, name_clue, names_repository
from paperkin.papers import Paper
from paperkin.store.catalogue import Catalogue
from paperkin.store.parts import Kind, Ledger, Part, Work


class Shelves:
    """Changes to papers within one transaction. It makes a revision only if one is changed."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._ledger = Ledger(catalogue)
        self._revision: int | None = None

    def work(self, paper_id: str) -> Work:
        return self._ledger.work(*self._catalogue.find(paper_id))

    def matches(self, part: Part, beside: Container[int]) -> list[Work]:
        """The papers that the record may be of, the likeliest first."""
        works = self._ledger.works_with(clues_of(part)[1])
        scored = [(match(part, work, beside), work) for work in works]
        scored.sort(key=lambda pair: pair[0], reverse=True)
        return [work for (evidence, _), work in scored if evidence is not Evidence.NONE]

    def add(self, newcomers: Sequence[tuple[Part, str, Collection[int]]]) -> None:
        """Make a paper of each record, under an id that is free, with the clues that lead to it."""
        if not newcomers:
            return
        papers = [_named(part.paper, paper_id) for part, paper_id, _ in newcomers]
        numbers = self._catalogue.append(papers, self._changing())
        works = [
            (Work(number, paper, (part._replace(paper=paper),)), clues)
            for number, paper, (part, _, clues) in zip(numbers, papers, newcomers, strict=True)
        ]
        self._ledger.note(works)
        self._catalogue.hide(
            work.number
            for work, _ in works
            if work.has(Kind.HARVESTED) and self._ledger.recall_hidden(work.parts[0].name)
        )

    def rewrite(self, work: Work, parts: Sequence[Part], paper_id: str = "") -> Work:
        """Make the paper anew from those records. Under a new id, it answers to the old one too."""
        paper = combine(paper_id or work.paper.id, parts)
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
        return self.rewrite(work, (*work.parts, *other.parts))

    def merge(self, paper_id: str, others: Sequence[str]) -> Paper:
        work = self.work(paper_id)
        rest = {other.number: other for other in map(self.work, others)}
        rest.pop(work.number, None)
        if not rest:
            raise UsageError("Name at least two different papers to merge.")
        for other in rest.values():
            work = self.join(work, other)
        return work.paper

    def withdraw(self, origin: str) -> list[Part]:
        """Take out a harvested record, and its paper if it has no other. Returns what went."""
        gone: list[Part] = []
        works = self._ledger.works_with([name_clue(Kind.HARVESTED, origin)])
        for work in works if names_repository(origin) or len(works) == 1 else ():
            gone += [
                part for part in work.parts if (part.kind, part.name) == (Kind.HARVESTED, origin)
            ]
            if kept := [part for part in work.parts if part not in gone]:
                self.rewrite(work, kept)
            else:
                self._ledger.remember_hidden(origin, work.number)
                self._catalogue.remove([work.number])
        return gone

    def vacate(self, work: Work, paper_id: str) -> str:
        """Take an id away from a paper that does not own it. Returns the id it has now."""
        if work.paper.id != paper_id:
            self._catalogue.drop_alias(paper_id)
            return work.paper.id
        moved = _named(work.paper, self.free_id(paper_id))
        self._catalogue.rename(work.number, moved.id, keep_alias=False)
        self._catalogue.put(moved, self._changing())
        return moved.id

    def free_id(self, wanted: str) -> str:
        if not self._catalogue.taken([wanted]):
            return wanted
        for start in count(2, 50):
            ids = [f"{wanted}-{copy}" for copy in range(start, start + 50)]
            taken = self._catalogue.taken(ids)
            if free := [paper_id for paper_id in ids if paper_id not in taken]:
                break
        return free[0]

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


def _named(paper: Paper, paper_id: str) -> Paper:
    return paper if paper.id == paper_id else replace(paper, id=paper_id)
