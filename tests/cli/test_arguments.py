"""Names and words that a shell or a terminal passes on, although nobody meant them so."""

import os

import pytest
from support import Command, write_jsonl

from paperkin.paths import user_path

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows has no such names")


def test_a_tilde_is_expanded_only_where_it_names_a_home(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert user_path("~/a.bib") == tmp_path / "a.bib"
    assert str(user_path("~$draft.docx")) == "~$draft.docx"


def test_the_lock_file_of_word_among_the_sources_is_skipped(paperkin, tmp_path):
    write_jsonl(tmp_path / "a.jsonl", [{"id": "a", "title": "Bees"}])
    (tmp_path / "~$draft.docx").write_bytes(b"\x06Author")
    done = paperkin("add", "a.jsonl", "~$draft.docx", cwd=tmp_path)
    assert "1 added" in done.stdout
    assert "Skipped ~$draft.docx" in done.stderr


def test_a_file_s_name_does_not_steer_the_terminal_from_an_error(paperkin, tmp_path):
    (path := tmp_path / "red\x1b[31m\n.bin").write_text("x")
    assert paperkin("add", path, status=1).stderr.removesuffix("\n").isprintable()


@pytest.mark.parametrize("arguments", [("search", "bees", "--venue"), ("study", "remove")])
def test_half_a_letter_in_an_argument_is_refused(sample_library, arguments):
    """A terminal may leave the first byte of a Cyrillic letter that was erased."""
    done = Command(sample_library._database.folder)(*arguments, "\udcd0", status=2)
    assert "not valid UTF-8" in done.stderr
