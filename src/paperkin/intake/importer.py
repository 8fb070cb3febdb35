"""Takes in what readers yield, a batch to a transaction, and counts what became of each record."""

import time
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from paperkin.intake import likeness
from paperkin.intake.combining import combine
from paperkin.intake.matching import clue, clues_of, is_version, match, resembles
from paperkin.intake.report import Report
from paperkin.intake.shelving import Shelves, wanted_id
from paperkin.papers import Skipped
from paperkin.progress import Progress
from paperkin.readers.records import Item, Notice, Record, Withdrawn
from paperkin.store.catalogue import Catalogue
from paperkin.store.parts import Kind, Ledger, Part, Work
from paperkin.text.language import settle_languages

_BATCH_RECORDS = 5000
_BATCH_SECONDS = 1.0
_TELLING_LENGTH = 100


class _Arrival(NamedTuple):
    part: Part
    wanted_id: str
    clues: set[int]
    sought: set[int]


class Importer:
    """One run of `add`. Its caller holds the writer's lock."""

    def __init__(self, catalogue: Catalogue, progress: Progress) -> None:
        self.report = Report()
        self.taken = 0
        """Items so far, notices aside."""
        self._catalogue = catalogue
        self._ledger = Ledger(catalogue)
        self._progress = progress
        self._languages = tuple(catalogue.established_languages())
        self._seen: set[int] = set()
        """Digests of this run's records, which a later record of the run never replaces."""
        self._stored: set[int] = set()
        """Those digests of the present batch that the library has."""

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
        digests = {at: _digest(item) for at, item in enumerate(batch) if isinstance(item, Record)}
        self._stored = self._ledger.known(digests.values())
        arrivals = {
            at: self._prepare(item, digests[at], source)
            for at, item in enumerate(batch)
            if isinstance(item, Record) and digests[at] not in self._stored
        }
        strangers = self._strangers(arrivals)
        with self._catalogue.database.transaction():
            shelves = Shelves(self._catalogue)
            waiting: list[tuple[Part, str, set[int]]] = []
            for at, item in enumerate(batch):
                if at in strangers:
                    waiting.append(arrivals[at][:3])
                    self.report.added += 1
                    self._stored.add(digests[at])
                elif isinstance(item, Skipped):
                    self.report.skipped.append(item)
                elif isinstance(item, Notice):
                    self.report.warnings.append(f"{item.place}: {item.message}")
                elif digests.get(at) in self._stored:
                    is_repeat = at in arrivals
                    self.report.merged += is_repeat
                    self.report.unchanged += not is_repeat
                else:
                    shelves.add(waiting)
                    waiting = []
                    if isinstance(item, Withdrawn):
                        self._withdraw(shelves, item)
                    else:
                        arrival = arrivals.get(at) or self._prepare(item, digests[at], source)
                        self._shelve(shelves, arrival, item.place)
                if at in digests:
                    self._seen.add(digests[at])
            shelves.add(waiting)
        self._progress("Reading", self.report.read, None)

    def _prepare(self, record: Record, digest: int, source: str) -> _Arrival:
        paper = settle_languages(record.paper, self._languages)
        for text in paper.texts:
            if text.lang not in self._languages and len(text.content) > _TELLING_LENGTH:
                self._languages += (text.lang,)
        if record.binding and paper.id:
            part = Part(paper, Kind.BOUND, paper.id, digest, "", record.files)
        elif record.document:
            part = Part(paper, Kind.DOCUMENT, "".join(record.files[:1]), digest, "", record.files)
        elif record.origin:
            part = Part(paper, Kind.HARVESTED, record.origin, digest, "", record.files)
        else:
            part = Part(paper, Kind.ENTRY, paper.id, digest, source, record.files)
        return _Arrival(part, wanted_id(part) if paper.texts else "", *clues_of(part))

    def _strangers(self, arrivals: dict[int, _Arrival]) -> set[int]:
        """Those that share nothing with a paper or an earlier record: most, and quick to store."""
        clues = self._ledger.known(c for arrival in arrivals.values() for c in arrival.sought)
        ids = self._catalogue.taken(arrival.wanted_id for arrival in arrivals.values())
        strangers = set()
        contested: set[str] = set()
        for at, (part, paper_id, own, sought) in arrivals.items():
            # A record that finds its id taken will take that id with a number after it.
            is_free = paper_id not in ids and paper_id.rpartition("-")[0] not in contested
            if part.paper.texts and is_free and clues.isdisjoint(sought):
                strangers.add(at)
            elif not is_free:
                contested.add(paper_id)
            clues |= own
            ids.add(paper_id)
        return strangers

    def _withdraw(self, shelves: Shelves, withdrawn: Withdrawn) -> None:
        gone = shelves.withdraw(withdrawn.origin)
        self._stored -= {part.digest for part in gone}
        self.report.withdrawn += bool(gone)

    def _shelve(self, shelves: Shelves, arrival: _Arrival, place: str) -> None:
        part = arrival.part
        if not part.paper.texts:
            self.report.skipped.append(Skipped(place, "it has no title, abstract or body"))
            return
        matches = shelves.matches(part, self._seen)
        holder = self._holder(shelves, part, matches, place)
        if holder and self._is_misnamed(part, holder):
            reason = f"an earlier record gave the id {part.name!r} to another paper"
            self.report.skipped.append(Skipped(place, reason))
            return
        if work := holder or next(iter(matches), None):
            work = self._join(shelves, part, work, is_named=holder is not None)
            self._gather(shelves, part, work, matches)
        else:
            shelves.add([(part, shelves.free_id(arrival.wanted_id), arrival.clues)])
            self.report.added += 1
        self._stored.add(part.digest)

    def _holder(self, shelves: Shelves, part: Part, matches: list[Work], place: str) -> Work | None:
        """The paper that a user's id names. One that only happens to have that id gives it up."""
        if part.kind is not Kind.BOUND or not self._catalogue.taken([part.name]):
            return None
        work = shelves.work(part.name)
        is_same = any(is_version(part, other) for other in work.parts) or work in matches
        if (
            is_same
            or resembles(part.paper, work.paper)
            or likeness.shared_wording(part.paper, work.paper) > 0.7
        ):
            return work
        moved = shelves.vacate(work, part.name)
        self.report.warnings.append(
            f"{place}: another paper had the id {part.name!r}, and is now {moved!r}"
        )
        return None

    def _is_misnamed(self, part: Part, work: Work) -> bool:
        """Whether this run gives one id to two papers, and not to two languages or versions."""
        return any(
            other.digest in self._seen
            and is_version(part, other)
            and other.paper.lang == part.paper.lang
            and not resembles(part.paper, other.paper)
            and likeness.shared_wording(part.paper, other.paper) < 1
            for other in work.parts
        )

    def _join(self, shelves: Shelves, part: Part, work: Work, *, is_named: bool) -> Work:
        parts = list(work.parts)
        versions = [other for other in parts if _same_place(part, other)]
        outdated = [other for other in versions if other.digest not in self._seen]
        if part.kind is Kind.ENTRY:
            outdated = [other for other in outdated if other.paper.lang == part.paper.lang][:1]
        rivals = outdated or [
            other for other in versions if other.name and other.paper.lang == part.paper.lang
        ]
        is_edit = is_named and not versions
        parts.insert(0 if is_edit else parts.index(rivals[0]) if rivals else len(parts), part)
        if is_edit and combine(work.paper.id, parts) == work.paper:
            # An export read back. Kept, it would outrank what the paper's sources say later.
            self.report.unchanged += 1
            return work
        parts = [other for other in parts if not any(other is old for old in outdated)]
        self._stored -= {other.digest for other in outdated}

        paper_id = ""
        if part.kind is Kind.BOUND and not work.has(Kind.BOUND):
            paper_id = part.name
        elif part.kind is not Kind.DOCUMENT and not work.has(
            Kind.BOUND, Kind.HARVESTED, Kind.ENTRY
        ):
            wanted = wanted_id(part)
            paper_id = wanted if wanted == work.paper.id else shelves.free_id(wanted)
        joined = shelves.rewrite(work, parts, paper_id)
        if not outdated and not is_edit:
            self.report.merged += 1
        elif joined.paper == work.paper:
            self.report.unchanged += 1
        else:
            self.report.updated += 1
        return joined

    def _gather(self, shelves: Shelves, part: Part, work: Work, matches: list[Work]) -> None:
        """An entry may show that several papers are one: two PDFs, or two languages."""
        for other in matches:
            if other.number == work.number or part.kind is Kind.DOCUMENT or other.has(Kind.BOUND):
                continue
            if any(match(own, work)[0] for own in other.parts):
                if other.paper.id in self._catalogue.hidden():
                    self._catalogue.hide([work.number])
                work = shelves.join(work, other)


def _same_place(part: Part, other: Part) -> bool:
    """Whether the other came from the same place: the same path, or the same key of one file."""
    return (part.kind, part.name, part.source) == (other.kind, other.name, other.source)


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
    names = (paper.id, record.binding, record.origin, record.files, sorted(paper.citation.items()))
    return clue("\x1e".join((repr((facts, names)), *texts)))
