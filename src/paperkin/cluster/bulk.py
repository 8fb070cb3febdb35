"""Writing in bulk. A bulk request succeeds as a whole even when its items fail, so each is read."""

import json
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Literal

from paperkin.cluster.client import Client, Json, cause_of, is_passing
from paperkin.errors import UnavailableError

# Hosted services take as little as 10 MB a request.
BATCH_BYTES = 4 << 20
_BATCH_ITEMS = 2000
_IN_FLIGHT_PER_NODE = 2
_MOST_IN_FLIGHT = 8

compact_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def action(
    kind: Literal["index", "update", "delete"], name: str, body: Json | None = None
) -> bytes:
    lines = [{kind: {"_id": name}}] if body is None else [{kind: {"_id": name}}, body]
    return "".join(f"{compact_json(line)}\n" for line in lines).encode()


def write(client: Client, index: str, actions: Iterable[bytes]) -> None:
    """Carry out all the actions, in no set order, or raise."""
    width = min(_IN_FLIGHT_PER_NODE * len(client.nodes), _MOST_IN_FLIGHT)
    sending: deque[Future[None]] = deque()
    with ThreadPoolExecutor(width) as pool:
        for batch in _batches(actions):
            if len(sending) == width:
                sending.popleft().result()
            sending.append(pool.submit(_send, client, index, batch))
        for sent in sending:
            sent.result()


def _batches(actions: Iterable[bytes]) -> Iterator[list[bytes]]:
    batch: list[bytes] = []
    size = 0
    for each in actions:
        if batch and (size + len(each) > BATCH_BYTES or len(batch) == _BATCH_ITEMS):
            yield batch
            batch, size = [], 0
        batch.append(each)
        size += len(each)
    if batch:
        yield batch


def _send(client: Client, index: str, batch: list[bytes]) -> None:
    shown = "items.*._id,items.*.status,items.*.error"
    for pause in (0, *client.retries.pauses):
        time.sleep(pause)
        answer = client.request("POST", f"{index}/_bulk", b"".join(batch), filter_path=shown)
        results = [result for item in answer["items"] for result in item.values()]
        batch = [each for each, result in zip(batch, results, strict=True) if "error" in result]
        failed = [result for result in results if "error" in result]
        if not failed:
            return
        if lasting := [result for result in failed if not is_passing(result["status"])]:
            failed = lasting
            break
    raise UnavailableError(
        f"The cluster refused {len(failed):,} of the documents, among them {failed[0]['_id']} "
        f"({cause_of(failed[0]['error'])}). Mend that, and `publish` will resume."
    )
