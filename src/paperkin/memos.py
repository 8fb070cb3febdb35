"""An object's memory of its own answers, which does not keep the object alive."""

import weakref
from collections.abc import Callable
from functools import lru_cache, partial
from types import MethodType
from typing import ParamSpec, TypeVar, cast

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")


def memoised(method: Callable[_Arguments, _Answer], size: int) -> Callable[_Arguments, _Answer]:
    """A bound method with an LRU cache, for its own object to hold.

    A plain `lru_cache` would close a cycle, and each outdated index would stay in a server's memory
    until Python's rare full collection.
    """
    bound = cast(MethodType, method)
    cached = lru_cache(size)(partial(bound.__func__, weakref.proxy(bound.__self__)))
    return cast(Callable[_Arguments, _Answer], cached)
