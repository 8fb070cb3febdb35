"""What a client makes of each way in which a node can fail. No OpenSearch is needed."""

import json
import logging
import shutil
import ssl
import subprocess
from base64 import b64encode
from contextlib import closing, contextmanager

import pytest
from stand_ins import dead_node, stand_in

from paperkin.cluster import bulk
from paperkin.cluster.address import parse_address
from paperkin.cluster.client import Client, RetryPolicy
from paperkin.errors import UnavailableError, UnreadableError

BRIEF = RetryPolicy(0.5, 30, (0, 0))
SHARDS = {"total": 2, "successful": 2, "failed": 0}
WHOLE = {"timed_out": False, "_shards": SHARDS, "hits": {"hits": ["found"]}}
BUSY = {"type": "rejected_execution_exception", "reason": "the queue is full"}


def client_of(*nodes):
    return closing(Client(parse_address(",".join(nodes)), BRIEF))


@contextmanager
def scripted(*answers, tls=None):
    """A node that gives those answers, the last for ever, and the list of what it was asked."""
    log = []

    def answer(asked):
        log.append(asked)
        return answers[min(len(log), len(answers)) - 1]

    with stand_in(answer, tls) as node:
        yield node, log


@pytest.mark.parametrize("silent", [False, True])
def test_a_dead_node_is_passed_over_and_then_asked_last(silent):
    with (
        dead_node(silent=silent) as dead,
        scripted((200, WHOLE)) as (alive, _),
        client_of(dead, alive) as client,
    ):
        assert client.hits("index", {}) == ["found"]
        assert [client._in_turn(), client._in_turn()] == [[alive, dead]] * 2


def test_nodes_share_the_requests():
    with (
        scripted((200, WHOLE)) as (one, first),
        scripted((200, WHOLE)) as (other, second),
        client_of(one, other) as client,
    ):
        for _ in range(4):
            client.hits("index", {})
    assert len(first) == len(second) == 2


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        ((429, {"error": {"root_cause": [BUSY]}}), "the queue is full"),
        ((502, b"<h1>Bad Gateway</h1>"), "HTTP 502"),
        ((200, b'{"hits": {"hi'), "no answer of OpenSearch's"),
        ((200, WHOLE | {"_shards": SHARDS | {"successful": 1}}), "shards are missing"),
        ((200, WHOLE | {"_shards": SHARDS | {"failed": 1}}), "shards are missing"),
        ((200, WHOLE | {"timed_out": True}), "timed out"),
    ],
)
def test_a_passing_failure_is_retried_within_bounds(failure, cause):
    with scripted(failure, failure, (200, WHOLE)) as (node, _), client_of(node) as client:
        assert client.hits("index", {}) == ["found"]
    with (
        scripted(failure) as (node, log),
        client_of(node) as client,
        pytest.raises(UnavailableError, match=cause),
    ):
        client.hits("index", {})
    assert len(log) == 3


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        ((400, {"error": {"type": "parsing_exception", "reason": "no\nsuch"}}), "no such"),
        ((401, b"Unauthorized"), "PAPERKIN_OPENSEARCH_USER"),
        ((413, b""), "no request that large"),
    ],
)
def test_a_lasting_failure_is_not_retried(failure, cause):
    with (
        scripted(failure) as (node, log),
        client_of(node) as client,
        pytest.raises(UnavailableError, match=cause),
    ):
        client.hits("index", {})
    assert len(log) == 1


def bulk_answer(**statuses):
    items = [
        {"index": {"_id": name, "status": status} | ({"error": BUSY} if status > 201 else {})}
        for name, status in statuses.items()
    ]
    return 200, {"items": items}


def names_in(asked):
    return "".join(json.loads(line)["index"]["_id"] for line in asked.body.splitlines()[::2])


def test_only_the_items_turned_away_are_sent_again():
    answers = bulk_answer(a=201, b=429, c=503), bulk_answer(b=201, c=429), bulk_answer(c=201)
    with scripted(*answers) as (node, log), client_of(node) as client:
        bulk.write(client, "index", [bulk.action("index", name, {}) for name in "abc"])
    assert list(map(names_in, log)) == ["abc", "bc", "c"]


@pytest.mark.parametrize(("status", "attempts"), [(429, 3), (400, 1)])
def test_an_item_that_is_never_taken_is_named(status, attempts):
    with (
        scripted(bulk_answer(a=status)) as (node, log),
        client_of(node) as client,
        pytest.raises(UnavailableError, match=r"among them a .*queue is full"),
    ):
        bulk.write(client, "index", [bulk.action("index", "a", {})])
    assert len(log) == attempts


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """A certificate for loopback that signs itself, and its key."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not on PATH")
    folder = tmp_path_factory.mktemp("tls")
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test "
        "-addext subjectAltName=IP:127.0.0.1 -out certificate.pem -keyout key.pem"
    )
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return str(folder / "certificate.pem"), str(folder / "key.pem")


def test_tls_is_verified_both_ways(certificate, monkeypatch):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=certificate[0])
    tls.load_cert_chain(*certificate)
    tls.verify_mode = ssl.CERT_REQUIRED
    with scripted((200, WHOLE), tls=tls) as (node, _):
        with client_of(node) as client, pytest.raises(UnavailableError, match="verify failed"):
            client.hits("index", {})
        monkeypatch.setenv("PAPERKIN_OPENSEARCH_CA", certificate[0])
        with client_of(node) as client, pytest.raises(UnavailableError):
            client.hits("index", {})
        monkeypatch.setenv("PAPERKIN_OPENSEARCH_CERT", certificate[0])
        monkeypatch.setenv("PAPERKIN_OPENSEARCH_KEY", certificate[1])
        with client_of(node) as client:
            assert client.hits("index", {}) == ["found"]


def test_a_missing_certificate_file_names_the_variable(monkeypatch, tmp_path):
    monkeypatch.setenv("PAPERKIN_OPENSEARCH_CA", str(tmp_path / "absent.pem"))
    with dead_node() as node, pytest.raises(UnreadableError, match="PAPERKIN_OPENSEARCH_CA"):
        client_of(node)


def test_credentials_reach_the_node_and_no_message_or_log(monkeypatch, caplog):
    monkeypatch.setenv("PAPERKIN_OPENSEARCH_USER", "keeper")
    monkeypatch.setenv("PAPERKIN_OPENSEARCH_PASSWORD", "пароль:@")
    token = b64encode("keeper:пароль:@".encode()).decode()
    caplog.set_level(logging.DEBUG)
    with (
        scripted((403, {"error": "no permissions for keeper"})) as (node, log),
        client_of(node) as client,
        pytest.raises(UnavailableError, match="denies access") as raised,
    ):
        client.hits("index", {})
    assert log[0].authorization == f"Basic {token}"
    assert node in caplog.text
    for secret in ("keeper", "пароль", token):
        assert secret not in f"{raised.value} {caplog.text}"
