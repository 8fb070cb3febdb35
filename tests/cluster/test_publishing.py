import json
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import groupby

import numpy as np
import pytest
from stand_ins import relay

from paperkin import Cluster, Filter, Paper, Text
from paperkin.cluster import bulk, publishing
from paperkin.cluster.address import parse_address
from paperkin.cluster.candidates import MOST_TERMS, ClusterSource
from paperkin.cluster.client import PUBLISHING, Client
from paperkin.errors import UnavailableError
from paperkin.selection import selection_of

pytestmark = pytest.mark.cluster

PAPERS = 360


def answers(finder):
    """All the papers that it finds, and those of the year that `change` gives to one."""
    return [
        sorted(hit.id for hit in finder.similar("sleep-1.0", top=1000, where=where))
        for where in (Filter(), Filter(year_to=1999))
    ]


def change(library, *, refit=False):
    """Add four papers, edit one, hide one and remove two."""
    added = [Paper(f"new-{n}", (Text("en", f"Sleep and memory, part {n}"),)) for n in range(4)]
    library.remove("sleep-2.0", "sleep-3.0")
    library.hide("sleep-4.0")
    library.add(*added, replace(library.get("sleep-1.1"), year=1999), refit=refit)


def indexes_of(nodes):
    return nodes.ask("GET", "_cat/indices/own*", format="json", h="index,pri,rep")


def test_only_changes_are_sent_and_nothing_outdated_stays(nodes, library, address):
    first = library.publish(address, shards=2, replicas=2)
    assert first[1:] == (PAPERS, PAPERS, 0)
    assert library.publish(address) == (first.index_name, PAPERS, 0, 0)
    change(library)
    assert library.publish(address) == (first.index_name, PAPERS + 2, 6, 2)
    assert nodes.ask("GET", "own/_count", q="hidden:*")["count"] == PAPERS + 2
    assert indexes_of(nodes) == [{"index": first.index_name, "pri": "2", "rep": "2"}]
    with Cluster(address) as cluster:
        assert answers(cluster) == answers(library)


def test_an_index_with_a_delta_gives_the_same_scores_and_reasons(library, address):
    library.publish(address)
    library.add(Paper("new", (Text("en", "Hibernating dormice sleep and remember"),)))
    assert library.publish(address).sent == 1
    with Cluster(address) as cluster:
        assert cluster.similar("new", top=1000) == library.similar("new", top=1000)
        assert cluster.search("dormice") == library.search("dormice") != []


@pytest.mark.parametrize("refit", [False, True])
def test_a_reader_gets_one_whole_generation_or_the_next(nodes, library, address, refit):
    first = library.publish(address)
    change(library, refit=refit)
    with Cluster(address) as cluster, ThreadPoolExecutor() as pool:
        ask = partial(cluster.similar, "sleep-1.0", top=20)
        seen = [ask()]
        second = pool.submit(library.publish, address)
        while not second.done():
            seen.append(ask())
        published = second.result()
        seen.append(ask())
        assert answers(cluster) == answers(library)
    assert len(list(groupby(seen))) == 2
    assert (published.index_name != first.index_name) == refit
    assert [each["index"] for each in indexes_of(nodes)] == [published.index_name]


def test_a_node_that_is_ahead_of_the_others_costs_no_answer(nodes, library, address):
    """It has dropped the old index while another node still leads the alias to it."""
    library.publish(address)
    gone = [(404, {"error": {"type": "index_not_found_exception", "reason": "no such index"}})]

    def ahead(asked, pass_on):
        return gone.pop() if gone and "_search" in asked.path else pass_on(asked)

    with relay(nodes.urls[0], ahead) as node, Cluster(f"{node}/own") as cluster:
        assert cluster.get("sleep-1.0") == library.get("sleep-1.0")
    assert not gone


def kill_midway(paperkin, node, actions):
    """Run `publish`, and kill it when that many of its writes have reached the cluster."""
    reached, killed = threading.Event(), threading.Event()

    def cut_short(asked, pass_on):
        if "_bulk" not in asked.path:
            return pass_on(asked)
        pass_on(asked._replace(body=b"".join(asked.body.splitlines(True)[: 2 * actions])))
        reached.set()
        killed.wait()
        return 503, b""

    with (
        relay(node, cut_short) as address,
        subprocess.Popen(paperkin.argv("publish", f"{address}/own")) as process,
    ):
        while process.poll() is None and not reached.wait(0.1):
            pass
        process.kill()
        killed.set()
    assert reached.is_set()


@pytest.mark.parametrize(("refit", "reached", "left"), [(False, 4, 2), (True, 200, 162)])
def test_a_killed_publish_leaves_the_earlier_copy_and_resumes(
    nodes, library, address, paperkin, refit, reached, left
):
    library.publish(address)
    before = answers(library)
    change(library, refit=refit)
    kill_midway(paperkin, nodes.urls[0], reached)
    nodes.ask("POST", "own*/_refresh")
    with Cluster(address) as cluster:
        assert answers(cluster) == before
        assert library.publish(address).sent == left
        assert answers(cluster) == answers(library) != before
    assert len(indexes_of(nodes)) == 1


def test_a_change_that_was_half_published_can_be_taken_back(library, address, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    library.publish(address)
    before = answers(library)
    library.hide("sleep-2.0")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(publishing, "_check_count", interrupt)
        library.publish(address)
    library.hide("sleep-2.0", undo=True)
    assert library.publish(address).sent == 0
    with Cluster(address) as cluster:
        assert answers(cluster) == before


def test_a_tripped_memory_breaker_is_waited_out(nodes, library, address):
    statuses = []

    def limit(size):
        settings = {"transient": {"network.breaker.inflight_requests.limit": size}}
        nodes.ask("PUT", "_cluster/settings", settings)

    def relent(asked, pass_on):
        status, body = pass_on(asked)
        if "_bulk" in asked.path:
            statuses.append(status)
            if len(statuses) == 2:
                limit(None)
        return status, body

    limit("200kb")
    try:
        with relay(nodes.urls[0], relent) as node:
            library.publish(f"{node}/own")
    finally:
        limit(None)
    assert statuses[:3] == [429, 429, 200]
    with Cluster(address) as cluster:
        assert answers(cluster) == answers(library)


def test_items_turned_away_with_429_are_sent_again(nodes, library, address):
    seen = []

    def block(state):  # As a full disk does.
        nodes.ask("PUT", "own/_settings", {"index.blocks.read_only_allow_delete": state})

    def refuse_once(asked, pass_on):
        if "_bulk" not in asked.path or seen:
            return pass_on(asked)
        block(True)
        seen.append(pass_on(asked))
        block(None)
        return seen[0]

    library.publish(address)
    change(library)
    with relay(nodes.urls[0], refuse_once) as node:
        library.publish(f"{node}/own")
    assert seen[0][0] == 200
    assert b'"status":429' in seen[0][1]
    with Cluster(address) as cluster:
        assert answers(cluster) == answers(library)


def test_refused_items_stop_a_publish_and_the_earlier_copy_serves(nodes, library, address):
    library.publish(address)
    before = answers(library)
    change(library)
    nodes.ask("PUT", "own/_settings", {"index.blocks.write": True})
    with pytest.raises(UnavailableError, match=r"refused 10 of the documents.*blocked"):
        library.publish(address)
    with Cluster(address) as cluster:
        assert answers(cluster) == before


def test_one_bad_item_among_good_ones_is_noticed(nodes, address):
    nodes.ask("PUT", "own", {"mappings": {"properties": {"year": {"type": "long"}}}})
    years = {"first": 2020, "second": "soon", "third": 2021}
    actions = [bulk.action("index", name, {"year": year}) for name, year in years.items()]
    with (
        closing(Client(parse_address(address), PUBLISHING)) as client,
        pytest.raises(UnavailableError, match=r"refused 1 of .* second .*soon"),
    ):
        bulk.write(client, "own", actions)


def test_another_s_index_is_left_alone(nodes, library, address):
    nodes.ask("PUT", "own-logs")
    library.publish(address)
    assert len(indexes_of(nodes)) == 2
    with pytest.raises(UnavailableError, match="is taken by an index that is not Paperkin's"):
        library.publish(nodes.address("own-logs"))
    with (
        Cluster(nodes.address("own-logs")) as cluster,
        pytest.raises(UnavailableError, match="No library is published as own-logs"),
    ):
        cluster.search("sleep")


def test_the_longest_query_fits_the_clause_limit(library, address, monkeypatch):
    library.publish(address)
    where = Filter(year_from=0, author="a b", venue="c", affiliation="d", title="e", topic="f")
    with Cluster(address) as cluster:
        generation, terms = cluster._generations.at_hand(), np.arange(MOST_TERMS + 300)
        candidates = ClusterSource(generation).candidates(terms, np.ones(len(terms)), [])
        assert len(set(candidates.best((), 5))) == 5
        assert len(candidates.best(selection_of(where, "other", "en"), 5)) == 0
        monkeypatch.setattr("paperkin.cluster.candidates.MOST_TERMS", len(terms))
        with pytest.raises(UnavailableError, match="maxClauseCount is set to 1024"):
            ClusterSource(generation).candidates(terms, np.ones(len(terms)), []).best((), 5)


def test_a_cluster_that_allows_only_segment_replication_is_published_to(nodes, library, address):
    """A node takes that rule only when it starts, so a relay enforces it."""
    reason = (
        "Validation Failed: 1: index setting [index.replication.type] is not allowed to be set as "
        "[cluster.index.restrict.replication.type=true];"
    )
    held = []

    def restrict(asked, pass_on):
        if asked.method == "PUT" and b'"mappings"' in asked.body:
            body = json.loads(asked.body)
            if "index.replication.type" in body["settings"]:
                return 400, {"error": {"type": "validation_exception", "reason": reason}}
            body["settings"]["index.replication.type"] = "SEGMENT"
            asked = asked._replace(body=json.dumps(body).encode())
        if asked.method == "PUT" and "/_doc/manifest" in asked.path:
            copies = nodes.ask("GET", "_cat/shards/own*", format="json", h="docs")
            held.append([copy["docs"] for copy in copies])
        return pass_on(asked)

    with relay(nodes.urls[0], restrict) as node:
        library.publish(f"{node}/own", replicas=2)
        change(library)
        library.publish(f"{node}/own")
    assert [(len(counts), len(set(counts))) for counts in held] == [(3, 1), (3, 1)]
    with Cluster(address) as cluster:
        assert answers(cluster) == answers(library)
