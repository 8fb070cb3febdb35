"""The indexes behind one alias: making one, switching to it, and dropping the others."""

import logging
import re

from paperkin.cluster.client import Client, Json, MissingError
from paperkin.cluster.schema import MAPPINGS, WINDOW
from paperkin.errors import UnavailableError

_SHARD_WAIT = "30s"
_SETTINGS = {
    # `publish` refreshes the index itself, and nothing else writes to it.
    "refresh_interval": -1,
    "max_result_window": WINDOW,
    # Replicas that copy segments instead would lag behind the manifest, and give shorter lists.
    "replication.type": "DOCUMENT",
}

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
        client.request("PUT", index, {"settings": settings | copies, "mappings": MAPPINGS})
    except UnavailableError:
        if index not in own_indexes(client):  # Or else only the first attempt's answer was lost.
            raise
    if _health(client, index, "green") == "red":
        raise UnavailableError(f"The cluster finds no place for the shards of {index}.")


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


def _drop(client: Client, index: str) -> None:
    client.request("DELETE", index, ignore_unavailable="true")


def _health(client: Client, index: str, awaited: str) -> str:
    path = f"_cluster/health/{index}"
    return str(client.request("GET", path, wait_for_status=awaited, timeout=_SHARD_WAIT)["status"])
