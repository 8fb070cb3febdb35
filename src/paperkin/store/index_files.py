"""Immutable files of named arrays, written whole or not at all, and read by memory mapping."""

import json
import mmap
import os
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

_MAGIC = b"PKINDEX1"
_ALIGNMENT = 64


@dataclass(frozen=True)
class Index:
    """What a method derived from the papers."""

    facts: Mapping[str, Any]
    """Small values, which JSON can hold."""
    arrays: Mapping[str, NDArray[Any]]


def write_index(path: Path, index: Index) -> None:
    """The layout is: magic, aligned arrays, a JSON table of contents, and that table's length."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f"{path.name}.{secrets.token_hex(4)}.part")
    try:
        with unfinished.open("wb") as file:
            file.write(_MAGIC)
            layout = {}
            for name, array in index.arrays.items():
                file.write(bytes(-file.tell() % _ALIGNMENT))
                layout[name] = (array.dtype.str, array.shape, file.tell())
                file.write(np.ascontiguousarray(array).reshape(-1).data)
            contents = json.dumps({"facts": index.facts, "arrays": layout}).encode()
            file.write(contents + len(contents).to_bytes(8, "little"))
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def read_index(path: Path) -> Index | None:
    """None if the file is gone, cut short or of an unknown layout: it can be built again."""
    try:
        with path.open("rb") as file:
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        if data[: len(_MAGIC)] != _MAGIC:
            return None
        contents = json.loads(data[-8 - int.from_bytes(data[-8:], "little") : -8])
        arrays = {
            name: np.ndarray(shape, dtype, data, offset)
            for name, (dtype, shape, offset) in contents["arrays"].items()
        }
        return Index(contents["facts"], arrays)
    except (FileNotFoundError, ValueError, TypeError, KeyError):
        return None


def pack_strings(strings: Iterable[str]) -> NDArray[np.uint8]:
    """Strings without line breaks as one array."""
    return np.frombuffer("".join(f"{string}\n" for string in strings).encode(), np.uint8)


def unpack_strings(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]
