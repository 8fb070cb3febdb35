"""Every later version must open the library of format 2 that is kept here. Never remake it.

It holds a row in each of that format's tables, and a search log. Its sources are no longer where
it knew them.
"""

import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest
from oai_server import Repository, dc
from support import counts

from paperkin import Filter, Labels, Library, Paper, Text
from paperkin.store.harvests import harvested_version

KEPT = Path(__file__).with_name("format-2")
REPOSITORY = "127.0.0.1:41875/index.php/journal/oai"
HARVESTED, WITHDRAWN = (f"oai:ojs.example.org:article/{number}" for number in (1, 2))
FROM_ZOTERO, FROM_SHEET, LEFT_SHEET = "example2001volcanoes", "honey-from-meadow", "glaciers-alps"
IDS = ["bees", "comets", "editorial", "planets", FROM_ZOTERO, FROM_SHEET, LEFT_SHEET, HARVESTED]
COLUMNS = {"title": "Heading", "abstract": "Summary"}
SECRET = "BDF5mpJEF5quzIqIPA5PnYuS"


def opened(folder):
    return Library.open(shutil.copytree(KEPT / "library", folder / "library"), create=False)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    """Read it, and never change it."""
    with opened(tmp_path_factory.mktemp("format-2")) as library:
        yield library


@pytest.fixture
def own_copy(tmp_path, lexical_default):
    with opened(tmp_path) as library:
        yield library


def ids(found):
    return [each.id for each in found]


def test_the_kept_library_is_of_format_2_and_leaves_no_table_empty(tmp_path):
    file = shutil.copy(KEPT / "library" / "library.sqlite", tmp_path)
    with closing(sqlite3.connect(file)) as stored:
        assert stored.execute("PRAGMA user_version").fetchall() == [(2,)]
        tables = stored.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        assert [t for (t,) in tables if not stored.execute(f"SELECT * FROM {t}").fetchall()] == []


def test_it_becomes_what_a_new_library_is(library, tmp_path):
    """Fails if the format changes without a step of its own."""
    schema = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
    with Library.open(tmp_path / "new") as new:
        assert library._database.rows(schema) == new._database.rows(schema)


def test_its_papers_merges_and_pages(library):
    assert (ids(library), list(library.hidden())) == (IDS, ["editorial"])
    russian = ("Пчёлы в городских садах", "Пчёлы собирают мёд с цветов городских садов.")
    english = ("Bees in town gardens", "Bees gather honey from the flowers of city gardens.")
    texts = (Text("ru", *russian, keywords=("опыление",)), Text("en", *english))
    assert library.get("bees") == Paper("bees", texts, authors=("Образцова А. А.",), year=2021)
    assert library.get("comets-ru").id == "comets"
    assert library.collection.locate("DOI:10.1234/comets-ru") == "comets"
    passage = library.search("telescope")[0].passage
    assert (Path(passage.file).name, passage.page) == ("planets.pdf", 2)


def test_its_edits_lie_over_what_the_source_said(own_copy):
    assert own_copy.edits("bees") == {"title:en": "Bees in town gardens", "year": 2021}
    paper = own_copy.edit("bees", undo=True)
    assert (paper.title_in("en"), paper.year) == ("Bees in city gardens", 2020)


def test_its_tags_collections_and_notes(library):
    assert library.labels(FROM_ZOTERO) == Labels(("to read",), ("Thesis/Methods",))
    assert library.notes(FROM_ZOTERO) == ("Compare with the lighthouses.",)
    assert ids(library.search("ash", where=Filter(collection="Thesis"))) == [FROM_ZOTERO]
    assert ids(library.search("lighthouse")) == [FROM_ZOTERO]


def test_its_sources_and_what_left_them(own_copy):
    assert [(source.location, source.columns, source.sets) for source in own_copy.sources] == [
        ("/tmp/format-2/sources/papers", {}, ()),
        ("/tmp/format-2/Zotero", {}, ()),
        ("/tmp/format-2/sources/sheet.csv", COLUMNS, ()),
        (f"http://{REPOSITORY}", {}, ("journal:ART",)),
    ]
    assert [source.columns for source in own_copy.sources.of(FROM_SHEET)] == [COLUMNS]
    own_copy.sources.forget(f"http://{REPOSITORY}")
    assert counts(own_copy.add(KEPT / "sources" / "sheet.csv", columns=COLUMNS)) == {"unchanged": 1}
    assert (ids(own_copy.sync().left), ids(own_copy)) == ([LEFT_SHEET], IDS)


def test_its_moved_files_are_known_again(own_copy):
    """One paper had been removed."""
    assert counts(own_copy.add(KEPT / "sources" / "papers")) == {"unchanged": 5, "added": 1}
    assert ids(own_copy) == [*IDS, "removed"]


def test_its_harvest_and_a_withdrawn_paper_that_comes_back(own_copy, tmp_path):
    (mark,) = own_copy.status().harvests
    assert (mark.set, mark.last) == ("journal:ART", "2024-01-02T10:00:00Z")
    version = harvested_version(own_copy._database, f"{REPOSITORY} {HARVESTED}")
    assert version == ("2024-01-01T10:00:00Z", "oai_dc")
    with Repository() as server:
        server.url = f"http://{REPOSITORY}"
        server.publish(2, dc("title", "Wasps in orchards", "en"))
        page = tmp_path / "page.xml"
        page.write_text(server.answer({"verb": "ListRecords"})[2])
    own_copy.add(page)
    assert (own_copy.get(WITHDRAWN).year, WITHDRAWN in own_copy.hidden()) == (1999, True)


def test_its_terms_topics_and_imported_vectors(library):
    assert list(library.terms) == [
        ("пепел", "ru", "ash", "en", "user"),
        ("орбита", "ru", "socket", "en", "blocked"),
        ("мёд", "ru", "honey", "en", "imported"),
        ("шмель", "ru", "bumblebee", "en", "imported"),
    ]
    assert library.status().glossary == 1
    assert library.search("пепел")[0].id == FROM_ZOTERO
    assert [topic.name_in("ru") for topic in library.topics] == ["Астрономия"]
    on_topic = library.search("bees and a planet", where=Filter(topic="Astronomy"))
    assert set(ids(on_topic)) == {"planets", "comets"}
    nearest = library.similar("bees", method="imported")[0]
    assert (nearest.id, nearest.score) == ("comets", pytest.approx(0.8, abs=0.01))


def test_its_studies_keep_their_own_and_their_reused_ratings(library):
    studies = library.studies
    for name in ("pilot", "again"):
        assert studies.export(name).splitlines()[1:] == [
            f"bees,ru,{FROM_SHEET},en,script,1,3,2026-12-26T09:53:04Z,bridge",
            f"bees,ru,{HARVESTED},en,script,1,0,2026-12-26T09:53:04Z,bridge",
            f"{FROM_ZOTERO},en,bees,ru,script,1,,2026-12-26T09:53:04Z,bridge",
        ]
    assert [len(studies.ratings(name, own=True)) for name in ("pilot", "again")] == [3, 0]
    assert studies.worksheet(SECRET).rater == "script"


def test_its_search_log(library, monkeypatch):
    monkeypatch.setattr("paperkin.store.search_log._today", lambda: date(2026, 12, 27))
    logged = library.searches.report().commonest
    assert [(query.text, query.outcome, query.unknown) for query in logged] == [
        ("zzyzx", "nothing", ("zzyzx",)),
        ("пчёлы", "found", ()),
    ]
