"""`Library.sources`: what `add` was given, and keeping the library in step with it."""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from paperkin.errors import NotFoundError, PaperkinError, UnavailableError
from paperkin.intake.following import source_files
from paperkin.intake.report import NOT_INDEXED, SyncReport, UnfinishedError
from paperkin.intake.syncing import Sync
from paperkin.paths import UserPath, user_path
from paperkin.readers.files import attachments_of, stamp_of
from paperkin.store.sources import RememberedSource, SourceStore
from paperkin.workspace import Workspace

_HARVEST_SECONDS = 3600


class Sources:
    """The files, folders and addresses that `sync` reads."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._store = SourceStore(workspace.database)

    def __iter__(self) -> Iterator[RememberedSource]:
        return iter(self._store.sources())

    def of(self, paper_id: str) -> list[RememberedSource]:
        """Those that had the paper when they were last read."""
        return self._store.sources(self._workspace.catalogue.find(paper_id)[0])

    def forget(self, *locations: UserPath) -> None:
        """Stop following them, or none if one is unknown. Their papers stay."""
        database = self._workspace.database
        with database.writing(), database.transaction():
            known = {source.location for source in self}
            for name in (os.fspath(each) for each in locations):
                location = name if name in known else str(user_path(name).resolve())
                if location not in known:
                    raise NotFoundError(f"{name} is not a source: `sync --list` shows them.")
                self._store.forget(location)

    def watch(
        self, *, prune: bool = False, dry_run: bool = False, interval: float = 2.0
    ) -> Iterator[SyncReport]:
        """Sync at once, then whenever files have changed, and harvest hourly. It never ends.

        Files are looked at every `interval` seconds, and read once they have stood still for as
        long. What would be an error of one sync is a warning, and the next tries again.
        """
        synced = None
        stamps = previous = self._stamps()
        harvest_at = time.monotonic()
        while True:
            is_due = time.monotonic() >= harvest_at
            if is_due or synced != stamps == previous:
                try:
                    report = sync(self._workspace, prune=prune, dry_run=dry_run, harvest=is_due)
                except UnfinishedError as error:
                    report = cast("SyncReport", error.report)
                    report.warnings.append(str(error))
                except UnavailableError as error:
                    yield SyncReport(warnings=[str(error)])
                    time.sleep(interval)
                    continue
                synced = stamps
                harvest_at = time.monotonic() + _HARVEST_SECONDS if is_due else harvest_at
                yield report
            time.sleep(interval)
            previous, stamps = stamps, self._stamps()

    def _stamps(self) -> dict[Path, str]:
        folder = self._workspace.database.folder
        files = [file for each in self for file in source_files(Path(each.location), folder)[0]]
        files += [pdf.path for file in files for pdf in attachments_of(file) or ()]
        return {file: stamp_of(file) for file in files}


def sync(workspace: Workspace, *, prune: bool, dry_run: bool, harvest: bool = True) -> SyncReport:
    with workspace.database.writing():
        run = Sync(workspace.catalogue, workspace.progress)
        report = run.run(prune=prune, dry_run=dry_run, harvest=harvest)
        try:
            if not dry_run:
                workspace.update()
        except PaperkinError as error:
            run.failures.append(f"{error} {NOT_INDEXED}")
    if run.failures:
        raise UnfinishedError(" ".join(run.failures), report)
    return report
