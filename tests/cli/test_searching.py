"""What `search` adds to the other query commands."""

import csv
import io
import json
import sys

import pytest
import rispy
from support import write_jsonl

from paperkin import Filter
from paperkin.cli import main


@pytest.fixture
def search(archive, monkeypatch, capsys):
    def call(*arguments, status=0):
        given = ["--library", archive.folder, "search", *arguments]
        monkeypatch.setattr(sys, "argv", ["paperkin", *map(str, given)])
        with pytest.raises(SystemExit) as ended:
            main()
        printed = capsys.readouterr()
        assert ended.value.code == status, printed.err
        return printed

    return call


def rows(printed):
    return list(map(json.loads, printed.out.splitlines()))


@pytest.mark.parametrize(
    "words", [("bees", "-farmland"), ("-farmland", "bees"), ("-farmland bees",), ("bees", "-hive")]
)
def test_an_exclusion_needs_no_quotes(search, archive, words):
    [row] = rows(search("--min-score", "-1", *words, "--format", "jsonl"))
    assert row["id"] == " ".join(words)
    assert [hit["id"] for hit in row["hits"]] == [hit.id for hit in archive.search(row["id"])] != []


def test_a_word_taken_for_an_output_file_is_pointed_out(search, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "NOT orchards" in search("bees", "-orchards").err
    assert search("bees", "-oout.txt").err == ""
    assert {path.name for path in tmp_path.iterdir()} == {"rchards", "out.txt"}


def test_notes_go_beside_the_results(search):
    printed = search("permafrsot")
    assert "“permafrost” instead of “permafrsot”" in printed.err
    assert printed.out == search("permafrost").out
    assert "instead" not in search("permafrsot", "--no-correct").err
    [row] = rows(search("asdfghjk", "--format", "jsonl"))
    assert (row["hits"], [note["typed"] for note in row["notes"]]) == ([], ["asdfghjk"])


def test_an_author_needs_no_words(search):
    [row] = rows(search("--author", "Yolkin", "--format", "jsonl"))
    assert [hit["id"] for hit in row["hits"]] == ["permafrost-both"]


def test_a_language_needs_no_words_as_in_python(search, archive):
    [row] = rows(search("--lang", "RU", "--format", "jsonl"))
    assert [hit["id"] for hit in row["hits"]] == [hit.id for hit in archive.search("", lang="ru")]
    assert len(row["hits"]) == 10
    assert "Without words" in search("--lang", "other", status=2).err
    assert "Give either" in search("--lang", "Any", status=2).err


def test_ris_and_csv_hold_the_abstracts(search, archive):
    first = archive.get(archive.search("sonnet")[0].id)
    record = rispy.loads(search("sonnet", "--format", "ris").out)[0]
    assert (record["title"], record["abstract"]) == (first.title, first.texts[0].abstract)
    row = next(csv.DictReader(io.StringIO(search("sonnet", "--format", "csv").out)))
    assert row["abstract"] == first.texts[0].abstract


def test_facets_count_what_the_filters_list(search, archive):
    counted = rows(search("sleep", "--facets", "--format", "jsonl"))
    assert counted[0]["papers"] == len(archive.search("sleep", top=99))
    year = next(row for row in counted if row["facet"] == "year")
    where = Filter(year_from=int(year["value"]), year_to=int(year["value"]))
    assert year["papers"] == len(archive.search("sleep", where=where)) > 0


def test_a_line_with_a_wrong_operator_spoils_no_other(search, tmp_path):
    texts = {"a": "bees year:soon", "b": "-bees " * 300, "c": "bees"}
    path = write_jsonl(tmp_path / "q.jsonl", [{"id": k, "text": t} for k, t in texts.items()])
    printed = search("--queries", path, "--format", "jsonl")
    assert [row["id"] for row in rows(printed)] == ["c"]
    assert printed.err.count("Skipped") == 2
    assert "at most 32" in search(texts["b"], status=2).err
