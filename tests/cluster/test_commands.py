"""`publish` and `--engine`, as processes."""

import shutil
from base64 import b64encode

import httpx2
import pytest
from sites import client_of, serving
from stand_ins import dead_node, relay, stand_in
from support import Command


@pytest.fixture(scope="module")
def published(nodes, archive):
    address = nodes.address("commands")
    archive.publish(address)
    return address


@pytest.mark.cluster
def test_a_query_needs_no_library_and_prints_what_one_would(published, archive, paperkin):
    embedded = Command(archive._database.folder)
    search = ["search", "вечная мерзлота", "--lang", "en", "--year", "2000.."]
    assert paperkin("--engine", published, *search).stdout == embedded(*search).stdout != ""
    similar = ["similar", "sleep-1", "--format", "bibtex"]
    assert paperkin(*similar, "--engine", published).stdout == embedded(*similar).stdout != ""
    assert not paperkin.library.exists()


@pytest.mark.cluster
def test_the_site_starts_from_the_cluster_alone(published, archive, paperkin):
    embedded = client_of(archive)
    with (
        serving(paperkin.argv("serve", "--port", 0, "--engine", published)) as (site, _),
        httpx2.Client(base_url=site, timeout=60, trust_env=False) as visitor,
    ):
        for path in (
            "/health",
            "/api/v1/search?q=permafrost&lang=other",
            "/api/v1/similar?like=DOI:10.1234/sample/verse-1",
            "/api/v1/papers?year=2020..",
            "/api/v1/overview",
        ):
            assert visitor.get(path).raise_for_status().json() == embedded.get(path).json()
        for path in ("/", "/?q=sleep", "/paper?id=sleep-1", "/map", "/overview"):
            assert visitor.get(path).status_code == 200, path
        assert visitor.get("/api/v1/papers/editorial").status_code == 404
        assert visitor.get("/rate/secret").status_code == 404
    assert not paperkin.library.exists()


@pytest.mark.cluster
def test_publishing_leaves_no_password_behind(
    nodes, address, sample_library, paperkin, monkeypatch
):
    shutil.copytree(sample_library._database.folder, paperkin.library)
    monkeypatch.setenv("PAPERKIN_OPENSEARCH_USER", "keeper")
    monkeypatch.setenv("PAPERKIN_OPENSEARCH_PASSWORD", "open-sesame")
    token, sent = b64encode(b"keeper:open-sesame"), []

    def guard(asked, pass_on):
        sent.append(asked.body)
        return pass_on(asked) if asked.authorization == f"Basic {token.decode()}" else (401, b"")

    with relay(nodes.urls[0], guard) as node:
        done = paperkin("publish", f"{node}/own", "--shards", 3, "--replicas", 2)
    assert "60 papers" in done.stdout
    assert nodes.ask("GET", "_cat/indices/own", format="json", h="pri,rep") == [
        {"pri": "3", "rep": "2"}
    ]
    kept = [path.read_bytes() for path in paperkin.library.rglob("*") if path.is_file()]
    for content in (*kept, *sent, (done.stdout + done.stderr).encode()):
        assert b"open-sesame" not in content
        assert token not in content


def test_an_unreachable_cluster_is_named_in_one_line(sample_library):
    paperkin = Command(sample_library._database.folder)
    with dead_node() as node:
        for command in (["publish"], ["search", "sleep", "--engine"], ["serve", "--engine"]):
            done = paperkin(*command, node, status=1)
            assert done.stdout == ""
            assert done.stderr.startswith(f"Error: The cluster is unavailable ({node}: ")
            assert done.stderr.count("\n") == 1


def test_another_kind_of_server_is_not_taken_for_a_cluster(sample_library):
    paperkin = Command(sample_library._database.folder)
    with stand_in(lambda asked: (200, {"hello": "world"})) as node:
        assert "is not OpenSearch" in paperkin("publish", node, status=1).stderr
        assert "No library is" in paperkin("search", "sleep", "--engine", node, status=1).stderr


def test_a_command_that_would_ignore_the_engine_refuses_it(paperkin):
    with dead_node() as node:
        assert "only with" in paperkin("--engine", node, "remove", "sleep-1", status=2).stderr
