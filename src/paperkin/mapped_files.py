"""Memory-mapped files, watched because reading past the end of one that was cut kills a process."""

import logging
import mmap
import threading
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

log = logging.getLogger(__name__)


class MappedFiles:
    def __init__(self) -> None:
        self._guard = threading.Lock()
        self._mapped: WeakKeyDictionary[mmap.mmap, Path] = WeakKeyDictionary()
        self._cuts = 0

    def map(self, path: Path) -> mmap.mmap:
        with path.open("rb") as file:
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        with self._guard:
            self._mapped[data] = path
        return data

    def count_cuts(self) -> int:
        """How many have been cut short so far. When it rises, map yours again."""
        with self._guard:
            for data in [data for data in self._mapped if _is_cut(data)]:
                path = self._mapped.pop(data)
                log.warning("%s was cut short while in use, and is built again.", path)
                self._cuts += 1
            return self._cuts


# Apart, since a check costs a system call for each file and most queries read no model.
INDEXES, MODEL_TABLES = MappedFiles(), MappedFiles()


def map_array(path: Path) -> Any:
    """As `np.load` maps it, but watched among the `MODEL_TABLES`."""
    data = MODEL_TABLES.map(path)
    np.lib.format.read_magic(data)
    shape, _, dtype = np.lib.format.read_array_header_1_0(data)
    return np.ndarray(shape, dtype, data, data.tell())


def _is_cut(data: mmap.mmap) -> bool:
    try:
        return data.size() < len(data)
    except OSError:  # A network file system has lost the file.
        return True
