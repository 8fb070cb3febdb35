"""Immutable files of named arrays, written whole or not at all, and read by memory mapping."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paperkin.mapped_files import INDEXES
from paperkin.whole_files import replacing

_MAGIC = b"PKINDEX1"
_CONTENTS_START = b'{"facts": '
_ALIGNMENT = 64


@dataclass(frozen=True)
class Index:
    """What a method derived from the papers."""

    facts: Mapping[str, Any]
    """Small values, which JSON can hold."""
    arrays: Mapping[str, NDArray[Any]]


def write_index(path: Path, index: Index) -> None:
    """The layout is: magic, aligned arrays, a JSON table of contents, and that table's length."""
    with replacing(path) as unfinished, unfinished.open("wb") as file:
        file.write(_MAGIC)
        layout = {}
        for name, array in index.arrays.items():
            file.write(bytes(-file.tell() % _ALIGNMENT))
            layout[name] = (array.dtype.str, array.shape, file.tell())
            file.write(np.ascontiguousarray(array).reshape(-1).data)
        contents = json.dumps({"facts": index.facts, "arrays": layout}).encode()
        file.write(contents + len(contents).to_bytes(8, "little"))


def read_index(path: Path, *, mapped: bool = True) -> Index | None:
    """None if the file is gone, cut short or of an unknown layout: it can be built again.

    Whoever keeps mapped arrays must heed `INDEXES.count_cuts`. A small file is best read whole.
    """
    try:
        data = INDEXES.map(path) if mapped else path.read_bytes()
        if data[: len(_MAGIC)] != _MAGIC:
            return None
        contents = json.loads(data[-8 - int.from_bytes(data[-8:], "little") : -8])
        arrays = {
            name: np.ndarray(shape, dtype, data, offset)
            for name, (dtype, shape, offset) in contents["arrays"].items()
        }
        return Index(contents["facts"], arrays)
    except (FileNotFoundError, NotADirectoryError, ValueError, TypeError, KeyError):
        return None


def is_whole(path: Path) -> bool:
    """Whether the file ends as an index does, which is quicker told than its contents are read."""
    try:
        with path.open("rb", buffering=0) as file:
            end = file.seek(-8, os.SEEK_END)
            file.seek(end - int.from_bytes(file.read(8), "little"))
            return file.read(len(_CONTENTS_START)) == _CONTENTS_START
    except (OSError, OverflowError, ValueError):
        return False


def pack_strings(strings: Iterable[str]) -> NDArray[np.uint8]:
    """Strings without line breaks as one array."""
    return np.frombuffer("".join(f"{string}\n" for string in strings).encode(), np.uint8)


def unpack_strings(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]
