"""A paper's `Rows` as bytes: the size of each array, and then the arrays."""

import struct
from collections.abc import Sequence
from typing import Any

import numpy as np

from paperkin.ranking.bridge.index.rows import Rows

Layout = dict[str, tuple[str, Sequence[int]]]
"""Each array's type, and the shape of one of its items."""

# Sent as each row's count of terms, which unlike its start does not depend on the rows before it.
_STARTS = "row_starts"


def layout_of(parts: Sequence[Rows]) -> Layout:
    arrays = [rows.arrays() for rows in parts]
    return {
        name: (np.result_type(*(each[name] for each in arrays)).str, first.shape[1:])
        for name, first in arrays[0].items()
    }


def pack_rows(rows: Rows, layout: Layout) -> bytes:
    arrays = rows.arrays() | {_STARTS: rows.starts[1:] - rows.starts[:-1]}
    parts = [arrays[name].astype(kind, copy=False).tobytes() for name, (kind, _) in layout.items()]
    return struct.pack(f"<{len(parts)}I", *map(len, parts)) + b"".join(parts)


def unpack_rows(papers: Sequence[bytes], layout: Layout) -> Rows:
    """The rows of all those papers, end to end."""
    sizes = struct.Struct(f"<{len(layout)}I")
    columns: list[list[bytes]] = [[] for _ in layout]
    for packed in papers:
        start = sizes.size
        for column, size in zip(columns, sizes.unpack_from(packed), strict=True):
            column.append(packed[start : start + size])
            start += size
    arrays: dict[str, Any] = {
        name: np.frombuffer(b"".join(column), kind).reshape(-1, *shape)
        for column, (name, (kind, shape)) in zip(columns, layout.items(), strict=True)
    }
    return Rows.from_arrays(arrays | {_STARTS: np.append(0, arrays[_STARTS].cumsum())})
