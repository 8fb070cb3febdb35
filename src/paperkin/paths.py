"""A file's name as a user gives it, and as an error gives it. Where things are kept."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

UserPath = str | os.PathLike[str]
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def user_path(name: UserPath) -> Path:
    """A leading tilde is expanded if it names a home folder. That of `~$draft.docx` stays."""
    return Path(os.path.expanduser(name))  # noqa: PTH111 - `Path.expanduser` raises for such a name


def cache_folder() -> Path:
    return Path(os.environ.get("PAPERKIN_CACHE") or user_cache_path("paperkin", appauthor=False))


def dropped_folder(library: Path) -> Path:
    """Where a library keeps the files that were dropped on its desk."""
    return library / "files"


@contextmanager
def writing_at(place: str | Path) -> Iterator[None]:
    """The system says that a disk is full or a file too large, but not which."""
    try:
        yield
    except OSError as error:
        error.strerror = error.strerror or f"Cannot write ({error})"
        error.filename = error.filename or str(place)
        raise
