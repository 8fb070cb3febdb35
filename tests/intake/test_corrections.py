import csv
import json

import pytest
from support import counts, write_bibtex, write_jsonl

from paperkin import formats

ABSTRACT = "We count the wild bees that visit the flowers of forty gardens over three summers."
BEES = {"title": "Wild bees of city gardens", "author": "Doe, Jane", "year": "2020"}
COMETS = {"title": "Orbits of distant comets", "author": "Roe, Richard", "year": "2021"}
GLACIERS = {"title": "Glaciers of the Caucasus", "author": "Poe, Edgar", "year": "2020"}
NEW_TITLE = {"title": "Urban pollination revisited"}
CHANGES = {
    "year": {"year": "2019"},
    "a word": {"title": "Wild bees of town gardens"},
    "title": NEW_TITLE,
    "translated title": {"title": "Дикие пчёлы городских садов"},
    "title and year": NEW_TITLE | {"year": "2019"},
    "author": {"author": "Smith, Jane"},
    "author and year": {"author": "Smith, Jane", "year": "2019"},
}


def write_sheet(path, rows, delimiter=","):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)
    return path


def write_ris(path, rows):
    record = "TY  - JOUR\nTI  - {title}\nAU  - {author}\nPY  - {year}\nER  - \n"
    path.write_text("".join(record.format(**row) for row in rows), encoding="utf-8")
    return path


def with_ids(rows):
    return [{"id": number, **row} for number, row in enumerate(rows, 1)]


WRITERS = {
    "r.bib": lambda path, rows: write_bibtex(path, **dict(zip("abc", rows, strict=False))),
    "r.csv": write_sheet,
    "numbered.csv": lambda path, rows: write_sheet(path, with_ids(rows)),
    "r.ris": write_ris,
    "r.jsonl": lambda path, rows: write_jsonl(path, [r | {"authors": r["author"]} for r in rows]),
}


def facts(library):
    return [(paper.id, paper.title, paper.authors[0], str(paper.year)) for paper in library]


@pytest.mark.parametrize("name", WRITERS)
def test_a_record_corrected_in_its_file_keeps_its_paper(library, tmp_path, name):
    library.add(path := WRITERS[name](tmp_path / name, [COMETS, BEES, GLACIERS]))
    first, (paper_id, *_), last = facts(library)
    for case, change in CHANGES.items():
        for row, read in ((BEES | change, library.sync), (BEES, lambda: library.add(path))):
            WRITERS[name](path, [COMETS, row, GLACIERS])
            assert counts(read()) == {"updated": 1, "unchanged": 2}, case
            assert facts(library) == [first, (paper_id, *row.values()), last], case
    assert library.sync().left == []


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("case", ["year", "a word", "title"])
def test_so_does_the_only_record_of_a_file(library, tmp_path, name, case):
    library.add(WRITERS[name](tmp_path / name, [BEES]))
    path = WRITERS[name](tmp_path / name, [BEES | CHANGES[case]])
    assert counts(library.add(path)) == {"updated": 1}


@pytest.mark.parametrize("name", WRITERS)
def test_a_file_written_over_with_other_papers_loses_none(library, tmp_path, name):
    library.add(WRITERS[name](tmp_path / name, [BEES, COMETS]))
    by_the_same_author = COMETS | {"title": "Dust in the solar wind", "year": "2010"}
    rows = [GLACIERS] if name == "r.bib" else [GLACIERS, by_the_same_author]
    assert counts(library.add(WRITERS[name](tmp_path / name, rows))) == {"added": len(rows)}


@pytest.mark.parametrize("name", WRITERS)
def test_a_row_is_followed_while_others_come_and_go(library, tmp_path, name):
    library.add(path := WRITERS[name](tmp_path / name, [COMETS, BEES]))
    comets, bees = library
    WRITERS[name](path, [BEES | {"year": "2019"}, GLACIERS])
    assert library.sync(prune=True).pruned == [comets.id]
    assert (library.get(bees.id).title, library.get(bees.id).year) == (bees.title, 2019)


def test_a_retitled_row_is_known_by_its_abstract_wherever_it_stands(library, tmp_path):
    bees, comets = BEES | {"abstract": ABSTRACT}, COMETS | {"abstract": ""}
    library.add(write_sheet(tmp_path / "r.csv", [bees, comets]))
    assert library.add(write_sheet(tmp_path / "r.csv", [comets, bees | NEW_TITLE])).updated == 1


def test_an_authors_next_paper_in_the_place_of_the_last_is_another(library, tmp_path):
    library.add(write_bibtex(tmp_path / "r.bib", comets=COMETS, bees=BEES))
    path = write_bibtex(tmp_path / "r.bib", comets=COMETS, urban=BEES | NEW_TITLE)
    assert counts(library.add(path)) == {"unchanged": 1, "added": 1}


def test_a_key_with_another_title_and_abstract_has_gone_to_another_paper(library, tmp_path):
    library.add(write_bibtex(tmp_path / "r.bib", doe2020=BEES | {"abstract": ABSTRACT}))
    other = BEES | NEW_TITLE | {"abstract": "A review of what moths do for orchards at night."}
    assert library.add(write_bibtex(tmp_path / "r.bib", doe2020=other)).added == 1


def test_a_copied_entry_that_is_made_into_another_paper_parts_from_its_twin(library, tmp_path):
    library.add(write_bibtex(tmp_path / "r.bib", a=BEES, b=BEES))
    library.add(write_bibtex(tmp_path / "r.bib", a=BEES, b=BEES | NEW_TITLE))
    assert [paper.title for paper in library] == [BEES["title"], NEW_TITLE["title"]]


@pytest.mark.parametrize("name", ["r.bib", "numbered.csv"])
@pytest.mark.parametrize("other", [COMETS, BEES | NEW_TITLE])
def test_unrelated_files_that_share_a_key_hold_two_papers(library, tmp_path, name, other):
    for at, row in enumerate((BEES, other)):
        assert library.add(WRITERS[name](tmp_path / f"{at}{name}", [row])).added == 1


@pytest.mark.parametrize("change", [{}, CHANGES["year"], CHANGES["a word"]])
def test_a_changed_key_is_exported_and_both_keys_find_the_paper(library, tmp_path, change):
    library.add(write_bibtex(tmp_path / "r.bib", old=BEES))
    assert library.add(write_bibtex(tmp_path / "r.bib", new=BEES | change)).updated == 1
    assert "".join(formats.write_papers(library, "bibtex")).startswith("@article{new,")
    assert [library.get("old")] == [library.get("new")] == list(library)


@pytest.fixture(params=["r.bib", "r.csv", "ids.jsonl", "note.md"])
def original(request, library, tmp_path):
    """A library of one paper, from each kind of source."""
    path = tmp_path / request.param
    if path.suffix == ".md":
        path.write_text(f"# {BEES['title']}\n\n{ABSTRACT * 20}")
    elif path.suffix == ".jsonl":
        write_jsonl(path, [{"id": "p", "title": BEES["title"], "body": ABSTRACT}])
    else:
        WRITERS[path.name](path, [BEES])
    library.add(path)
    return path


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_an_export_is_corrected_and_added_again(library, original, tmp_path, name):
    (before,) = library
    library.export(path := tmp_path / name)
    assert counts(library.add(path)) == {"unchanged": 1}
    for case in ("a word", "title"):
        (paper,) = library
        library.export(path)
        title = CHANGES[case]["title"]
        path.write_text(path.read_text("utf-8").replace(paper.title, title), "utf-8")
        assert counts(library.add(path)) == {"updated": 1}
        assert counts(library.sync(prune=True)) == {}
        (paper,) = library
        assert (paper.id, paper.title, paper.texts[0].body) == (
            before.id,
            title,
            before.texts[0].body,
        )


@pytest.mark.parametrize("case", ["year", "a word"])
def test_so_is_a_bibtex_export(library, tmp_path, case):
    library.add(write_bibtex(tmp_path / "r.bib", a=BEES))
    library.export(path := tmp_path / "out.bib")
    ((field, value),) = CHANGES[case].items()
    path.write_text(path.read_text().replace(BEES[field], value))
    assert counts(library.add(path)) == {"updated": 1}
    assert facts(library) == [("a", *(BEES | CHANGES[case]).values())]


def test_the_latest_corrected_export_wins(library, original, tmp_path):
    for at, suffix in enumerate(("jsonl", "csv", "jsonl", "csv")):
        (paper,) = library
        library.export(path := tmp_path / f"{at}.{suffix}")
        title = f"{paper.title} again"
        path.write_text(path.read_text("utf-8").replace(paper.title, title), "utf-8")
        library.add(path)
        assert [paper.title for paper in library] == [title]


def test_a_key_changed_in_a_shown_line_is_exported(library, tmp_path):
    library.add(write_bibtex(tmp_path / "r.bib", old=BEES))
    line = json.loads("".join(formats.write_papers(library, "jsonl")))
    line["citation"]["key"] = "new"
    library.add(write_jsonl(tmp_path / "fix.jsonl", [line]))
    assert "".join(formats.write_papers(library, "bibtex")).startswith("@article{new,")


def test_an_export_read_back_does_not_outrank_a_later_correction(library, tmp_path):
    library.add(write_bibtex(tmp_path / "r.bib", a=BEES | {"pages": "1--9"}))
    library.export(tmp_path / "out.csv")
    library.add(tmp_path / "out.csv")
    write_bibtex(tmp_path / "r.bib", a=BEES | NEW_TITLE)
    library.sync()
    assert [paper.title for paper in library] == [NEW_TITLE["title"]]


def test_another_librarys_export_does_not_overwrite_a_paper_of_its_id(library, tmp_path):
    library.add(write_bibtex(tmp_path / "r.bib", a=COMETS))
    library.export(path := tmp_path / "out.csv")
    library.remove("a")
    library.add(write_bibtex(tmp_path / "r.bib", a=BEES))
    assert counts(library.add(path)) == {"added": 1}
