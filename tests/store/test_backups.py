import os
import shutil

import pytest
from support import HARMS, put_papers

from paperkin import Library, Paper, Text, UnreadableError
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
