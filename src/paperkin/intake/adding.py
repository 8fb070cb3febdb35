"""From what a user names, be it a path, an address or a paper, to its records in the library."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import cast

from paperkin.errors import NotFoundError, UnreadableError
from paperkin.intake.importer import Importer
from paperkin.intake.report import Report, Source
from paperkin.papers import Paper, Skipped
from paperkin.paths import user_path
from paperkin.progress import Progress
from paperkin.readers.files import read_path
from paperkin.readers.jsonl import read_paper
from paperkin.readers.records import Item, ReadOptions
from paperkin.store.catalogue import Catalogue
from paperkin.store.harvests import harvest_marks, move_mark


class Intake:
    """One run of `add`. Its caller holds the writer's lock."""

    def __init__(
        self, catalogue: Catalogue, progress: Progress, options: ReadOptions, sets: Sequence[str]
    ) -> None:
        self._database = catalogue.database
        self._importer = Importer(catalogue, progress)
        self._report = self._importer.report
        self._progress = progress
        self._options = options
        self._sets = sets
        self.failures: list[str] = []
        """Work left undone, one line each."""

    def add(self, sources: Iterable[Source | Iterable[Source]]) -> Report:
        empty: list[Path] = []
        report = self._report
        for are_papers, group in groupby(_each(sources), lambda source: isinstance(source, Paper)):
            if are_papers:
                self._importer.take(_paper_items(cast("Iterable[Paper]", group)), "")
                continue
            for name in map(os.fspath, cast("Iterable[str]", group)):
                if is_address(name):
                    self._harvest(name)
                elif not self._read(path := user_path(name)):
                    empty.append(path)
        self._progress("Reading", report.read, report.read)
        if (empty or report.skipped) and not (report.kept or report.withdrawn):
            self.failures.append(_why_nothing(report, empty))
        else:
            report.warnings += [f"{path}: no records" for path in empty]
        return report

    def _read(self, path: Path) -> bool:
        """Whether it held any record, or else had a fault to report."""
        before = self._importer.taken
        self._importer.take(_path_items(path, self._options), ascii(str(path.resolve())))
        return self._importer.taken > before

    def _harvest(self, address: str) -> None:
        from paperkin.readers.harvest.repository import Harvest

        marks = harvest_marks(self._database)
        for set_spec in self._sets or [""]:
            harvest = Harvest(address, set_spec)
            self._importer.take(harvest.items(marks.get((harvest.url, harvest.set_spec), "")), "")
            if harvest.failure:
                self.failures.append(harvest.failure)
            elif harvest.mark:
                move_mark(self._database, harvest.url, harvest.set_spec, harvest.mark)


def is_address(source: str) -> bool:
    return bool(re.match("https?://", source, re.IGNORECASE))


def require_existing(sources: Iterable[object]) -> None:
    """A mistyped name is refused before anything is changed."""
    for name in (os.fspath(s) for s in sources if isinstance(s, str | os.PathLike)):
        if not is_address(name) and not (name and user_path(name).exists()):
            raise NotFoundError(f"{name}: no such file or folder.")


def _each(sources: Iterable[Source | Iterable[Source]]) -> Iterator[Source]:
    for source in sources:
        if isinstance(source, str | os.PathLike | Paper):
            yield source
        else:
            yield from source


def _path_items(path: Path, options: ReadOptions) -> Iterator[Item]:
    try:
        yield from read_path(path, options)
    except UnreadableError as error:
        yield Skipped(str(path), str(error).removeprefix(f"{path}: "))


def _paper_items(papers: Iterable[Paper]) -> Iterator[Item]:
    """Papers made in Python are checked and cleaned as a JSONL line is."""
    for position, paper in enumerate(papers, 1):
        yield from read_paper(paper, f"paper {paper.id or position!r}")


def _why_nothing(report: Report, empty: list[Path]) -> str:
    if len(report.skipped) == 1:
        return f"{report.skipped[0].place}: {report.skipped[0].reason.rstrip('.')}."
    return "No record could be read." if report.skipped else f"{empty[0]} holds no records."
