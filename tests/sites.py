"""A small archive, and the ways in which tests reach its site."""

import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from fastapi.testclient import TestClient
from support import Command, read_jsonl, write_jsonl

from paperkin import Library
from paperkin.demo import SAMPLE, TOPICS
from paperkin.web.app import create_app

MARKUP = "\"'><img src=x onerror=alert(1)>"
"""Text that a page must show as it is."""
ODD_ID = "odd/1 ?#&é"
SHOWN = 62

_EXTRAS = [
    {
        "id": "permafrost-both",
        "texts": {
            "ru": {"title": "Таяние мерзлоты в тундре", "abstract": "Мёрзлый грунт оттаивает."},
            "en": {"title": "Permafrost thaw in the tundra", "abstract": "Frozen ground thaws."},
        },
        "authors": ["Ёлкин А. А."],
        "affiliations": ["Institute of Examples"],
        "keywords": ["термокарст"],
    },
    {
        "id": ODD_ID,
        "title": "Sleep and memory in a daytime nap",
        "body": "A nap helps memory. " * 60 + "UNPUBLISHED",
    },
    {"id": "editorial", "title": "Editorial on permafrost and methane", "doi": "10.1234/editorial"},
]


def build_archive(folder):
    """The sample with DOIs, addresses and topics, two unusual papers and a hidden one."""
    records = [
        {**record, "doi": f"10.1234/Sample/{record['id']}", "url": article_url(record["id"])}
        for record in read_jsonl(SAMPLE)
    ]
    library = Library.open(folder / "library")
    library.add(write_jsonl(folder / "papers.jsonl", records + _EXTRAS))
    library.hide("editorial")
    library.topics.replace(TOPICS)
    return library


def article_url(paper_id):
    return f"https://journal.example/index.php/j/article/view/{paper_id}"


def client_of(library):
    return TestClient(create_app(library))


def start_study(library, name, raters=("script",), targets=2, top=3, methods=("bm25",)):
    """The study, and each scripted rater's secret."""
    secrets = library.studies.create(
        name, methods=methods, raters=raters, targets=targets, top=top, scripted=True
    )
    return library.studies.get(name), secrets


def served(library):
    return serving(Command(library.folder).argv("serve", "--port", 0))


@contextmanager
def serving(command):
    """`paperkin serve` as a process: its address and the process."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip(), process
        finally:
            process.terminate()


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def hosted(folder, handler=QuietFiles):
    """A plain file host on a loopback origin of its own. It sends no CORS headers."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
