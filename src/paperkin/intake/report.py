"""What an import did with each record."""

import os
from dataclasses import dataclass, field
from typing import NamedTuple

from paperkin.errors import PaperkinError
from paperkin.papers import Paper, Skipped

Source = str | os.PathLike[str] | Paper
"""A file, a folder, the address of an OAI-PMH repository, or a paper."""

NOT_INDEXED = "The papers are kept, and the next `add` or search will index them."


@dataclass
class Report:
    """Each record read is counted once: as added, updated, merged, unchanged or skipped."""

    added: int = 0
    updated: int = 0
    merged: int = 0
    unchanged: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    withdrawn: int = 0
    """Stored records that their repository has since deleted. They are not counted as read."""
    warnings: list[str] = field(default_factory=list)
    """What the user should know although it cost no record."""

    @property
    def kept(self) -> int:
        return self.added + self.updated + self.merged + self.unchanged

    @property
    def read(self) -> int:
        return self.kept + len(self.skipped)

    def __str__(self) -> str:
        counts = (
            f"Read {self.read:,}: {self.added:,} added, {self.updated:,} updated, "
            f"{self.merged:,} merged, {self.unchanged:,} unchanged, {len(self.skipped):,} skipped."
        )
        if self.withdrawn:
            return f"{counts} Withdrawn by the repository: {self.withdrawn:,}."
        return counts


class Departure(NamedTuple):
    """A paper of which a record has left its source."""

    id: str
    title: str
    file: str
    """The file that had the record."""
    elsewhere: bool
    """Whether the paper has another source, and so outlasts a prune."""


@dataclass
class SyncReport(Report):
    """Its counts are of the records in files that changed, and in harvests."""

    unchanged_files: int = 0
    left: list[Departure] = field(default_factory=list)
    pruned: list[str] = field(default_factory=list)
    """The ids of the papers removed."""

    def __str__(self) -> str:
        return (
            f"{super().__str__()} Unchanged files: {self.unchanged_files:,}. "
            f"Left their source: {len(self.left):,}. Pruned: {len(self.pruned):,}."
        )


class UnfinishedError(PaperkinError):
    """Nothing was readable, a harvest broke off, or the index could not be built.

    What its `report` counts is stored all the same.
    """

    def __init__(self, message: str, report: Report) -> None:
        super().__init__(message)
        self.report = report
