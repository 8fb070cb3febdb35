"""A file's name as a user gives it."""

import os
from pathlib import Path


def user_path(name: str | os.PathLike[str]) -> Path:
    """A leading tilde is expanded if it names a home folder. That of `~$draft.docx` stays."""
    return Path(os.path.expanduser(name))  # noqa: PTH111 - `Path.expanduser` raises for such a name
