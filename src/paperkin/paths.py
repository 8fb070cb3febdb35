"""A file's name as a user gives it."""

import os
from pathlib import Path

UserPath = str | os.PathLike[str]


def user_path(name: UserPath) -> Path:
    """A leading tilde is expanded if it names a home folder. That of `~$draft.docx` stays."""
    return Path(os.path.expanduser(name))  # noqa: PTH111 - `Path.expanduser` raises for such a name
