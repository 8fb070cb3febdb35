import pytest
from oai_server import Repository, dc
from support import counts, write_bibtex

from paperkin import NotFoundError, Paper, Text, UsageError

BEES = {"title": "Wild bees of city gardens", "author": "Doe, Jane", "year": 2020, "pages": "1-9"}
COMETS = {"title": "Орбиты далёких комет", "journal": "Вестник", "year": 2021}


@pytest.fixture
def bib(library, tmp_path):
    library.add(path := write_bibtex(tmp_path / "r.bib", bees=BEES, comets=COMETS))
    return path


def test_an_edit_is_searched_outlasts_imports_and_is_undone(library, bib):
    library.edit("bees", title="Urban pollinators", year="2019")
    assert [hit.id for hit in library.search("pollinators")] == ["bees"]
    assert counts(library.add(bib)) == {"unchanged": 2}
    write_bibtex(bib, bees=BEES | {"year": 2022, "journal": "Nature"}, comets=COMETS)
    library.sync()
    paper = library.get("bees")
    assert (paper.title, paper.year, paper.venue) == ("Urban pollinators", 2019, "Nature")
    assert library.edit("bees", year="", undo=True).year == 2022
    assert library.edits("bees") == {"title:en": "Urban pollinators"}
    assert library.edit("bees", undo=True).title == BEES["title"]
    assert library.search("pollinators") == []


@pytest.mark.parametrize(
    ("field", "typed", "value"),
    [
        ("authors", "Roe, R.; Иванов И. И.", ("Roe, R.", "Иванов И. И.")),
        ("authors", ["Roe, R."], ("Roe, R.",)),
        ("authors", "", ()),
        ("affiliations", "MSU, Moscow; HSE", ("MSU, Moscow", "HSE")),
        ("year", "12.03.2019", 2019),
        ("year", None, None),
        (" DOI", "https://doi.org/10.1000/X", "10.1000/X"),
        ("url", "https://example.org/?a=1&copy=2", "https://example.org/?a=1&copy=2"),
        ("venue", " Nature\n", "Nature"),
    ],
)
def test_a_value_is_read_as_a_file_would_give_it(library, bib, field, typed, value):
    library.edit("bees", {field: typed})
    assert getattr(library.get("bees"), field.strip().lower()) == value
    assert library.edit("bees", key="k", pages="") == library.get("bees")
    assert library.get("bees").citation == {"key": "k", "type": "article"}


def test_languages(library, bib):
    paper = library.edit("comets", {"title_en": "Orbits of comets", "keywords:EN": "ice; dust"})
    assert paper.texts[1] == Text("en", "Orbits of comets", keywords=("ice", "dust"))
    assert [text.lang for text in library.edit("comets", lang="en").texts] == ["en", "ru"]
    library.edit("comets", undo=True)
    library.edit("comets", lang="uk")
    assert library.edit("comets", title="Орбіти комет").texts == (Text("uk", "Орбіти комет"),)
    assert library.edit("comets", lang="", undo=True).texts == (Text("ru", "Орбіти комет"),)


@pytest.mark.parametrize(
    ("fields", "undo", "cause"),
    [
        ({}, False, "Name a field"),
        ({"venue": "Nature", "year": "soon"}, False, "not a year"),
        ({"doi": "none"}, False, "not a DOI"),
        ({"url": "javascript:alert(1)"}, False, "not a web address"),
        ({"lang": ""}, False, "not a language"),
        ({"id": "x"}, False, "No field 'id'"),
        ({"year:en": "2020"}, False, "No field"),
        ({"title:klingonese": "x"}, False, "No field"),
        ({"title": ""}, False, "needs a title"),
        ({"title": ["x"]}, False, "takes text"),
        ({}, True, "no edits"),
        ({"year": ""}, True, "no edit of year"),
    ],
)
def test_a_bad_edit_names_its_cause_and_changes_nothing(library, bib, fields, undo, cause):
    revision = library._database.revision()
    with pytest.raises(UsageError, match=cause):
        library.edit("bees", fields, undo=undo)
    with pytest.raises(NotFoundError):
        library.edit("absent", fields)
    assert (library._database.revision(), library.edits("bees")) == (revision, {})


def test_a_record_that_agrees_with_the_edit_joins_the_paper(library, bib, tmp_path):
    library.edit("bees", title="Urban pollinators of the north")
    other = write_bibtex(tmp_path / "o.bib", x=BEES | {"title": "Urban pollinators of the north"})
    assert counts(library.add(other)) == {"merged": 1}


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_an_export_neither_fixes_an_edit_nor_overrules_one(library, bib, tmp_path, name):
    library.edit("bees", year=2019)
    library.export(tmp_path / name)
    library.add(tmp_path / name)
    assert library.edit("bees", undo=True).year == 2020
    library.edit("bees", year=2018)
    library.add(tmp_path / name)
    assert library.get("bees").year == 2018


def test_a_merge_keeps_the_edits_that_the_first_paper_does_not_contradict(library, bib):
    library.edit("bees", doi="10.1000/bees")
    library.edit("comets", title="Пчёлы городских садов", year=1999, venue="Пчеловодство")
    paper = library.merge("bees", "comets")
    assert (paper.doi, paper.year, paper.venue) == ("10.1000/bees", 2020, "Пчеловодство")
    assert paper.title_in("ru") == "Пчёлы городских садов"


def test_an_edit_outlasts_a_withdrawal(library):
    with Repository() as journal:
        journal.publish(1, dc("title", BEES["title"]))
        library.add(journal.url)
        (paper,) = library
        library.edit(paper.id, year=1999)
        for elements in ([], [dc("title", BEES["title"])]):
            journal.publish(1, *elements)
            library.sync()
            assert [paper.year for paper in library] == [1999] * len(elements)


def test_the_static_widget_knows_a_merged_paper_by_both_dois(library):
    library.add(Paper(n, (Text("en", f"On {n}"),), doi=f"10.1000/{n}") for n in ("bees", "ants"))
    keys = library.collection.keys_of(library.merge("bees", "ants"))
    assert keys == ["doi:10.1000/bees", "title:onbees", "doi:10.1000/ants"]
