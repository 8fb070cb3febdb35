"""What commands share: the library in use, and progress and warnings on stderr."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from paperkin.papers import Skipped
from paperkin.progress import Progress

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

    from paperkin import Library, Report

_QUIET_SECONDS = 1.0
_LOG_EVERY_SECONDS = 5.0
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")


def say(message: str) -> None:
    """A line for the person, not for the pipe."""
    print(printable(message), file=sys.stderr)


def say_skipped(skipped: Skipped) -> None:
    say(f"Skipped {skipped.place}: {skipped.reason}")


def say_remarks(report: "Report") -> None:
    for warning in report.warnings:
        say(f"Warning: {warning}")
    for skipped in report.skipped:
        say_skipped(skipped)


def printable(text: str) -> str:
    """Line breaks, terminal escapes and direction overrides in a record must not steer a screen."""
    return _CONTROLS.sub(" ", text)


def library_folder(context: typer.Context) -> Path:
    folder: Path = context.find_root().obj
    return folder


@contextmanager
def open_library(context: typer.Context, *, create: bool = False) -> Iterator["Library"]:
    from paperkin import Library

    with (
        showing_progress() as progress,
        Library.open(library_folder(context), create=create, progress=progress) as library,
    ):
        yield library


@contextmanager
def showing_progress() -> Iterator[Progress]:
    display = _Display()
    try:
        yield display
    finally:
        display.clear()


class _Display:
    """A bar on a terminal and an occasional line in a log, once work has proved to be long."""

    def __init__(self) -> None:
        self._next_report = time.monotonic() + _QUIET_SECONDS
        self._stage = ""
        self._stage_start = (0.0, 0)
        self._bar: Bar | None = None

    def __call__(self, stage: str, done: int, total: int | None) -> None:
        now = time.monotonic()
        if stage != self._stage:
            self.clear()
            self._stage, self._stage_start = stage, (now, done)
        if done == total:
            self.clear()
        elif now >= self._next_report:
            if sys.stderr.isatty():
                self._draw(done, total)
            elif done > self._stage_start[1]:
                self._log(now, done, total)

    def clear(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None

    def _draw(self, done: int, total: int | None) -> None:
        if self._bar is None:
            from rich import progress
            from rich.console import Console

            self._bar = progress.Progress(
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(),
                progress.MofNCompleteColumn(),
                progress.TimeRemainingColumn(),
                console=Console(stderr=True),
                transient=True,
                redirect_stdout=False,
            )
            self._bar.add_task(self._stage, total=total, completed=done)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], completed=done, total=total)

    def _log(self, now: float, done: int, total: int | None) -> None:
        self._next_report = now + _LOG_EVERY_SECONDS
        if total is None:
            say(f"{self._stage}: {done:,}")
            return
        started, done_then = self._stage_start
        left = (now - started) * (total - done) / (done - done_then)
        if left >= 1:
            say(f"{self._stage}: {done:,} of {total:,}, about {left:.0f} s left")
