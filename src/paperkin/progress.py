"""How long work tells its caller where it stands."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Called with a stage's name, the units done, and the units in all (None while unknown)."""


def silent(stage: str, done: int, total: int | None) -> None:
    """Report nothing."""
