import json
import os

import pytest
from support import Command, write_jsonl

RECORDS = [
    {"id": "a", "title": "Parsing [bold] of the treebanks", "authors": ["Doe, J."], "year": 2020},
    {"id": "б", "texts": {"ru": {"title": "Распознавание речи"}, "en": {"title": "On speech"}}},
    {"id": "c", "title": "Parsing [bold] of the treebank", "authors": ["J. Doe"], "year": 2021},
]


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    """For commands that change nothing."""
    folder = tmp_path_factory.mktemp("collection")
    command = Command(folder / "library")
    done = command("add", write_jsonl(folder / "статьи.jsonl", [*RECORDS, {"id": "empty"}]))
    assert done.stdout == "Read 4: 3 added, 0 updated, 0 merged, 0 unchanged, 1 skipped.\n"
    assert "статьи.jsonl, line 4: no title" in done.stderr
    return command


def test_list_and_show(filled):
    assert filled("list").stdout.splitlines()[:2] == [
        "a  en     2020  Parsing [bold] of the treebanks",
        "б  ru+en        Распознавание речи",
    ]
    assert "title (en)  On speech" in filled("show", "б").stdout


def test_list_as_jsonl_has_the_main_language_on_top(filled):
    first, second, _ = filled.jsonl("list")
    assert (first["authors"], first["year"]) == (["Doe, J."], 2020)
    assert (second["lang"], second["title"]) == ("ru", "Распознавание речи")
    assert second["texts"]["en"]["title"] == "On speech"


@pytest.mark.parametrize("arguments", [["list"], ["show", "a"], ["status"], ["export", "bibtex"]])
def test_looking_needs_no_model(filled, tmp_path, arguments):
    bare = {"PAPERKIN_CACHE": str(tmp_path / "cache"), "PYTHONPROFILEIMPORTTIME": "1"}
    imported = filled(*arguments, env=os.environ | bare).stderr
    assert not (tmp_path / "cache").exists()
    assert "paperkin.library" in imported
    assert not any(heavy in imported for heavy in ("paperkin.encoder", "onnxruntime", "scipy"))


def test_status(filled):
    (status,) = filled.jsonl("status")
    assert (status["papers"], status["index"]) == (3, "current")
    assert status["languages"] == {"en": 3, "ru": 1}


def test_export_to_stdout_and_to_a_file(filled, tmp_path):
    assert filled("export", "bibtex", "c").stdout.startswith("@misc{c,")
    filled("export", "jsonl", "--output", tmp_path / "all.jsonl")
    lines = (tmp_path / "all.jsonl").read_text("utf-8").splitlines()
    assert [json.loads(line)["id"] for line in lines] == ["a", "б", "c"]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["show", "absent"], 1, "No paper has the id 'absent'"),
        (["add", "absent.bib"], 1, "absent.bib: no such file"),
        (["add"], 2, "Name a file"),
        (["add", ".", "--column", "title"], 2, "FIELD=HEADER"),
        (["add", "http://"], 2, "not a valid address"),
        (["merge", "a"], 2, "two different papers"),
    ],
)
def test_a_mistake_gets_one_line(filled, arguments, status, cause):
    (line,) = filled(*arguments, status=status).stderr.splitlines()
    assert cause in line


def test_a_glossary_is_kept_and_shown(filled, paperkin, tmp_path):
    filled("backup", paperkin.library / "library.sqlite")
    glossary = tmp_path / "glossary.csv"
    glossary.write_text("ru,en\nвечная мерзлота,permafrost\n", encoding="utf-8")
    assert "up to date" in paperkin("add", "--glossary", glossary).stderr
    (status,) = paperkin.jsonl("status")
    assert (status["glossary"], status["index"]) == (1, "current")


def test_only_add_starts_a_library(paperkin):
    assert "not a Paperkin library" in paperkin("list", status=1).stderr
    paperkin("add", "absent.bib", status=1)
    assert not paperkin.library.exists()


def test_a_failed_command_leaves_its_output_file_as_it_was(filled, tmp_path):
    file = tmp_path / "kept.bib"
    file.write_text("earlier")
    done = filled("similar", file, "--format", "bibtex", "-o", file, status=1)
    assert f"write --file {file}" in done.stderr
    assert file.read_text() == "earlier"


def test_restore_harms_no_library_and_takes_only_a_backup(filled, paperkin, tmp_path):
    backup = tmp_path / "backup.sqlite"
    filled("backup", backup)
    assert "holds a library" in filled("restore", backup, status=2).stderr
    assert "is not a backup" in paperkin("restore", __file__, status=1).stderr
    backup.write_bytes(backup.read_bytes()[:5000])
    assert "Cannot restore" in paperkin("restore", backup, status=1).stderr
    assert not list(paperkin.library.glob("*"))


def test_tidying_a_copied_backup(filled, paperkin):
    filled("backup", paperkin.library / "library.sqlite")
    assert paperkin.jsonl("status")[0]["index"] == "behind"
    (pair,) = paperkin.jsonl("duplicates")
    paperkin("merge", pair["first"], pair["second"])
    paperkin("hide", "c")
    assert [paper["id"] for paper in paperkin.jsonl("list", "--hidden")] == ["a"]
    assert "only shown papers" in paperkin("list", "--hidden", "--tag", "read", status=2).stderr
    paperkin("remove", "б")
    assert paperkin("list").stdout == "a  en     2020  (hidden) Parsing [bold] of the treebanks\n"


def test_offline_with_no_model_the_papers_are_kept(paperkin, tmp_path):
    offline = os.environ | {"HF_HUB_OFFLINE": "1"}
    path = write_jsonl(tmp_path / "p.jsonl", RECORDS)
    done = paperkin("add", path, "--model", "example/absent-model", status=1, env=offline)
    assert "3 added" in done.stdout
    assert "The papers are kept" in done.stderr
