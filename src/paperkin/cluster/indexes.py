"""The indexes behind one alias: making one, switching to it, and dropping the others."""

import logging
import re
import time

from paperkin.cluster.client import Client, Json, MissingError
from paperkin.cluster.schema import MAPPINGS, WINDOW
from paperkin.errors import UnavailableError

_SHARD_WAIT = "30s"
_SETTINGS = {
    # `publish` refreshes the index itself, and nothing else writes to it.
    "refresh_interval": -1,
    "max_result_window": WINDOW,
}
_REPLICATION = "index.replication.type"
# Replicas that index each document are never behind. Those that copy segments must be waited for.
_PREFERRED = {_REPLICATION: "DOCUMENT"}
_COPYING_SECONDS, _POLL_SECONDS = 600, 0.2

log = logging.getLogger(__name__)


def own_indexes(client: Client) -> dict[str, Json]:
    """The settings and aliases of each index that `publish` made under the client's name."""
    found = client.request("GET", f"{client.name}*", flat_settings="true")
    own = re.compile(rf"{client.name}-[0-9a-f]{{24}}")
    for index, facts in found.items():
        if not own.fullmatch(index) and client.name in (index, *facts.get("aliases", ())):
            raise UnavailableError(
                f"The name {client.name} is taken by an index that is not Paperkin's: "
                "end the address with /another-name."
            )
    return {index: facts for index, facts in found.items() if own.fullmatch(index)}


def prepare(client: Client, index: str, shards: int, replicas: int) -> None:
    """Make the index, unless an earlier `publish` did and all its shards are still there."""
    # As many replicas as there are nodes for, so that a single node is a healthy cluster.
    copies = {"auto_expand_replicas": f"0-{replicas}"}
    if earlier := own_indexes(client).get(index):
        # A write to an index that has just been deleted makes a new one, with none of our settings.
        is_ours = "index.auto_expand_replicas" in earlier["settings"]
        if is_ours and _health(client, index, "yellow") != "red":
            client.request("PUT", f"{index}/_settings", copies)
            return
        log.warning("The index %s has lost shards or settings, and is made again.", index)
        _drop(client, index)
    settings = {"number_of_shards": shards, **_SETTINGS}
    try:
        _create(client, index, settings | copies | _PREFERRED)
    except UnavailableError as refusal:
        # A cluster with a remote store has no choice, and any other may be told to allow none.
        if "replication" not in str(refusal).lower():
            raise
        _create(client, index, settings | copies)
    if _health(client, index, "green") == "red":
        raise UnavailableError(f"The cluster finds no place for the shards of {index}.")


def refresh(client: Client, index: str) -> None:
    """Make all that is written searchable on every copy: one that lags would give shorter lists."""
    client.request("POST", f"{index}/_refresh")
    if own_indexes(client).get(index, {}).get("settings", {}).get(_REPLICATION) != "SEGMENT":
        return
    deadline = time.monotonic() + _COPYING_SECONDS
    while not _are_copies_alike(client, index):
        if time.monotonic() > deadline:
            raise UnavailableError(f"The replicas of {index} do not catch up: publish again.")
        time.sleep(_POLL_SECONDS)
        client.request("POST", f"{index}/_refresh")  # A merge may have ended meanwhile.


def check_replicas(client: Client, index: str, replicas: int) -> None:
    is_green = _health(client, index, "green") == "green"
    placed = int(own_indexes(client)[index]["settings"]["index.number_of_replicas"])
    if placed < replicas or not is_green:
        log.warning("Not every replica has a node yet: losing one may interrupt the service.")


def switch(client: Client, index: str) -> None:
    """Point the alias at that index alone, in one step that also drops the others."""
    others = [{"remove_index": {"index": other}} for other in own_indexes(client) if other != index]
    actions = [{"add": {"index": index, "alias": client.name}}, *others]
    try:
        client.request("POST", "_aliases", {"actions": actions})
    except MissingError:
        if set(own_indexes(client)) != {index}:
            raise


def _create(client: Client, index: str, settings: Json) -> None:
    try:
        client.request("PUT", index, {"settings": settings, "mappings": MAPPINGS})
    except UnavailableError:
        if index not in own_indexes(client):  # Or else only the first attempt's answer was lost.
            raise


def _are_copies_alike(client: Client, index: str) -> bool:
    """A replica that is behind lacks a segment with new documents, or still counts deleted ones.

    Counts of deleted documents tell nothing: only a primary keeps a segment that has no other.
    """
    stats = client.request("GET", f"{index}/_stats/docs", level="shards")["indices"][index]
    if any(len({c["docs"]["count"] for c in copies}) > 1 for copies in stats["shards"].values()):
        return False
    shards = client.request("GET", f"{index}/_segments")["indices"][index]["shards"]
    return all(
        copy["segments"].get(name, {}).get("search")
        for copies in shards.values()
        for primary in copies
        if primary["routing"]["primary"]
        for name, segment in primary["segments"].items()
        if segment["search"] and segment["num_docs"]
        for copy in copies
    )


def _drop(client: Client, index: str) -> None:
    client.request("DELETE", index, ignore_unavailable="true")


def _health(client: Client, index: str, awaited: str) -> str:
    path = f"_cluster/health/{index}"
    return str(client.request("GET", path, wait_for_status=awaited, timeout=_SHARD_WAIT)["status"])
