"""Memory-mapped files, watched because reading past the end of one that was cut kills a process."""

import logging
import mmap
import threading
from pathlib import Path
from weakref import WeakKeyDictionary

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
