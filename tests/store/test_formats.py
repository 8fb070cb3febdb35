"""Every later version must open the library of format 1 that is kept here. Never remake it.

It holds a row in each of that format's tables, and word vectors whose own files are gone.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sites import client_of
from support import counts

from paperkin import Filter, Library, Paper, Text
from paperkin.store.harvests import harvest_marks
from paperkin.store.migrations import FORMAT
from paperkin.store.topics import Topic, stored_topics

KEPT = Path(__file__).with_name("format-1")
HARVESTED = "oai:ojs.example.org:article/1"
SCRIPTED_RATERS_PAGE = "/rate/sXgny6e1RC6kg-jePo85i1W4"


@pytest.fixture
def folder(paperkin):
    return shutil.copytree(KEPT / "library", paperkin.library)


@pytest.fixture
def library(folder):
    with Library.open(folder, create=False) as library:
        yield library


def ids(found):
    return [each.id for each in found]


def test_the_kept_library_is_of_format_1_and_leaves_no_table_empty(folder):
    with closing(sqlite3.connect(folder / "library.sqlite")) as stored:
        assert stored.execute("PRAGMA user_version").fetchall() == [(1,)]
        tables = stored.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        assert [t for (t,) in tables if not stored.execute(f"SELECT * FROM {t}").fetchall()] == []


def test_it_becomes_what_a_new_library_is(library, tmp_path):
    """Fails if the format changes without a step of its own."""
    schema = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
    with Library.open(tmp_path / "new") as new:
        assert library._database.rows(schema) == new._database.rows(schema)


def test_its_papers_and_merges(library):
    assert ids(library) == ["bees", "honey", "comets", "editorial", "planets2019", HARVESTED]
    russian = ("Пчёлы в городских садах", "Пчёлы собирают мёд с цветов городских садов.")
    english = ("Bees in city gardens", "Bees gather honey from the flowers of city gardens.")
    assert library.get("bees") == Paper(
        "bees",
        (Text("ru", *russian, keywords=("опыление",)), Text("en", *english)),
        authors=("Образцова А. А.",),
        affiliations=("Institute of Examples",),
        venue="Sample Reports",
        year=2020,
        doi="10.1234/bees",
        url="https://example.org/bees",
    )
    merged, entry = library.get("comets-ru"), library.get("planets2019")
    assert (merged.id, merged.title_in("ru")) == ("comets", "Орбиты далёких комет")
    assert entry.citation == {"key": "planets2019", "type": "inproceedings", "pages": "1-9"}
    assert "telescope" in entry.texts[0].body


def test_its_sources_are_known_again(library):
    """The full text has moved, and joins its entry anew. One paper had been removed."""
    assert counts(library.add(KEPT / "sources")) == {"unchanged": 6, "merged": 1, "added": 1}
    assert ids(library)[6:] == ["removed"]


def test_its_settings_harvests_and_topics(library):
    database = library._database
    assert database.setting("deep") == "yes"
    assert list(library.terms) == [("мёд", "ru", "honey", "en", "imported")]
    assert library.status().glossary == 1
    assert list(harvest_marks(database).values()) == ["2024-01-02T10:00:00Z"]
    assert stored_topics(database) == [
        Topic(
            "Astronomy", "comet planet orbit", "https://example.org/astronomy", {"ru": "Астрономия"}
        )
    ]
    on_topic = library.search("bees and a planet", where=Filter(topic="Astronomy"))
    assert set(ids(on_topic)) == {"planets2019", "comets"}


def test_its_methods_rank_and_its_hidden_paper_stays_hidden(library):
    for method in ("bridge", "rotated"):
        found = ids(library.search("пчела и мёд", method=method))
        assert (set(found[:2]), "editorial" in found) == ({"bees", "honey"}, False)
    nearest = library.similar("bees", method="imported")[0]
    assert (nearest.id, nearest.score) == ("comets", pytest.approx(0.8, abs=0.01))


def test_its_study_keeps_its_ratings_and_its_link(library, paperkin):
    assert paperkin("study", "export", "pilot").stdout.splitlines()[1:] == [
        "bees,ru,honey,en,script,1,3,2026-12-25T14:14:11Z,bridge",
        f"bees,ru,{HARVESTED},en,script,1,0,2026-12-25T14:14:11Z,bridge",
        f"comets,en,{HARVESTED},en,script,1,,2026-12-25T14:14:11Z,bridge",
    ]
    assert "Orbits of distant comets" in client_of(library).get(f"{SCRIPTED_RATERS_PAGE}/pair").text


@pytest.mark.parametrize("arguments", [["status"], ["search", "bees"], ["add", "--refit"]])
def test_a_newer_format_is_refused_and_left_as_it_is(folder, paperkin, arguments):
    file = folder / "library.sqlite"
    with closing(sqlite3.connect(file)) as stored:
        stored.execute(f"PRAGMA user_version = {FORMAT + 1}")
    before = file.read_bytes()
    assert paperkin(*arguments, status=1).stderr == (
        f"Error: {file} has library format {FORMAT + 1}, "
        f"and this Paperkin reads up to {FORMAT}: upgrade Paperkin.\n"
    )
    assert file.read_bytes() == before


def test_a_backup_of_format_1_is_restored_with_what_the_kept_library_lacks(paperkin, tmp_path):
    """A chosen model, a harvested set, two more kinds of method, and an unscripted rater."""
    paperkin("restore", shutil.copy(KEPT.with_name("format-1-backup.sqlite"), tmp_path))
    (status,) = paperkin.jsonl("status")
    assert (status["papers"], status["deep"], status["index"]) == (2, "no", "current")
    assert status["model"] == "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    assert [harvest["set"] for harvest in status["harvests"]] == ["journal:ART"]
    methods = {method["name"]: method for method in paperkin.jsonl("method", "list")}
    assert (methods["words"]["kind"], methods["sentences"]["kind"]) == ("translation", "encoder")
    assert methods["words"]["options"].items() >= {"centre": True, "max_words": 2}.items()
    assert ",unscripted,0,2," in paperkin("study", "export", "second").stdout


def test_a_sync_follows_the_files_that_it_knew_and_prunes_nothing_else(folder, tmp_path):
    bib = Path(shutil.copy(KEPT / "sources" / "references.bib", tmp_path))
    with closing(sqlite3.connect(folder / "library.sqlite")) as stored, stored:
        stored.execute("UPDATE parts SET source = ? WHERE kind = 'entry'", [ascii(str(bib))])
    with Library.open(folder, create=False) as library:
        before = ids(library)
        path, document, address = (source.location for source in library.sources)
        assert (path, Path(document).name) == (str(bib), "planets.md")
        assert [source.location for source in library.sources.of(HARVESTED)] == [address]
        library.sources.forget(address)
        bib.write_text(bib.read_text().replace("{2019}", "{2018}").replace("cool", "red dwarf"))
        report = library.sync(prune=True)
        assert (counts(report), report.left, ids(library)) == ({"updated": 1}, [], before)
        paper = library.get("planets2019")
        assert (paper.year, bool(paper.texts[0].body)) == (2018, True)
