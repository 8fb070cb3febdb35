"""What a serving process loads once a generation: the dictionary, and a summary of bounded size."""

import json
from base64 import b64decode
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paperkin.arrays import blocks
from paperkin.cluster.client import Client, Json
from paperkin.cluster.row_bytes import Layout
from paperkin.cluster.schema import digest

CHUNK_BYTES = 1 << 20

StoredArray = tuple[str, Sequence[int], list[str]]
"""An array's type, shape and chunks."""


@dataclass(frozen=True)
class Contents:
    settings: Json
    """The default method's, as its index records them."""
    papers: int
    """Hidden ones too."""
    languages: dict[str, int]
    layout: Layout
    dictionary: dict[str, StoredArray]
    summary: list[str]
    """The chunks of what only the site needs."""


class Chunks(dict[str, memoryview]):
    """Pieces named by their content, so that none of an earlier generation is sent again."""

    def cut(self, content: bytes | memoryview) -> list[str]:
        pieces = [memoryview(content)[block] for block in blocks(len(content), CHUNK_BYTES)]
        names = [f"chunk-{digest(piece)}" for piece in pieces]
        self.update(zip(names, pieces, strict=True))
        return names

    def cut_json(self, value: Any) -> list[str]:
        return self.cut(json.dumps(value, ensure_ascii=False).encode())

    def cut_array(self, array: NDArray[Any]) -> StoredArray:
        content = np.ascontiguousarray(array).reshape(-1).view(np.uint8).data
        return array.dtype.str, array.shape, self.cut(content)


def fetch_chunks(client: Client, index: str, names: list[str]) -> bytearray:
    content = bytearray()
    for name in names:
        content += b64decode(client.request("GET", f"{index}/_source/{name}")["bytes"])
    return content


def fetch_array(client: Client, index: str, stored: StoredArray) -> NDArray[Any]:
    kind, shape, chunks = stored
    return np.frombuffer(fetch_chunks(client, index, chunks), kind).reshape(shape)
