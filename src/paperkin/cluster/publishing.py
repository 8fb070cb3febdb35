"""Copying a library to a cluster, while the cluster goes on serving the earlier copy."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict
from typing import NamedTuple

from filelock import FileLock, Timeout

from paperkin.cluster import bulk, indexes
from paperkin.cluster.address import parse_address
from paperkin.cluster.changes import Changes
from paperkin.cluster.client import PUBLISHING, QUERYING, Client
from paperkin.cluster.contents import Chunks, Contents
from paperkin.cluster.entries import PaperEntries
from paperkin.cluster.schema import FORMAT, MANIFEST, digest, ended_by, in_generation, read_manifest
from paperkin.cluster.summary import summarise
from paperkin.errors import UnavailableError
from paperkin.methods.indexes import Built
from paperkin.methods.registry import DEFAULT_METHOD
from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.workspace import Workspace

PAPERS_PER_SHARD = 1_000_000
_PURGED_AT_ONCE = 5000


class Published(NamedTuple):
    index_name: str
    papers: int
    sent: int
    removed: int


def publish(
    workspace: Workspace, address: str, shards: int | None = None, replicas: int | None = None
) -> Published:
    """Shards and replicas that are not given stay as they were last published."""
    with closing(Client(parse_address(address), QUERYING)) as client:
        # A mistyped address fails in seconds; only work that has begun is worth waiting for.
        if "cluster_name" not in client.request("GET", ""):
            raise UnavailableError(f"What answers at {client.nodes[0]} is not OpenSearch.")
        shards, replicas = _shape(client, len(workspace.catalogue), shards, replicas)
        client.retries = PUBLISHING
        with _one_state(workspace) as built:
            made_from = [FORMAT, shards, built.base.facts["revision"], built.base.facts["settings"]]
            index = f"{client.name}-{digest(json.dumps(made_from, sort_keys=True).encode())}"
            indexes.prepare(client, index, shards, replicas)
            published = _write_generation(client, index, workspace, built)
        indexes.check_replicas(client, index, replicas)
        indexes.switch(client, index)
        return published


def _shape(
    client: Client, papers: int, shards: int | None, replicas: int | None
) -> tuple[int, int]:
    by_age = sorted(
        (facts["settings"] for facts in indexes.own_indexes(client).values()),
        key=lambda settings: int(settings["index.creation_date"]),
    )
    last = by_age[-1] if by_age else {}
    if replicas is None:
        replicas = int(last.get("index.auto_expand_replicas", "0-1").partition("-")[2] or 1)
    if shards is None:
        shards = int(last.get("index.number_of_shards", 1 + papers // PAPERS_PER_SHARD))
    return shards, replicas


@contextmanager
def _one_state(workspace: Workspace) -> Iterator[Built]:
    """The library's index, with the papers read as they were then. `add` need not wait for it."""
    database = workspace.database
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(database.folder / "publisher.lock", timeout=0))
        except Timeout:
            raise UnavailableError("Another process is publishing this library.") from None
        with database.writing():
            workspace.update()
            held.enter_context(database.snapshot())
            built = workspace.engine.keeper(DEFAULT_METHOD).update(workspace.progress)
        yield built


def _write_generation(client: Client, index: str, workspace: Workspace, built: Built) -> Published:
    catalogue, chunks = workspace.catalogue, Chunks()
    # First, because the map is read from index files that a later `add` may replace.
    summary = chunks.cut_json(summarise(workspace))
    served = read_manifest(client, index)
    generation = served.generation + 1 if served else 1
    _purge(client, index, generation - 1)
    entries, changes = PaperEntries(catalogue, built), Changes(client, index, generation)
    highest = catalogue.highest_number()
    bulk.write(client, index, changes.of_papers(entries, highest, workspace.progress))

    dictionary = TermDictionary.from_arrays((built.delta or built.base).arrays).arrays()
    contents = Contents(
        built.base.facts["settings"],
        len(catalogue),
        catalogue.languages(),
        entries.layout,
        {name: chunks.cut_array(array) for name, array in dictionary.items()},
        summary,
    )
    manifest = {
        "format": FORMAT,
        "generation": generation,
        "contents": chunks.cut_json(asdict(contents)),
    }
    bulk.write(client, index, changes.of_chunks(chunks))

    _check_count(client, index, generation, contents.papers)
    client.request("PUT", f"{index}/_doc/{MANIFEST}", manifest)
    _purge(client, index, generation)
    return Published(index, contents.papers, changes.sent, changes.removed)


def _check_count(client: Client, index: str, generation: int, papers: int) -> None:
    indexes.refresh(client, index)
    counting = {"query": in_generation(generation), "size": 0, "track_total_hits": True}
    if (held := client.search(index, counting)["hits"]["total"]["value"]) != papers:
        raise UnavailableError(
            f"The cluster holds {held:,} papers instead of {papers:,}, and goes on serving the "
            "earlier copy. Let nothing else write to it, and publish again."
        )


def _purge(client: Client, index: str, generation: int) -> None:
    """Delete what that generation no longer has, and leave the index refreshed."""
    ended = {"query": ended_by(generation), "size": _PURGED_AT_ONCE, "_source": False}
    while True:
        indexes.refresh(client, index)
        if not (found := client.hits(index, ended)):
            return
        bulk.write(client, index, (bulk.action("delete", each["_id"]) for each in found))
