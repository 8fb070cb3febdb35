"""Memory-mapped files, watched because reading past the end of one that was cut kills a process."""

import logging
import mmap
import threading
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

log = logging.getLogger(__name__)

_guard = threading.Lock()
_mapped: WeakKeyDictionary[mmap.mmap, Path] = WeakKeyDictionary()
_cut: list[Path] = []


def map_file(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    with _guard:
        _mapped[data] = path
    return data


def map_array(path: Path) -> Any:
    """As `np.load` maps it, but watched."""
    data = map_file(path)
    np.lib.format.read_magic(data)
    shape, _, dtype = np.lib.format.read_array_header_1_0(data)
    return np.ndarray(shape, dtype, data, data.tell())


def count_cuts() -> int:
    """How many mapped files have been cut short so far. When it rises, map yours again."""
    with _guard:
        for data in [data for data in _mapped if _is_cut(data)]:
            _cut.append(_mapped.pop(data))
            log.warning("%s was cut short while in use, and is built again.", _cut[-1])
        return len(_cut)


def _is_cut(data: mmap.mmap) -> bool:
    try:
        return data.size() < len(data)
    except OSError:  # A network file system has lost the file.
        return True
