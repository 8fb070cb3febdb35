"""The writes that make an index's next generation, without touching the served one.

They are found by comparing names, so an interrupted `publish` resumes from whatever it had sent.
"""

from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from paperkin.cluster.bulk import action
from paperkin.cluster.client import Client, Json
from paperkin.cluster.contents import Chunks
from paperkin.cluster.entries import PaperEntries
from paperkin.cluster.schema import WINDOW
from paperkin.progress import Progress

_BLOCK = 1000
_CHUNKS = range(-1, 0)
"""A number that no paper has."""


class Changes:
    def __init__(self, client: Client, index: str, generation: int) -> None:
        """The index must be refreshed, and hold nothing that an earlier generation ended."""
        self._client, self._index, self._generation = client, index, generation
        self.sent = self.removed = 0
        """Papers, counted as their writes are taken."""

    def of_papers(self, entries: PaperEntries, highest: int, progress: Progress) -> Iterator[bytes]:
        held_highest = {"size": 0, "aggs": {"highest": {"max": {"field": "number"}}}}
        found = self._client.search(self._index, held_highest)["aggregations"]["highest"]
        highest = max(highest, int(found["value"] or 0))
        for start in range(0, highest + 1, _BLOCK):
            progress("Publishing papers", start, highest + 1)
            numbers = range(start, start + _BLOCK)
            held, block = self._held(numbers), entries.numbered(numbers)
            self.sent += sum(entry.name not in held for entry in block)
            held_numbers = {fields["number"][0] for fields in held.values()}
            self.removed += len(held_numbers - {entry.number for entry in block})
            yield from self._writes(held, {entry.name: entry.document for entry in block})
        progress("Publishing papers", highest + 1, highest + 1)

    def of_chunks(self, chunks: Chunks) -> Iterator[bytes]:
        wanted = {name: partial(_chunk_document, piece) for name, piece in chunks.items()}
        return self._writes(self._held(_CHUNKS), wanted)

    def _held(self, numbers: range) -> dict[str, Json]:
        among = {"range": {"number": {"gte": numbers.start, "lt": numbers.stop}}}
        shown = {"_source": False, "docvalue_fields": ["number", "until"]}
        found = self._client.hits(self._index, {"query": among, "size": WINDOW, **shown})
        return {each["_id"]: each["fields"] for each in found}

    def _writes(
        self, held: dict[str, Json], wanted: Mapping[str, Callable[[], Json]]
    ) -> Iterator[bytes]:
        for name, document in wanted.items():
            if name not in held:
                yield action("index", name, document() | {"since": self._generation})
            elif "until" in held[name]:  # Ended by a `publish` that did not finish.
                yield action("update", name, {"doc": {"until": None}})
        for name in held.keys() - wanted.keys():
            if "until" not in held[name]:
                yield action("update", name, {"doc": {"until": self._generation}})


def _chunk_document(piece: memoryview) -> Json:
    return {"number": _CHUNKS.start, "bytes": b64encode(piece).decode()}
