import json

import pytest

from paperkin import Paper, Text
from paperkin.papers import Skipped
from paperkin.readers.jsonl import read_jsonl
from paperkin.readers.records import Notice, ReadOptions


@pytest.fixture
def read(tmp_path):
    def read(line, encoding="utf-8"):
        text = line if isinstance(line, str) else json.dumps({"title": "T"} | line)
        (tmp_path / "p.jsonl").write_text(text, encoding=encoding)
        return list(read_jsonl(tmp_path / "p.jsonl", ReadOptions()))

    return read


@pytest.mark.parametrize(
    ("given", "field", "value"),
    [
        ({"id": 7}, "id", "7"),
        ({"id": " a b "}, "id", " a b "),
        ({"year": "2019-03-01"}, "year", 2019),
        ({"year": 2019.0}, "year", 2019),
        ({"year": float("nan")}, "year", None),
        ({"authors": "Doe, J.; Roe, R."}, "authors", ("Doe, J.", "Roe, R.")),
        ({"authors": ["Li, Y.", None, "", "Li, Y."]}, "authors", ("Li, Y.", "Li, Y.")),
        ({"doi": "https://doi.org/10.1000/x"}, "doi", "10.1000/x"),
        ({"Venue": "A&amp;B"}, "venue", "A&B"),
        ({"title": "<i>x</i><y&amp;nbsp;z \ud800"}, "title", "x<y z"),
        ({"citation": {"volume": 3, "pages": None}}, "citation", {"volume": "3"}),
    ],
)
def test_values_as_scripts_write_them(read, given, field, value):
    (record,) = read(given)
    assert getattr(record.paper, field) == value


def test_null_and_empty_mean_absent(read):
    (record,) = read(dict.fromkeys(["id", "lang", "authors", "year", "texts"]) | {"doi": []})
    assert (record.paper, record.has_user_id) == (Paper("", (Text(title="T"),)), False)


def test_the_main_language_comes_first_and_its_top_level_fields_win(read):
    texts = {"ru": {"title": "Т"}, "en": {"title": "Old", "abstract": "A"}}
    (record,) = read({"lang": "en", "texts": texts})
    assert record.paper.texts == (Text("en", "T", "A"), Text("ru", "Т"))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ({"title": None}, "no title"),
        ({"title": {"en": "T"}}, "'title' must be a string"),
        ({"authors": [{"name": "Doe"}]}, "'authors' must be a list of strings"),
        ({"texts": {"en": "T"}}, "'en' must be an object"),
        ({"id": "a\nb"}, "control character"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=range(6),
)
def test_a_bad_record_is_skipped_with_its_reason(read, line, reason):
    (skipped,) = read(line)
    assert isinstance(skipped, Skipped)
    assert reason in skipped.reason


@pytest.mark.parametrize("given", [{"year": "soon"}, {"doi": "none"}, {"texts": {"en": {"x": 1}}}])
def test_a_value_that_is_left_out_gets_a_notice(read, given):
    assert isinstance(read(given)[0], Notice)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_encodings_that_windows_saves_in(read, encoding):
    (record,) = read('{"title": "Разметка семантических ролей"}\r\n\r\n', encoding)
    assert record.paper.title == "Разметка семантических ролей"
