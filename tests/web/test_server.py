"""The site as a process that is left running."""

import re
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import httpx
import psutil
import pytest
from fastapi.testclient import TestClient
from sites import client_of, served, start_study
from support import Command, write_jsonl

from paperkin import Library
from paperkin.demo import SAMPLE
from paperkin.engines.finder import Finder
from paperkin.errors import UnavailableError
from paperkin.web.app import create_app


def test_a_rating_survives_a_kill_and_new_papers_need_no_restart(tmp_path):
    new = {"id": "new", "title": "Zeppelin mooring masts", "doi": "10.1234/new"}
    with Library.open(tmp_path / "library") as library:
        library.add(SAMPLE)
        secret = start_study(library, "pilot")[1]["script"]
        pair = library.studies.worksheet(secret).pairs[0]
    with served(library) as (address, process), httpx.Client(base_url=address) as site:
        listening = {c.laddr.ip for c in psutil.Process(process.pid).net_connections()}
        assert listening == {"127.0.0.1"}
        assert site.get("api/v1/papers/DOI:10.1234/new").status_code == 404
        with Library.open(tmp_path / "library") as writer:
            writer.add(write_jsonl(tmp_path / "new.jsonl", [new]))
        assert site.get("api/v1/search?q=zeppelin").json()["hits"][0]["id"] == "new"
        assert site.get("api/v1/papers/DOI:10.1234/new").json()["id"] == "new"
        assert site.get("health").json()["papers"] == 61
        answer = site.post(f"rate/{secret}/pair", params={**pair._asdict(), "grade": 2})
        process.kill()
    assert answer.status_code == 303
    with Library.open(tmp_path / "library") as library:
        assert library.studies.worksheet(secret).grades == {pair: 2}


@pytest.mark.parametrize("path", ["", "static/site.css", "api/v1/overview", "missing"])
def test_every_answer_has_the_security_headers_and_no_cookie(site, path):
    headers = httpx.get(site + path).headers
    assert "default-src 'none'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["referrer-policy"] == "no-referrer"
    assert not {"set-cookie", "access-control-allow-origin"} & set(headers)


def test_the_longest_query_passes_and_a_larger_body_does_not(site):
    assert httpx.get(site, params={"q": "мерзлота," * 555}).status_code == 200
    body = b'{"q": "sleep"' + b" " * 70_000 + b"}"
    for content in (body, iter([body])):
        assert httpx.post(site + "api/v1/search", content=content).status_code == 413


def test_endless_headers_are_cut_off(site):
    address = urlsplit(site)
    with socket.create_connection((address.hostname, address.port), timeout=20) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nX-Long: ".ljust(128 * 1024 + 1, b"a"))
        assert connection.recv(100).startswith(b"HTTP/1.1 400")


def test_a_port_in_use_gets_one_line(site, archive):
    done = Command(archive._database.folder)("serve", "--port", urlsplit(site).port, status=1)
    assert re.fullmatch(r"Error: Cannot listen on .*--port.*\n", done.stderr)


def test_demo_serves_the_sample_with_its_topics(monkeypatch, tmp_path):
    monkeypatch.setenv("BROWSER", f'"{sys.executable}" -c pass %s')
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    command = Command(tmp_path).argv("demo", "--serve", "--port", 0)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            address = next(line.strip() for line in demo.stdout if line.startswith("http"))
            overview = httpx.get(address + "api/v1/overview").json()
        finally:
            demo.terminate()
    assert (overview["papers"], len(overview["topics"])) == (60, 12)


def test_a_site_without_a_library_searches_and_takes_no_ratings(archive):
    reader = Finder(archive._workspace.engine)
    reader.collection = archive.collection
    client = TestClient(create_app(reader))
    assert client.get("/api/v1/search?q=sonnet").json()["hits"][0]["id"] == "verse-3"
    assert client.get("/rate/secret").status_code == 404


def test_an_unavailable_library_is_503_and_keeps_its_cause_for_the_log(tmp_path, caplog):
    def fail(*arguments):
        raise UnavailableError("Cannot use the-keepers-folder.")

    with Library.open(tmp_path) as library:
        library._database.rows = fail
        answers = [client_of(library).get(path) for path in ("/health", "/?q=sleep")]
    assert [answer.status_code for answer in answers] == [503, 503]
    assert not any("the-keepers-folder" in answer.text for answer in answers)
    assert "the-keepers-folder" in caplog.text
