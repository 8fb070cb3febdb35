"""Every failure that a user can cause or mend. A message is one line that names the cause."""

import sys
from importlib.util import find_spec


class PaperkinError(Exception):
    """The base of every error that Paperkin raises on purpose."""


class UsageError(PaperkinError):
    """The request itself is wrong: an empty query, a malformed option."""


class OperatorError(UsageError):
    """A query has too many operators, or one such as `year:` has a value that it cannot take."""


class NotFoundError(PaperkinError):
    """The library has no paper, method or study of that name."""


class UnreadableError(PaperkinError):
    """A file or an address cannot be read as what it should be."""


class UnavailableError(PaperkinError):
    """Something needed is missing or busy for now: a model, a lock, a cluster."""


class MissingExtraError(UnavailableError):
    """An optional dependency is not installed."""

    def __init__(self, purpose: str, extra: str, package: str) -> None:
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        # The environments that uv makes have no pip.
        pip = f"{python} -m pip install" if find_spec("pip") else f"uv pip install -p {python}"
        super().__init__(
            f'{purpose} needs the "{extra}" extra: run `{pip} {package}`, '
            f'or `pip install ".[{extra}]"` in a clone of Paperkin.'
        )
