"""From what a user names, be it a path, an address or a paper, to its records in the library."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from paperkin.errors import NotFoundError
from paperkin.intake.following import Follower
from paperkin.intake.importer import Importer
from paperkin.intake.incoming import incoming
from paperkin.intake.report import Report, Source
from paperkin.papers import Paper
from paperkin.paths import user_path
from paperkin.progress import Progress
from paperkin.readers.jsonl import read_paper
from paperkin.readers.records import ReadOptions, Record
from paperkin.store.catalogue import Catalogue
from paperkin.store.sources import RememberedSource


class Intake:
    """One run of `add`. Its caller holds the writer's lock."""

    def __init__(
        self, catalogue: Catalogue, progress: Progress, options: ReadOptions, sets: Sequence[str]
    ) -> None:
        self._importer = Importer(catalogue, progress, Report())
        self._follower = Follower(catalogue, self._importer, changes_only=False)
        self._progress = progress
        self._columns = dict(options.columns)
        self._sets = sets
        self.failures = self._follower.failures
        """Work left undone, one line each."""

    def add(self, sources: Iterable[Source | Iterable[Source]]) -> Report:
        empty: list[Path] = []
        with self._importer.storing():
            for position, source in enumerate(_each(sources), 1):
                if isinstance(source, Paper):
                    self._take_paper(source, position)
                elif is_address(name := os.fspath(source)):
                    for set_spec in self._sets or [""]:
                        self._follower.harvest(name, set_spec)
                else:
                    path = user_path(name)
                    remembered = RememberedSource(str(path.resolve()), self._columns)
                    if not self._follower.read(path, remembered):
                        empty.append(path)
        report = self._importer.report
        self._progress("Reading", report.read, report.read)
        if (empty or report.skipped) and not (report.kept or report.withdrawn):
            self.failures.append(_why_nothing(report, empty))
        else:
            report.warnings += [f"{path}: no records" for path in empty]
        return report

    def _take_paper(self, paper: Paper, position: int) -> None:
        """A paper made in Python is checked and cleaned as a JSONL line is."""
        for item in read_paper(paper, f"paper {paper.id or position!r}"):
            self._importer.take(incoming(item) if isinstance(item, Record) else item)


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


def _why_nothing(report: Report, empty: list[Path]) -> str:
    if len(report.skipped) == 1:
        return f"{report.skipped[0].place}: {report.skipped[0].reason.rstrip('.')}."
    return "No record could be read." if report.skipped else f"{empty[0]} holds no records."
