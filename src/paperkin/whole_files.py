"""Writing a file whole or not at all."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from paperkin.paths import writing_at

_UNFINISHED = re.compile(r".*\.paperkin-[0-9a-f]{8}\.part")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty file to fill, which takes the name `path` once it is whole and on the disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    discard_unfinished(path.parent)
    unfinished = path.with_name(f"{path.name[:60]}.paperkin-{os.urandom(4).hex()}.part")
    try:
        with writing_at(path), unfinished.open("xb") as held:
            with suppress(OSError):  # Some network file systems have no locks.
                _claim(held)
            yield unfinished
            os.fsync(held.fileno())
            if sys.platform == "win32":
                held.close()
            unfinished.replace(path)
    finally:
        with suppress(OSError):
            unfinished.unlink()


def discard_unfinished(folder: Path) -> None:
    """Delete what killed writers left in the folder. A living writer's file is held, and stays."""
    for path in folder.glob("*.part"):
        if _UNFINISHED.fullmatch(path.name):
            with suppress(OSError):
                with path.open("r+b") as file:
                    _claim(file)
                path.unlink()


def _claim(file: BinaryIO) -> None:
    """The claim ends with its process. Windows needs none: it deletes no file that is open."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
