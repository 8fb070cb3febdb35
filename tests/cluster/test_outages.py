"""A node is really killed here, and started again."""

import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from fastapi.testclient import TestClient
from sites import client_of, serving
from stand_ins import relay

from paperkin import Cluster
from paperkin.errors import UnavailableError
from paperkin.web.app import create_app

pytestmark = pytest.mark.cluster

PATHS = [
    "/api/v1/search?q=вечная мерзлота",
    "/api/v1/search?q=speech synthesis&lang=other",
    "/api/v1/similar?like=sleep-1&limit=50",
    "/api/v1/similar?like=verse-2&year=2018..",
    "/api/v1/papers?limit=50",
    "/health",
]
VISITORS = 4
BEFORE, AFTER = 30, 120
"""How many requests are answered before the node dies, and after."""


def site_of(cluster):
    return TestClient(create_app(cluster))


@pytest.fixture(scope="module")
def outage(nodes, archive):
    """Kills the cluster's manager, which has a part of the library with and without replicas."""
    archive.publish(nodes.address("spared"), shards=3, replicas=1)
    archive.publish(nodes.address("bare"), shards=6, replicas=0)
    manager = nodes.ask("GET", "_cat/cluster_manager", format="json")[0]["node"]
    for name in ("spared", "bare"):
        shards = nodes.ask("GET", f"_cat/shards/{name}", format="json")
        assert manager in {shard["node"] for shard in shards}

    def kill():
        if len(nodes.processes) == len(nodes.urls):
            nodes.kill(int(manager.removeprefix("node-")))

    with Cluster(nodes.address("bare")) as bare:
        assert bare.search("sleep")
        yield kill, bare
    nodes.start()


def test_a_node_killed_under_load_costs_no_request_and_no_answer(nodes, archive, outage, paperkin):
    kill, _ = outage
    expected = {path: client_of(archive).get(path).json() for path in PATHS}
    answered, enough = [], threading.Event()

    def visit(site):
        with httpx2.Client(base_url=site, timeout=60, trust_env=False) as visitor:
            for path in itertools.takewhile(lambda _: not enough.is_set(), itertools.cycle(PATHS)):
                answered.append((path, visitor.get(path)))

    def await_answers(count):
        goal = len(answered) + count
        while len(answered) < goal and not any(each.done() for each in visits):
            time.sleep(0.01)

    command = paperkin.argv("--engine", nodes.address("spared"), "serve", "--port", 0)
    with serving(command) as (site, _), ThreadPoolExecutor(VISITORS) as pool:
        visits = [pool.submit(visit, site) for _ in range(VISITORS)]
        try:
            await_answers(BEFORE)
            kill()
            await_answers(AFTER)
        finally:
            enough.set()
    for each in visits:
        each.result()
    assert len(answered) >= BEFORE + AFTER
    for path, answer in answered:
        assert (answer.status_code, answer.json()) == (200, expected[path])


def test_missing_shards_are_an_error_until_they_are_back(nodes, archive, outage):
    kill, bare = outage
    kill()
    by_default = nodes.ask("GET", "bare/_search", size=0)["_shards"]
    assert 0 < by_default["successful"] < by_default["total"]
    with pytest.raises(UnavailableError, match="shards are missing"):
        bare.search("sleep")
    with pytest.raises(UnavailableError, match="shards are missing"):
        bare._generations.at_hand().search([], 10)
    for path in ("/api/v1/search?q=sleep", "/?q=sleep", "/health"):
        assert site_of(bare).get(path).status_code == 503

    nodes.start()
    nodes.ask("GET", "_cluster/health/bare", wait_for_status="green", timeout="120s")
    assert bare.search("sleep") == archive.search("sleep") != []


def test_a_site_that_loses_the_whole_cluster_answers_503(nodes, sample_library, address, caplog):
    sample_library.publish(address)
    with relay(nodes.urls[0], lambda asked, pass_on: pass_on(asked)) as node:
        cluster = Cluster(f"{node}/own")
        assert site_of(cluster).get("/api/v1/search?q=sleep").status_code == 200
    with cluster:
        for path in ("/api/v1/search?q=sleep", "/paper?id=sleep-1", "/health"):
            answer = site_of(cluster).get(path)
            assert answer.status_code == 503
            assert node not in answer.text
    assert f"The cluster is unavailable ({node}: " in caplog.text
