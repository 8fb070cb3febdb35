import json

import pytest
from reading import items_in, papers_in, titles

from paperkin.errors import UnreadableError

ITEM = {
    "id": "http://zotero.org/users/1/items/A",
    "type": "paper-conference",
    "title": "Markup",
    "author": [
        {"family": "Poe", "given": "Ann", "non-dropping-particle": "van"},
        {"literal": "A Society"},
    ],
    "issued": {"date-parts": [[2020, 3]]},
    "container-title": ["Proceedings"],
    "DOI": "10.1234/a",
    "volume": 3,
}


@pytest.mark.parametrize(
    "content", [[ITEM], ITEM, {"items": [ITEM]}, {"message": {"items": [ITEM]}}]
)
def test_an_item_in_any_envelope(tmp_path, content):
    [paper] = papers_in(tmp_path / "a.json", json.dumps(content, indent=1))
    assert (paper.id, paper.title, paper.year, paper.venue) == ("", "Markup", 2020, "Proceedings")
    assert (paper.authors, paper.doi) == (("van Poe, Ann", "A Society"), "10.1234/a")
    assert paper.citation == {"type": "inproceedings", "volume": "3"}


def test_paperkins_own_objects_are_read_in_an_array_and_in_lines(tmp_path):
    own = json.dumps({"id": "a", "texts": {"ru": {"title": "Разметка"}, "en": {"title": "Markup"}}})
    [paper] = papers_in(tmp_path / "a.json", f"[{own}]")
    assert paper.title_in("en") == "Markup"
    assert titles(papers_in(tmp_path / "a.json", f"{own}\n{own}\n")) == ["Разметка"] * 2


def test_half_a_character_is_left_out_of_an_address_or_a_path(tmp_path):
    cut = {"URL": "https://example.org/a\ud83d", "DOI": "10.1234/a\ud83d", "file": "a\ud83d.pdf"}
    [record] = items_in(tmp_path / "a.json", json.dumps([ITEM | cut]))
    assert (record.paper.url, record.paper.doi) == ("https://example.org/a", "10.1234/a")
    assert record.files == ("a.pdf",)


def test_an_item_of_the_wrong_shape_is_skipped(tmp_path):
    _, skipped = items_in(tmp_path / "a.json", json.dumps([ITEM, 7]))
    assert skipped.place.endswith("item 2")


@pytest.mark.parametrize(("content", "cause"), [('[\n{"a": }]', "line 2"), ("[" * 10**5, "nested")])
def test_broken_json_is_refused_by_cause(tmp_path, content, cause):
    with pytest.raises(UnreadableError, match=cause):
        items_in(tmp_path / "a.json", content)


def test_a_doi_in_zoteros_note_and_a_year_beside_a_season(tmp_path):
    content = """[{"type": "chapter", "title": "A", "note": "Cites 10.1234/b\\nDOI: 10.1234/a",
        "issued": {"season": "2021", "date-parts": [["2018"]]}}]"""
    [paper] = papers_in(tmp_path / "a.json", content)
    assert (paper.doi, paper.year) == ("10.1234/a", 2018)
