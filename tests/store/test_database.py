import sqlite3
import threading
from contextlib import closing

import pytest

from paperkin import PaperkinError
from paperkin.store import migrations
from paperkin.store.database import FILE_NAME, Database


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path, create=True)) as database:
        yield database


def next_format(monkeypatch, *statements):
    monkeypatch.setattr(migrations, "FORMAT", migrations.FORMAT + 1)
    monkeypatch.setattr(migrations, "_statements", lambda version: statements)


def test_an_older_library_is_migrated_and_keeps_its_data(database, monkeypatch):
    database.set("model", "kept")
    next_format(monkeypatch, "CREATE TABLE later (x)")
    with closing(Database(database.folder, create=False)) as reopened:
        assert reopened.rows("SELECT * FROM later") == []
        assert reopened.rows("PRAGMA user_version") == [(migrations.FORMAT,)]
        assert reopened.setting("model") == "kept"


def test_a_migration_that_fails_leaves_the_old_format_whole(database, monkeypatch):
    next_format(monkeypatch, "CREATE TABLE later (x)", "DROP TABLE absent")
    with pytest.raises(PaperkinError):
        Database(database.folder, create=False)
    assert database.rows("PRAGMA user_version") == [(migrations.FORMAT - 1,)]
    assert database.rows("SELECT * FROM sqlite_master WHERE name = 'later'") == []


def test_another_programs_database_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as other:
        other.execute("CREATE TABLE books (title)")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(PaperkinError, match="another program"):
        Database(tmp_path, create=True)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_damaged_file_is_named(tmp_path):
    (tmp_path / FILE_NAME).write_text("no database " * 99)
    with pytest.raises(PaperkinError, match="damaged"):
        Database(tmp_path, create=True)


def test_a_folder_of_other_files_is_not_taken_over(tmp_path):
    (tmp_path / "thesis.tex").touch()
    with pytest.raises(PaperkinError, match="holds other files"):
        Database(tmp_path, create=True)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.tex"]


def test_a_transaction_is_all_or_nothing_even_when_nested(database):
    revision = database.revision()
    with pytest.raises(KeyError), database.transaction():
        database.set("model", "lost")
        raise KeyError
    assert (database.setting("model"), database.revision()) == ("", revision)


def test_a_snapshot_does_not_see_later_writes(database):
    with database.snapshot():
        assert database.setting("model") == ""
        writer = threading.Thread(target=database.set, args=("model", "new"))
        writer.start()
        writer.join()
        assert database.setting("model") == ""
    assert database.setting("model") == "new"
