import threading
from concurrent.futures import ThreadPoolExecutor, wait

from anyio import to_thread
from sites import client_of
from support import put_papers

from paperkin import Library, Paper, Text
from paperkin.methods.indexes import IndexKeeper


async def keep_one_thread():
    to_thread.current_default_thread_limiter().total_tokens = 1


def test_a_query_that_must_index_first_does_not_stall_the_others(tmp_path, monkeypatch):
    indexing, answered = threading.Event(), threading.Event()
    update, waits = IndexKeeper.update, []

    def slow_update(*arguments, **options):
        indexing.set()
        waits.append(answered.wait(10))
        return update(*arguments, **options)

    with Library.open(tmp_path) as library, client_of(library) as client:
        library.add(Paper("old", (Text("en", "Sleep and memory"),)))
        put_papers(library, [Paper("new", (Text("en", "Bees and honey"),))])
        monkeypatch.setattr(IndexKeeper, "update", slow_update)
        client.portal.call(keep_one_thread)
        with ThreadPoolExecutor() as visitors:
            search = visitors.submit(client.get, "/api/v1/search?q=honey")
            assert indexing.wait(10)
            assert client.get("/api/v1/papers").json()["total"] == 2
            assert client.get("/health").is_success
            answered.set()
            assert search.result().json()["hits"][0]["id"] == "new"
    assert waits == [True]


def test_a_query_that_waited_for_an_index_is_not_overtaken(tmp_path, monkeypatch):
    indexed, released = threading.Event(), threading.Event()
    search, answered = Library.search, []

    def held_search(library, text, **options):
        hits = search(library, text, **options)
        if text == "honey":
            indexed.set()
            assert released.wait(10)
        answered.append(text)
        return hits

    with Library.open(tmp_path) as library, client_of(library) as client:
        library.add(Paper("old", (Text("en", "Sleep and memory"),)))
        put_papers(library, [Paper("new", (Text("en", "Bees and honey"),))])
        monkeypatch.setattr(Library, "search", held_search)
        with ThreadPoolExecutor() as visitors:
            first = visitors.submit(client.get, "/api/v1/search?q=honey")
            assert indexed.wait(10)
            second = visitors.submit(client.get, "/api/v1/search?q=sleep")
            wait([second], 0.5)
            released.set()
            assert first.result().is_success
            assert second.result().is_success
    assert answered == ["honey", "sleep"]
