"""Where results go: to stdout, or by `--output FILE` in UTF-8, which PowerShell's `>` is not."""

import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from tempfile import TemporaryFile, gettempdir
from typing import Annotated

import typer

from paperkin.errors import UsageError
from paperkin.paths import user_path, writing_at

Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write to this file, not to stdout."),
]


def print_all(pieces: Iterable[str]) -> None:
    sys.stdout.writelines(pieces)
    sys.stdout.flush()  # Typer ends quietly on a closed pipe; a flush at exit would not.


@contextmanager
def writing_to(path: Path | None) -> Iterator[None]:
    """Send what is printed to the file. A command that fails leaves the file as it was."""
    if path is None:
        yield
        return
    path = user_path(path)
    if path.is_dir() or not path.parent.is_dir():
        raise UsageError(f"Cannot write {path}: name a file in a folder that exists.")
    with (
        writing_at(gettempdir()),
        TemporaryFile("w+", encoding="utf-8", errors="replace", newline="") as printed,
    ):
        with redirect_stdout(printed):
            yield
        printed.seek(0)
        with writing_at(path), path.open("w", encoding="utf-8") as file:
            shutil.copyfileobj(printed, file)
