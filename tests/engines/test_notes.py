"""The owner's searches find notes, and nothing public tells of them."""

from contextlib import closing

import pytest
from sites import client_of
from zotero_folder import Zotero

from paperkin import Filter, Library
from paperkin.demo import SAMPLE

NOTES = {
    "bees": ["<p>Ask Quillfeather.</p><p>It contradicts the <b>zebras</b> of permafrst.</p>"],
    "comets": ["<p>Сравнить с жирафами из третьей главы</p>", "<p>Zebras again, and again</p>"],
    "verse": ["<p>Nothing to do with permafrost or memory</p>", "<p>Арктика</p>"],
    "hidden": ["<p>Quillfeather</p>"],
}
TITLES = {"bees": "Bees of gardens", "comets": "Distant comets", "verse": "Rhyme", "hidden": "Wax"}
QUERIES = ["Quillfeather", "Quilfeather", '"contradicts the zebras"', "bees -zebras", "permafrst"]


def build(folder, notes):
    with closing(Zotero(folder / "Zotero")) as zotero:
        for key, title in TITLES.items():
            item = zotero.item(title=title, citationKey=key, date="2020")
            zotero.tag(item, key)
            for note in notes.get(key, ()):
                zotero.note(item, note)
        library = Library.open(folder / "library")
        library.add(SAMPLE, zotero.folder)
    library.hide("hidden")
    return library


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    with build(tmp_path_factory.mktemp("noted"), NOTES) as library:
        yield library


@pytest.fixture(scope="module")
def noteless(tmp_path_factory):
    with build(tmp_path_factory.mktemp("noteless"), {}) as library:
        yield library


def ids(hits):
    return [hit.id for hit in hits]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("Quillfeather", "bees"),
        ("жираф", "comets"),
        ("zebra gardens", "bees"),
        ("zebra comets", "comets"),
        ('"contradicts the zebras"', "bees"),
        ("zebras -Quillfeather", "comets"),
    ],
)
def test_the_owner_finds_a_paper_by_its_notes(library, query, first):
    hits = library.search(query)
    assert (hits[0].id, list(hits.notes)) == (first, [])
    assert "hidden" not in ids(hits)


def test_a_name_finds_its_translation_in_a_note(library, noteless):
    assert "verse" in ids(library.search("Arctic", top=20))
    assert "verse" not in ids(noteless.search("Arctic", top=20))


def test_a_word_of_a_note_is_not_corrected(library, noteless):
    assert noteless.search("permafrst").notes
    hits = library.search("permafrst")
    assert "bees" in ids(hits) and not hits.notes


def test_a_hit_quotes_the_note(library):
    passage = library.search("zebra", where=Filter(tag="bees"))[0].passage
    assert (passage.field, passage.text) == ("note", "It contradicts the zebras of permafrst.")
    assert [passage.text[start:end] for start, end in passage.marks] == ["zebras"]


def test_a_note_is_found_from_another_language(library):
    assert "verse" in ids(library.search("память", where=Filter(tag="verse"), min_score=0.2))


def test_pages_counts_and_scores_are_of_one_order(library, noteless):
    hits = library.search("permafrost", top=100)
    pages = [
        hit for at in range(len(hits)) for hit in library.search("permafrost", offset=at, top=1)
    ]
    assert pages == list(hits) and library.facets("permafrost").total == len(hits)
    assert "verse" in ids(hits)
    assert [h for h in hits if h.id != "verse"] == list(noteless.search("permafrost", top=100))


def test_the_public_sees_what_it_would_without_notes(library, noteless, serve):
    ours, theirs = client_of(serve(library, "noted").finder), client_of(noteless)
    asked = [(path, {"q": q}) for q in QUERIES for path in ("/", "/api/v1/search")]
    asked += [("/api/v1/suggest", {"q": "Quill"}), ("/api/v1/papers/bees", {})]
    asked += [(path, {"id": "bees"}) for path in ("/paper", "/papers.bib")]
    for path, parameters in asked:
        answer = ours.get(path, params=parameters)
        assert answer.status_code == 200
        assert answer.text == theirs.get(path, params=parameters).text


def test_no_index_or_export_has_a_note(library, tmp_path):
    for name in ("a.jsonl", "a.bib", "a.ris", "a.csv"):
        library.export(tmp_path / name)
    indexes = [path for path in library.folder.glob("*/**/*") if path.is_file()]
    assert indexes
    for path in (*tmp_path.iterdir(), *indexes):
        assert b"quillfeather" not in path.read_bytes().lower()
