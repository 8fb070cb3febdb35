"""What an index holds.

A document is named by its content and never rewritten. It belongs to the generations from `since`
up to, but not including, `until`, and the manifest says which generation is being served. So any
number of changes take effect at once, when the manifest is written.
"""

import hashlib
from typing import NamedTuple

from paperkin.cluster.client import Client, Json, MissingError

FORMAT = 4
"""Raise it when the documents, or what they are searched by, change."""
MANIFEST = "manifest"
WINDOW = 100_000
"""The most documents that one search may pass over and return."""

_TERM: Json = {"type": "keyword", "doc_values": False}
_WORDS: Json = {"type": "text", "analyzer": "whitespace", "position_increment_gap": 1000}
_POSITIONS: Json = _WORDS | {"norms": False, "position_increment_gap": 1}
_COUNTED: Json = {"type": "keyword"}
_BYTES: Json = {"type": "binary", "doc_values": True}

MAPPINGS: Json = {
    # `paper`, `labels`, `has_body` and a chunk's `bytes` are kept in the source alone.
    "dynamic": False,
    "properties": {
        "number": {"type": "long"},
        "since": {"type": "integer"},
        "until": {"type": "integer"},
        "terms": {"type": "rank_features"},
        # Doc values are read without unpacking the source, which a long body makes slow.
        "rows": _BYTES,
        "hidden": {"type": "boolean"},
        "keys": _TERM,
        "lang": _TERM,
        "languages": _COUNTED,
        "year": {"type": "long"},
        "venue": _TERM,
        "venue_name": _COUNTED | {"index": False},
        "affiliations": _TERM,
        "titles": _TERM,
        "topics": _TERM,
        "tags": _TERM,
        "collections": _TERM,
        "authors": _COUNTED,
        "name_keys": _TERM,
        "title_words": _WORDS,
        "phrases": {"properties": dict.fromkeys(("words", "title_words"), _POSITIONS)},
    },
}


class Manifest(NamedTuple):
    index_name: str
    format: int
    generation: int
    contents: list[str]
    """The names of the chunks that hold `Contents`."""


def read_manifest(client: Client, index: str) -> Manifest | None:
    """`index` may be an alias. Reading by name sees every write that has been acknowledged."""
    try:
        found = client.request("GET", f"{index}/_doc/{MANIFEST}")
    except MissingError:
        return None
    if "_source" not in found:
        return None
    return Manifest(found["_index"], *map(found["_source"].get, Manifest._fields[1:]))


def in_generation(generation: int) -> Json:
    """The papers of that generation, hidden ones too."""
    begun = [{"range": {"since": {"lte": generation}}}, {"exists": {"field": "hidden"}}]
    return {"bool": {"filter": begun, "must_not": ended_by(generation)}}


def ended_by(generation: int) -> Json:
    return {"range": {"until": {"lte": generation}}}


def digest(content: bytes | memoryview) -> str:
    return hashlib.sha256(content).hexdigest()[:24]
