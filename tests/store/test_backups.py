import errno
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count
from unittest.mock import Mock

import pytest
from full_texts import PAGES
from reading import make_pdf
from support import HARMS, counts, put_papers

from paperkin import Library, Paper, Text, UnavailableError, UnreadableError
from paperkin.whole_files import replacing


@pytest.fixture
def library(tmp_path):
    with Library.open(tmp_path / "library") as library:
        yield put_papers(library, [Paper("bees", (Text("en", "Bees"),))])


@pytest.fixture
def read_only(monkeypatch):
    """Root may write anywhere, so a folder's time of change shows whether that was tried."""
    folders, access = [], os.access
    monkeypatch.setattr(os, "access", lambda path, mode: path not in folders and access(path, mode))

    def protect(folder):
        folders.append(folder.resolve())
        folder.chmod(0o555)
        os.utime(folder, (0, 0))

    yield protect
    for folder in folders:
        folder.chmod(0o755)


def restored(backup, folder):
    with Library.restore(backup, folder) as library:
        assert library._database.rows("PRAGMA journal_mode") == [("wal",)]
        return [paper.id for paper in library]


@pytest.mark.parametrize("name", ["library.sqlite", "копия 100% #1.sqlite"])
def test_a_backup_is_restored_from_a_read_only_folder(library, tmp_path, read_only, name):
    library.backup(tmp_path / "vault" / name)
    assert [path.name for path in (tmp_path / "vault").iterdir()] == [name]
    read_only(tmp_path / "vault")
    assert restored(tmp_path / "vault" / name, tmp_path / "new") == ["bees"]
    assert (tmp_path / "vault").stat().st_mtime == 0


def test_a_read_only_snapshot_of_an_open_library_keeps_its_log(library, tmp_path, read_only):
    shutil.copytree(library.folder, tmp_path / "snapshot", ignore=shutil.ignore_patterns("*-shm"))
    read_only(tmp_path / "snapshot")
    assert restored(tmp_path / "snapshot" / "library.sqlite", tmp_path / "new") == ["bees"]
    assert (tmp_path / "snapshot").stat().st_mtime == 0


def test_a_cut_backup_is_refused_and_leaves_nothing(library, tmp_path):
    library.backup(tmp_path / "backup.sqlite")
    HARMS["halved"](tmp_path / "backup.sqlite")
    with pytest.raises(UnreadableError, match="Cannot restore"):
        Library.restore(tmp_path / "backup.sqlite", tmp_path / "new")
    assert not list(tmp_path.glob("new/*"))


def test_only_what_a_killed_writer_left_is_cleared(library, tmp_path):
    folder = tmp_path / "vault"
    with replacing(folder / "running.sqlite") as running:
        left, download = folder / "monday.sqlite.paperkin-0123abcd.part", folder / "a.20260101.part"
        for path in (left, download):
            path.write_bytes(b"half")
        library.backup(folder / "tuesday.sqlite")
        assert set(folder.iterdir()) == {running, download, folder / "tuesday.sqlite"}


def test_a_new_library_clears_what_a_killed_restore_left(tmp_path):
    (left := tmp_path / "library.sqlite.paperkin-0123abcd.part").write_bytes(b"half")
    Library.open(tmp_path).close()
    assert not left.exists()


def files_of(library):
    found = (path for path in (library / "files").rglob("*") if path.is_file())
    return {path.relative_to(library): path.read_bytes() for path in found}


def schema(file):
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return set(database.execute("SELECT sql FROM sqlite_master"))


@pytest.fixture
def dropped(library, lexical_default):
    """As the desk leaves it, with a sheet whose columns were named and a paper that was removed."""
    (folder := library.folder / "files" / "старое").mkdir(parents=True)
    (folder / "notes.pdf").write_bytes(make_pdf(*PAGES))
    (folder / "voles.txt").write_text("Voles of meadows\n\nThey dig.")
    (folder / "list.csv").write_text("Opus,Wann\nOtters of rivers,2001\n")
    (folder / os.fsdecode("пусто.pdf".encode("cp866"))).touch()
    (folder.parent / "film.mov").write_bytes(b"\0" + os.urandom(9_000_000))
    library.add(folder.parent)
    library.add(folder / "list.csv", columns={"title": "Opus"})
    library.remove("voles")
    library.edit("notes", year=1999)
    return library


def test_dropped_files_are_restored_and_followed_where_they_now_lie(dropped, tmp_path):
    dropped.backup(tmp_path / "backup")
    with Library.restore(tmp_path / "backup", tmp_path / "new") as new:
        assert files_of(new.folder) == files_of(dropped.folder)
        assert schema(new.folder / "library.sqlite") == schema(dropped.folder / "library.sqlite")
        assert sum(path.stat().st_size for path in new.folder.glob("library.*")) < 1_000_000
        (dropped.folder / "files" / "старое" / "notes.pdf").unlink()
        folder = new.folder / "files"
        assert [(source.location, source.columns) for source in new.sources] == [
            (str(folder), {}),
            (str(folder / "старое" / "list.csv"), {"title": "Opus"}),
        ]
        assert new.documents("notes") == {"en": folder / "старое" / "notes.pdf"}
        assert not new.sync(prune=True).kept
        assert list(new) == list(dropped)
        assert counts(new.add(folder / "старое" / "notes.pdf")) == {"unchanged": 1}
        assert not new.sync().left
        (folder / "старое" / "notes.pdf").unlink()
        assert new.sync(prune=True).pruned == ["notes"]


def test_a_library_restored_in_its_old_place_loses_nothing_to_a_prune(dropped, tmp_path):
    dropped.backup(tmp_path / "backup")
    papers = list(dropped)
    dropped.close()
    shutil.rmtree(dropped.folder)
    with Library.restore(tmp_path / "backup", dropped.folder) as new:
        (new.folder / "files").mkdir(exist_ok=True)
        (new.folder / "files" / "herons.txt").write_text("Herons of marshes\n\nThey wade.")
        assert not new.sync(prune=True).pruned
        assert list(new)[:-1] == papers


def test_a_backup_with_files_is_still_the_library_s_database(dropped, tmp_path):
    """A release that knows nothing of the files restores it by such a copy."""
    dropped.backup(backup := tmp_path / "new" / "library.sqlite")
    assert [*backup.parent.iterdir()] == [backup]
    assert schema(backup) > schema(dropped.folder / "library.sqlite")
    (own := backup.with_name("files") / "film.mov").parent.mkdir()
    own.write_bytes(b"newer")
    assert restored(backup, tmp_path / "other") == [paper.id for paper in dropped]
    Library.open(backup.parent).close()
    assert files_of(backup.parent) == files_of(dropped.folder) | {
        own.relative_to(backup.parent): b"newer"
    }


def test_a_backup_among_the_dropped_files_does_not_hold_itself(dropped, tmp_path):
    before = files_of(dropped.folder)
    for _ in range(2):
        dropped.backup(backup := dropped.folder / "files" / "backup")
    restored(backup, tmp_path / "new")
    assert files_of(tmp_path / "new") == before


def test_a_restored_entry_is_still_corrected_by_its_file(dropped, tmp_path):
    entry = "@article{%s, title={Herons of marshes}, author={Doe, Jane}, year={%d}}\n"
    (file := dropped.folder / "files" / "owner's.bib").write_text(entry % ("herons", 2001))
    dropped.add(file)
    dropped.backup(tmp_path / "backup")
    with Library.restore(tmp_path / "backup", tmp_path / "new") as new:
        # With nothing listed of the file, only the entry itself knows where it came from.
        new.sources.forget(new.folder / "files")
        (file := new.folder / "files" / file.name).write_text(entry % ("herons", 2002))
        assert counts(new.add(file)) == {"updated": 1}
        assert "2001" not in str(new._database.rows("SELECT content FROM records"))
        assert str(dropped.folder) not in str(new._database.rows("SELECT * FROM records"))


@pytest.mark.parametrize(
    "name",
    ["../../outside", "{}/outside", "", "x" * 300, "film.mov/a", "a\0", ".unpacking.part/a"],
)
def test_a_file_that_cannot_have_its_name_is_reported_and_the_rest_restored(
    dropped, tmp_path, caplog, name
):
    dropped.backup(tmp_path / "backup")
    with closing(sqlite3.connect(tmp_path / "backup")) as backup, backup:
        name = os.fsencode(name.format(tmp_path))
        backup.execute("INSERT INTO dropped_files VALUES (?, 0, x'00')", [name])
    assert restored(tmp_path / "backup", tmp_path / "new") == [paper.id for paper in dropped]
    assert "stays in the backup" in caplog.text
    assert files_of(tmp_path / "new") == files_of(dropped.folder)
    assert not (tmp_path / "outside").exists()


def test_a_restore_that_fills_the_disk_says_so_and_is_finished_later(dropped, tmp_path):
    def fill(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    dropped.backup(tmp_path / "backup")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("paperkin.store.dropped_files.os", Mock(wraps=os, fsync=fill))
        with pytest.raises(UnavailableError, match=r"film\.mov: No space left.*any command"):
            Library.restore(tmp_path / "backup", tmp_path / "new")
    assert not files_of(tmp_path / "new")
    Library.open(tmp_path / "new").close()
    assert files_of(tmp_path / "new") == files_of(dropped.folder)


KILLED = """
import os, signal, sqlite3, sys
from paperkin import Library
import paperkin.intake.restoring, paperkin.store.backups

def note():
    global left
    if not (left := left - 1):
        os.kill(os.getpid(), signal.SIGKILL)

def connect(*arguments, connect=sqlite3.connect, **options):
    connection = connect(*arguments, **options)
    verbs = ("CREATE", "COMMIT", "VACUUM", "DROP")
    connection.set_trace_callback(lambda sql: sql.startswith(verbs) and note())
    return connection

left, sqlite3.connect = int(sys.argv[1]), connect
sys.addaudithook(lambda event, _: event == "os.rename" and note())
Library.open("library").backup("vault/backup")
Library.restore("vault/backup", "new")
"""


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="kills as POSIX does")
def test_a_backup_or_restore_that_is_killed_at_any_step_is_whole_or_absent(dropped, tmp_path):
    backup, folder = tmp_path / "vault" / "backup", tmp_path / "new"
    for step in count(1):
        argv = [sys.executable, "-c", KILLED, str(step)]
        if not (status := subprocess.run(argv, cwd=tmp_path, check=False).returncode):
            break
        assert status == -signal.SIGKILL
        if not backup.exists():
            dropped.backup(backup)
        if not (folder / "library.sqlite").exists():
            restored(backup, folder)
        with Library.open(folder) as new:
            assert new.documents("notes")["en"].is_relative_to(folder)
        assert files_of(folder) == files_of(dropped.folder)
        assert schema(folder / "library.sqlite") == schema(dropped.folder / "library.sqlite")
        assert (folder / "library.sqlite").stat().st_size < 1_000_000
        assert not list(tmp_path.rglob("*.part*"))
        backup.unlink()
        shutil.rmtree(folder)
    assert step > 15
