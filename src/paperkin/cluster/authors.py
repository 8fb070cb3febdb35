"""The names on a generation's papers, looked up by their words without loading them all."""

from collections.abc import Callable, Collection, Iterable, Iterator

from paperkin.arrays import blocks
from paperkin.cluster.client import Json
from paperkin.people.identity.signatures import file_names, lookup_keys

_LONGEST_NAME = 1000
_KEYS_AT_ONCE = 2000
_NAMES_AT_ONCE = 10_000


def author_fields(names: Iterable[str]) -> Json:
    kept = [name for name in names if len(name) <= _LONGEST_NAME]
    keys = {key for name in kept for key in lookup_keys(name)}
    return {"authors": kept, "name_keys": sorted(keys)}


def names_under(answer: Callable[..., Json], keys: Collection[str]) -> dict[str, dict[str, int]]:
    """`answer` is a generation's. Co-authors' names come too, with counts that are not whole."""
    filed: dict[str, dict[str, int]] = {}
    asked = sorted(keys)
    for block in blocks(len(asked), _KEYS_AT_ONCE):
        found = file_names(dict(_names_beside(answer, asked[block])))
        filed |= {key: found[key] for key in asked[block] if key in found}
    return filed


def _names_beside(answer: Callable[..., Json], keys: list[str]) -> Iterator[tuple[str, int]]:
    tests = [{"term": {"hidden": False}}, {"terms": {"name_keys": keys}}]
    page: Json = {"size": _NAMES_AT_ONCE, "sources": [{"name": {"terms": {"field": "authors"}}}]}
    while True:
        found = answer(tests, 0, aggs={"names": {"composite": page}})["aggregations"]["names"]
        yield from ((bucket["key"]["name"], bucket["doc_count"]) for bucket in found["buckets"])
        if len(found["buckets"]) < _NAMES_AT_ONCE:
            return
        page["after"] = found["after_key"]
