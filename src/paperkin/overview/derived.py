"""A value computed from the whole library, and kept until the library changes."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from paperkin.store.database import Database, Revision

Value = TypeVar("Value")


class Derived(Generic[Value]):
    """While one thread computes the value again, the others get the earlier one."""

    def __init__(self, database: Database, compute: Callable[[], Value]) -> None:
        self._database = database
        self._compute = compute
        self._guard = threading.Lock()
        self._kept: tuple[Revision, Value] | None = None

    def __call__(self) -> Value:
        revision = self._database.revision()
        if self._guard.acquire(blocking=self._kept is None):
            try:
                if self._kept is None or self._kept[0] != revision:
                    self._kept = revision, self._compute()
            finally:
                self._guard.release()
        assert self._kept is not None
        return self._kept[1]
