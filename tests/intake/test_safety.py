import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import counts, write_jsonl

from paperkin import Library, Paper, PaperkinError, Text

EARLIER = Paper("earlier", (Text("en", "Glaciers of the Caucasus"),))
SIZE = 300

# Adds a file in batches of 100, and dies without a word on reaching the named function again.
_DYING_ADD = """
import os, sys
from pkgutil import resolve_name
from paperkin import Library
from paperkin.engines import embedded
from paperkin.intake import importer

embedded.DEFAULT_METHOD, importer._BATCH_RECORDS = "bm25", 100
folder, file, owner, name, calls = sys.argv[1:]
original, left = getattr(resolve_name(owner), name), [None] * (int(calls) - 1)
setattr(resolve_name(owner), name,
        lambda *a, **k: (left.pop() if left else os._exit(9), original(*a, **k))[1])
Library.open(folder).add(file)
"""


@pytest.fixture
def many(library, tmp_path):
    library.add(EARLIER)
    text = "The study of a subject in some detail. " * 30
    records = (
        {"id": f"p{n}", "title": f"Paper {n} word{n}", "abstract": text} for n in range(SIZE)
    )
    return write_jsonl(tmp_path / "many.jsonl", records)


def assert_whole_and_completable(library, many):
    assert library._database.rows("PRAGMA integrity_check") == [("ok",)]
    assert [hit.id for hit in library.search("glaciers")] == ["earlier"]
    assert library.add(many).kept == SIZE
    assert len(library) == SIZE + 1
    assert library.search(f"word{SIZE - 1}")[0].id == f"p{SIZE - 1}"


@pytest.mark.parametrize(
    "moment",
    [
        ("paperkin.store.records:RecordStore", "insert", "2"),
        ("paperkin.methods.indexes:IndexKeeper", "update", "1"),
        ("os", "fsync", "1"),
        ("pathlib:Path", "unlink", "1"),
    ],
    ids=["in a transaction", "before indexing", "writing the index", "clearing old indexes"],
)
def test_a_killed_add_loses_nothing_and_the_next_completes(library, many, moment):
    command = [sys.executable, "-c", _DYING_ADD, library._database.folder, many, *moment]
    assert subprocess.run(command, check=False).returncode == 9
    assert_whole_and_completable(library, many)
    assert not list(library._database.folder.rglob("*.part"))


def test_an_interrupted_add_keeps_what_it_had_read(library):
    def interrupted():
        yield EARLIER
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        library.add(interrupted())
    assert [hit.id for hit in library.search("glaciers")] == ["earlier"]


def test_a_disk_that_fills_during_the_import(library, many):
    ((pages,),) = library._database.rows("PRAGMA page_count")
    library._database.rows(f"PRAGMA max_page_count = {pages + 20}")
    with pytest.raises(PaperkinError, match="disk is full"):
        library.add(many)
    library._database.rows("PRAGMA max_page_count = 1000000")
    assert_whole_and_completable(library, many)


def test_a_disk_that_fills_during_indexing(library, many, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    # A query is read through the bridge, which `add` builds only when it is the default.
    assert library.search("glaciers")
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        with pytest.raises(PaperkinError, match=r"No space left.*The papers are kept"):
            library.add(many)
        assert [hit.id for hit in library.search("glaciers")] == ["earlier"]
    assert_whole_and_completable(library, many)


@pytest.fixture
def writer_at_work(library):
    """Another writer, held in the middle of a transaction until the event is set."""
    library.add(EARLIER)
    assert library.search("glaciers")  # Passages need the bridge, which this `add` did not build.
    started, finish = threading.Event(), threading.Event()

    def write():
        with library._database.writing(), library._database.transaction():
            library._catalogue.remove([library._catalogue.find("earlier")[0]])
            started.set()
            finish.wait(60)

    thread = threading.Thread(target=write)
    thread.start()
    started.wait(60)
    yield finish
    finish.set()
    thread.join()


def test_a_second_writer_waits_its_turn(library, writer_at_work):
    with ThreadPoolExecutor() as pool:
        second = pool.submit(library.add, EARLIER)
        with pytest.raises(TimeoutError):
            second.result(timeout=0.2)
        writer_at_work.set()
        assert counts(second.result()) == {"added": 1}


def test_a_second_writer_that_cannot_wait_is_told_why(library, writer_at_work):
    with pytest.raises(PaperkinError, match="Another process"), library._database.writing(0.1):
        pass


def test_readers_and_backups_go_on_during_a_write(library, writer_at_work, tmp_path):
    with Library.open(library._database.folder) as reader:
        assert [hit.id for hit in reader.search("glaciers")] == ["earlier"]
        reader.backup(tmp_path / "backup.sqlite")
    writer_at_work.set()
    (tmp_path / "restored").mkdir()
    shutil.copy(tmp_path / "backup.sqlite", tmp_path / "restored" / "library.sqlite")
    with Library.open(tmp_path / "restored", create=False) as restored:
        assert [hit.id for hit in restored.search("glaciers")] == ["earlier"]


def test_a_backup_replaces_an_earlier_backup_and_nothing_else(library, tmp_path):
    library.add(EARLIER)
    library.backup(tmp_path / "backup")
    library.backup(tmp_path / "backup")
    (thesis := tmp_path / "thesis.bib").write_text("@book{a,}")
    for precious in (thesis, tmp_path, tmp_path / "library" / "library.sqlite"):
        with pytest.raises(PaperkinError):
            library.backup(precious)
    assert thesis.read_text() == "@book{a,}"
    assert {path.name for path in tmp_path.iterdir()} == {"library", "backup", "thesis.bib"}
