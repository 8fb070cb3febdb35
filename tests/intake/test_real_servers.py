"""Harvests from a server that behaves as OJS and DSpace do."""

from itertools import permutations

import pytest
from oai_server import dc, record_xml
from ojs_server import Journal, Row
from reading import papers_in
from support import counts

from paperkin import PaperkinError

OLD, NEW = "2023-05-01T10:00:00Z", "2023-12-30T10:00:00Z"


@pytest.fixture
def journal():
    with Journal() as server:
        server.rows = [Row(number, NEW, f"Paper number {number}") for number in range(1, 6)]
        yield server


def article(number):
    return f"oai:ojs.example.org:article/{number}"


def test_a_change_on_the_servers_earlier_local_day_is_found(library, journal):
    journal.now, journal.utc_offset = "2024-03-01T02:00:00Z", -8
    library.add(journal.url)
    journal.rows.append(Row(6, "2024-03-01T03:00:00Z", "Published that evening"))
    assert counts(library.add(journal.url)) == {"added": 1}


def test_a_change_that_is_indexed_a_week_late_is_found(library, journal):
    journal.now = "2024-03-08T02:00:00Z"
    library.add(journal.url)
    journal.rows.append(Row(6, "2024-03-01T03:00:00Z", "Deposited last week"))
    assert counts(library.add(journal.url)) == {"added": 1}


def test_the_overlap_does_not_bring_a_removed_paper_back(library, journal):
    library.add(journal.url)
    library.remove(article(1))
    assert counts(library.add(journal.url)) == {"unchanged": 5}
    assert len(library) == 4
    journal.rows[0] = Row(1, journal.now, "Paper number 1")
    assert counts(library.add(journal.url)) == {"added": 1, "unchanged": 4}


@pytest.mark.parametrize(("deleted", "papers"), [(OLD, 1), (NEW, 1), ("2023-12-31", 0)])
@pytest.mark.parametrize("order", list(permutations((0, 1))))
def test_only_a_newer_deletion_wins(library, journal, deleted, papers, order):
    rows = [Row(1, NEW, "Published again"), Row(1, deleted)]
    journal.rows, journal.page_size = [rows[at] for at in order], 1
    for _ in range(2):
        library.add(journal.url)
        assert len(library) == papers


def test_a_tombstone_in_the_articles_former_section_loses(library, journal):
    journal.rows.append(Row(1, OLD, section="journal:REV"))
    assert counts(library.add(journal.url, sets=["journal:ART", "journal:REV"])) == {"added": 5}


def test_an_older_deletion_loses_in_a_saved_page(library, journal, tmp_path):
    journal.rows = [Row(1, NEW, "Published again"), Row(1, OLD)]
    page = tmp_path / "page.xml"
    page.write_text(journal.answer({"verb": "ListRecords", "metadataPrefix": "oai_dc"})[2])
    assert counts(library.add(page)) == {"added": 1}


def test_each_format_has_its_own_mark_and_the_fuller_record_stays(library, journal):
    journal.rows[0] = Row(1, OLD, "Paper number 1")
    library.add(journal.url)
    assert counts(library.add(f"{journal.url}?metadataPrefix=jats")) == {"updated": 5}
    assert counts(library.sync()) == {"unchanged": 8}
    assert counts(library.add(journal.url)) == {"unchanged": 4}
    assert [paper.texts[0].body for paper in library] == ["The whole text of the paper."] * 5
    assert library.get(article(1)).url.endswith("/journal/article/view/1")


def test_dublin_core_leaves_the_full_texts_that_format_1_harvested(library, journal):
    library.add(f"{journal.url}?metadataPrefix=jats")
    with library._database.transaction() as connection:
        connection.execute("DELETE FROM harvested_versions")
    report = library.add(journal.url)
    assert [paper.texts[0].body for paper in library] == ["The whole text of the paper."] * 5
    assert ["metadataPrefix=jats" in warning for warning in report.warnings] == [True]


@pytest.mark.parametrize("closed", [1, 3])
def test_a_closed_article_costs_only_its_own_text(library, journal, closed):
    journal.rows[closed - 1] = Row(closed, NEW, "For subscribers", is_closed=True)
    report = library.add(f"{journal.url}?metadataPrefix=jats")
    assert counts(report) == {"added": 5}
    assert [paper.id for paper in library if not paper.texts[0].body] == [article(closed)]
    assert report.warnings[0].endswith(f"(oai_dc): {article(closed)}")
    assert len(library.status().harvests) == 1


def test_a_format_that_is_not_offered_names_those_that_are(library, journal):
    with pytest.raises(PaperkinError, match="no metadataPrefix 'nlm', only oai_dc, jats"):
        library.add(f"{journal.url}?metadataPrefix=nlm")


@pytest.mark.parametrize(("first", "second"), list(permutations(("/oai", "/ru/oai", "/en/oai"), 2)))
def test_a_locale_in_the_address_is_the_same_repository(library, journal, first, second):
    library.add(journal.url.replace("/oai", first))
    journal.locale = "ru"
    journal.rows = [Row(1, journal.now, "A wholly new name"), Row(2, journal.now)]
    report = library.add(journal.url.replace("/oai", second))
    assert counts(report) == {"updated": 1, "withdrawn": 1}
    assert "from" in journal.requests[-1]
    assert len(library.status().harvests) == 1


def test_journals_that_are_named_like_locales_stay_apart(library, journal):
    library.add(journal.url.replace("/oai", "/ru/oai"))
    journal.rows = [Row(1, OLD, "Another journal's paper")]
    assert counts(library.add(journal.url.replace("/oai", "/en/oai"))) == {"added": 1}


def test_a_page_saved_under_a_locale_updates_the_harvest(library, journal, tmp_path):
    library.add(journal.url)
    journal.rows = [Row(1, journal.now, "A wholly new name")]
    saved = journal.answer({"verb": "ListRecords", "metadataPrefix": "oai_dc"})[2]
    (tmp_path / "page.xml").write_text(saved.replace("/journal/oai", "/journal/ru/oai"))
    assert counts(library.add(tmp_path / "page.xml")) == {"updated": 1}


def paper_with(tmp_path, *elements):
    record = record_xml(1, NEW, "journal:ART", "".join((dc("title", "Soil water"), *elements)))
    return papers_in(tmp_path / "record.xml", record)[0]


@pytest.mark.parametrize(
    ("source", "year"),
    [
        ("Soils; Vol. 5 No. 2 (1998); 1-10", 1998),
        ("Почвы; № 4 (1745) (2003): Итоги переписи (1897); 1901-1910", 2003),
        ("Soils; Vol 5, No 1 (Spring 1998)", 1998),
        ("Soils; Vol. 7 (1999/2000)", 1999),
        ("Soils; 2004: Proceedings; 5-9", 2004),
        ("Soils; Vol. 9 (2022)", 2022),
        ("Soils; No. 4 (2045)", 2021),
        ("Soils (1900); Vol. 3; 1998-2005", 2021),
        ("Soils; Vol. 3: The drought (1972)", 2021),
    ],
)
def test_a_back_issue_has_its_own_year(tmp_path, source, year):
    assert paper_with(tmp_path, dc("date", "2021-03-04"), dc("source", source)).year == year


@pytest.mark.parametrize(
    ("subjects", "keywords"),
    [
        (["Tolstoy, Leo, graf, 1828-1910"], None),
        (["Pushkin, Alexander"], None),
        (["Beauvoir, Simone de", "ethics"], None),
        (["King, Martin Luther, Jr."], None),
        (["Aged, 80 and over", "Race, Ethnicity, and Law"], None),
        (["SOIL,WATER"], ["SOIL", "WATER"]),
        (["soil, water"], ["soil", "water"]),
        (["Doe, J. A., novel, steppe (dry, cold)"], ["Doe, J. A.", "novel", "steppe (dry, cold)"]),
        (["Doe, Jane; novel"], ["Doe, Jane", "novel"]),
        (["Geology", "soil, ice, snow, rain"], ["Geology", "soil", "ice", "snow", "rain"]),
    ],
)
def test_a_subject_is_split_only_if_it_is_a_list(tmp_path, subjects, keywords):
    paper = paper_with(tmp_path, *(dc("subject", subject) for subject in subjects))
    assert list(paper.texts[0].keywords) == (keywords or subjects)
