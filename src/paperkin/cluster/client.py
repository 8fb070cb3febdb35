"""Requests to whichever node answers, repeated within bounds, and never answered in part."""

import itertools
import json
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

import httpx2

from paperkin.cluster.address import VARIABLES, Address, credentials, tls_context
from paperkin.errors import UnavailableError, UsageError

Json = dict[str, Any]

_CONNECT_SECONDS = 2.0
_REST_SECONDS = 10.0
"""For how long a node that did not answer is asked only when all the others fail too."""


class RetryPolicy(NamedTuple):
    answer_seconds: float
    """How long the first attempt waits. The wait doubles with each round of the nodes."""
    total_seconds: float
    pauses: tuple[float, ...]
    """Before each further round of the nodes."""


# A machine that dies closes no connection, and its cluster needs half a minute to give it up.
QUERYING = RetryPolicy(3, 45, (0.05, 0.2, 0.5, 1.0))
PUBLISHING = RetryPolicy(120, 600, (0.5, 1, 2, 4, 8, 15, 30))


class MissingError(UnavailableError):
    """The cluster has no such index or document."""


class _PassingError(Exception):
    """A failure that another node, or a later attempt, may not meet."""


def is_passing(status: int) -> bool:
    """429 is a full queue or a tripped memory breaker: the cluster asks to be tried later."""
    return status in (408, 429) or status >= 500


def cause_of(error: Any) -> str:
    """The innermost cause in an error of OpenSearch's, on one line."""
    if not isinstance(error, dict):
        return " ".join(str(error).split())[:200]
    if inner := error.get("caused_by") or next(iter(error.get("root_cause", ())), None):
        return cause_of(inner)
    return cause_of(f"{error.get('type')}: {error.get('reason')}")


class Client:
    """Safe to share between threads. Every request that Paperkin makes is safe to repeat."""

    def __init__(self, address: Address, retries: RetryPolicy) -> None:
        self.nodes, self.name = address
        self.retries = retries
        self._turns = itertools.count()
        self._resting_until = dict.fromkeys(self.nodes, 0.0)
        self._http = httpx2.Client(
            auth=credentials(),
            verify=tls_context(),
            # Compressing the candidates takes a node longer than finding them.
            headers={"Accept-Encoding": "identity", "Content-Type": "application/json"},
            trust_env=False,
        )

    def request(
        self, method: str, path: str, body: Json | bytes | None = None, **parameters: Any
    ) -> Json:
        content = json.dumps(body).encode() if isinstance(body, dict) else body
        failures: dict[str, _PassingError] = {}
        for node, seconds in self._attempts():
            try:
                return self._attempt(node, seconds, method, path, content, parameters)
            except _PassingError as failure:
                failures[node] = failure
        # A node that answers knows more of the cause than one that does not.
        node = min(failures, key=self._resting_until.__getitem__)
        raise UnavailableError(f"The cluster is unavailable ({node}: {failures[node]}).")

    def search(self, index: str, body: Json) -> Json:
        """By default a search would quietly leave out the shards that are missing."""
        body = {"track_total_hits": False, **body}
        return self.request("POST", f"{index}/_search", body, allow_partial_search_results="false")

    def hits(self, index: str, body: Json) -> list[Json]:
        hits: list[Json] = self.search(index, body)["hits"]["hits"]
        return hits

    def close(self) -> None:
        self._http.close()

    def _attempts(self) -> Iterator[tuple[str, float]]:
        """Each node to try, and for how long."""
        seconds, total_seconds, pauses = self.retries
        deadline = time.monotonic() + total_seconds
        for doublings, pause in enumerate((0, *pauses)):
            time.sleep(pause)
            for node in self._in_turn():
                if (left := deadline - time.monotonic()) <= 0:
                    return
                yield node, min(seconds * 2**doublings, left)

    def _in_turn(self) -> list[str]:
        first, now = next(self._turns) % len(self.nodes), time.monotonic()
        nodes = self.nodes[first:] + self.nodes[:first]
        return sorted(nodes, key=lambda node: self._resting_until[node] > now)

    def _attempt(
        self, node: str, seconds: float, method: str, path: str, body: bytes | None, query: Json
    ) -> Json:
        timeout = httpx2.Timeout(seconds, connect=min(seconds, _CONNECT_SECONDS))
        try:
            response = self._http.request(
                method, f"{node}/{path}", content=body, params=query, timeout=timeout
            )
        except httpx2.HTTPError as error:
            self._resting_until[node] = time.monotonic() + _REST_SECONDS
            raise _PassingError(str(error) or type(error).__name__) from None
        answer = _read(response, node)
        shards = answer.get("_shards", {})
        is_search = "hits" in answer
        if shards.get("failed") or (is_search and shards["successful"] < shards["total"]):
            raise _PassingError("shards are missing")
        if is_search and answer["timed_out"]:
            raise _PassingError("the search timed out")
        return answer


def _read(response: httpx2.Response, node: str) -> Json:
    status = response.status_code
    if status in (401, 403):  # The body is not shown: it names the user.
        raise UnavailableError(
            f"{node} denies access (HTTP {status}): check {VARIABLES}USER and "
            f"{VARIABLES}PASSWORD, that user's rights, and any block on the index."
        )
    try:
        answer: Json = dict(json.loads(response.content))
    except (ValueError, TypeError):
        cause = f"HTTP {status}, and no answer of OpenSearch's"
        if status == 413:
            raise UnavailableError(f"{node} takes no request that large ({cause}).") from None
        raise _PassingError(cause) from None
    # A wait for the cluster's health that runs out is a 408 with a whole answer.
    if response.is_success or (status == 408 and "error" not in answer):
        return answer
    cause = cause_of(answer.get("error", f"HTTP {status}"))
    if "too_complex_to_determinize" in response.text:
        raise UsageError("A filter is too intricate for the cluster: use fewer * and ?.")
    if status == 404 and "search_context_missing" in response.text:
        raise _PassingError("a shard moved during the search")
    if status == 404:
        raise MissingError(f"A part of the published library is missing ({cause}).")
    if "missing shards" in response.text.lower() or "no_shard_available" in response.text:
        raise _PassingError("shards are missing")
    if is_passing(status):
        raise _PassingError(cause)
    raise UnavailableError(f"{node} refused a request ({cause}).")
