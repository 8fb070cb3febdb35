"""Find related academic papers whatever language they are written in."""

from typing import TYPE_CHECKING

from paperkin.errors import PaperkinError
from paperkin.papers import Filter, Hit, Paper, Text

if TYPE_CHECKING:
    from paperkin.library import Library

__version__ = "0.1.0"
__all__ = ["Filter", "Hit", "Library", "Paper", "PaperkinError", "Text"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that `paperkin --help` does not pay for it.
    if name == "Library":
        from paperkin.library import Library

        return Library
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
