import os
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oai_server import Repository, dc
from support import counts, write_bibtex, write_jsonl

from paperkin import Library, NotFoundError, Paper, RememberedSource, Text, UnfinishedError
from paperkin.intake import following

BEES = {"title": "Bees of city gardens", "author": "Doe, Jane", "year": 2020}
COMETS = {"title": "Orbits of distant comets", "author": "Roe, Richard", "year": 2021}
GLACIERS = {"title": "Glaciers of the Caucasus", "author": "Poe, Edgar", "year": 2022}


def ids(papers):
    return [paper.id for paper in papers]


def write_note(path, heading, word):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"# {heading}\n\n" + f"Of {word}, {word}ness and {word}ology. " * 20)
    return path


@pytest.fixture
def bib(library, tmp_path):
    library.add(path := write_bibtex(tmp_path / "refs.bib", bees=BEES, comets=COMETS))
    return path


@pytest.fixture
def folder(library, tmp_path):
    write_note(tmp_path / "notes" / "apples.md", "On apples", "apple")
    write_note(tmp_path / "notes" / "deep" / "pears.md", "On pears", "pear")
    library.add(tmp_path / "notes")
    return tmp_path / "notes"


def test_a_sync_takes_in_what_is_new_and_reports_what_left_until_it_is_pruned(library, bib):
    write_bibtex(bib, bees=BEES | {"year": 2019}, glaciers=GLACIERS)
    report = library.sync()
    assert counts(report) == {"added": 1, "updated": 1}
    assert report.left == [("comets", COMETS["title"], str(bib), False)]
    assert ids(library.search("glaciers")) == ["glaciers"]
    assert library.sync().left == report.left
    assert library.sync(prune=True).pruned == ["comets"]
    assert (ids(library), library.search("comets")) == (["bees", "glaciers"], [])
    assert library.sync().left == []


def test_what_left_during_an_add_is_reported_and_what_came_back_is_not(library, bib):
    library.add(write_bibtex(bib, bees=BEES))
    assert ids(library.sync().left) == ["comets"]
    write_bibtex(bib, bees=BEES, comets=COMETS)
    assert library.sync(prune=True).left == []
    assert ids(library) == ["bees", "comets"]


def test_a_dry_run_tells_the_same_and_changes_nothing(library, bib):
    write_bibtex(bib, bees=BEES | {"year": 2019}, glaciers=GLACIERS)
    before = list(library._database._connection.iterdump())
    told = library.sync(prune=True, dry_run=True)
    assert list(library._database._connection.iterdump()) == before
    assert told == library.sync(prune=True)
    assert told.pruned == ["comets"]


def test_an_unchanged_file_is_not_parsed_nor_an_old_one_opened(library, folder, monkeypatch):
    (folder / "photo.jpg").write_bytes(b"\xff\xd8\xff")
    assert len(library.sync().skipped) == 1
    revision = library._database.revision()
    monkeypatch.setattr(following, "read_file", None)
    for path in folder.rglob("*.*"):
        os.utime(path, (1e9, 1e9))
    assert library.sync().unchanged_files == 3
    monkeypatch.setattr(following, "checksum_of", None)
    assert library.sync().unchanged_files == 3
    assert library._database.revision() == revision


def test_a_change_that_keeps_the_size_and_the_time_is_seen(library, bib):
    facts = bib.stat()
    bib.write_text(bib.read_text().replace("2020", "2019"))
    os.utime(bib, ns=(facts.st_atime_ns, facts.st_mtime_ns))
    assert library.sync().updated == 1


def test_a_folder_gains_and_loses_files(library, folder):
    write_note(folder / "plums.md", "On plums", "plum")
    shutil.rmtree(folder / "deep")
    report = library.sync(prune=True)
    assert (counts(report), report.pruned) == ({"added": 1}, ["pears"])
    write_note(folder / "deep" / "pears.md", "On pears", "pear")
    assert counts(library.sync()) == {"added": 1}


def test_a_file_that_is_put_back_before_a_prune_has_not_left(library, folder, tmp_path):
    (folder / "apples.md").rename(tmp_path / "aside")
    assert ids(library.sync().left) == ["apples"]
    (tmp_path / "aside").rename(folder / "apples.md")
    assert library.sync(prune=True).left == []
    assert len(library) == 2


def test_a_renamed_file_keeps_its_paper(library, folder):
    library.edit("apples", year=1999)
    (folder / "apples.md").rename(folder / "deep" / "fruit.md")
    report = library.sync(prune=True)
    assert (counts(report), report.left) == ({"unchanged": 1}, [])
    assert (ids(library), library.get("apples").year) == (["apples", "pears"], 1999)


def test_a_moved_source_takes_the_place_of_the_old(library, folder, bib, tmp_path):
    moved = [folder.rename(tmp_path / "moved"), bib.rename(tmp_path / "moved.bib")]
    assert counts(library.add(moved)) == {"unchanged": 4}
    assert [source.location for source in library.sources] == list(map(str, moved))
    write_bibtex(moved[1], bees=BEES | {"title": "Urban pollinators"}, comets=COMETS)
    assert counts(library.sync()) == {"updated": 1, "unchanged": 1}


def test_an_entry_that_moves_to_another_file_of_its_folder_has_not_left(library, tmp_path):
    (folder := tmp_path / "refs").mkdir()
    write_bibtex(folder / "a.bib", bees=BEES, comets=COMETS)
    library.add(folder)
    write_bibtex(folder / "a.bib", bees=BEES)
    write_bibtex(folder / "b.bib", comets=COMETS)
    assert (library.sync(prune=True).left, len(library)) == ([], 2)


@pytest.mark.parametrize("change", [{}, {"journal": "Nature"}], ids=["copy", "other record"])
def test_a_paper_is_pruned_only_when_its_last_source_loses_it(library, bib, tmp_path, change):
    other = write_bibtex(tmp_path / "other.bib", comets=COMETS | change, glaciers=GLACIERS)
    library.add(other)
    assert [s.location for s in library.sources.of("comets")] == [str(bib), str(other)]
    write_bibtex(bib, bees=BEES)
    report = library.sync(prune=True)
    assert ([paper.elsewhere for paper in report.left], report.pruned) == ([True], [])
    assert library.sync().left == []
    write_bibtex(other, glaciers=GLACIERS)
    assert library.sync(prune=True).pruned == ["comets"]


@pytest.mark.parametrize("step", [1, -1])
def test_so_is_one_whose_line_another_file_replaced(library, tmp_path, step):
    paths = [tmp_path / "a.jsonl", tmp_path / "b.jsonl"]
    for year, path in enumerate(paths, 2020):
        stays = {"id": path.stem, "title": "Preface"}
        library.add(write_jsonl(path, [stays, {"id": "x", "title": "Comets", "year": year}]))
    for path, pruned in zip(paths[::step], ([], ["x"]), strict=True):
        write_jsonl(path, [{"id": path.stem, "title": "Preface"}])
        assert library.sync(prune=True).pruned == pruned


def test_a_prune_takes_a_deleted_full_text_from_a_paper_that_stays(library, folder, tmp_path):
    library.add(write_bibtex(tmp_path / "r.bib", bees=BEES | {"file": str(folder / "apples.md")}))
    (folder / "apples.md").unlink()
    assert library.sync(prune=True).pruned == []
    assert (library.get("bees").title, library.search("appleology")) == (BEES["title"], [])


def test_a_merged_paper_stays_while_either_source_has_it(library, bib):
    library.merge("bees", "comets")
    write_bibtex(bib, comets=COMETS)
    assert library.sync(prune=True).pruned == []
    assert library.get("bees").title == COMETS["title"]


def test_papers_from_python_and_from_a_forgotten_source_are_never_pruned(library, bib, tmp_path):
    library.add(Paper("comets", (Text(title=COMETS["title"]),), venue="Nature"))
    library.add(other := write_bibtex(tmp_path / "other.bib", glaciers=GLACIERS))
    library.sources.forget(other)
    write_bibtex(bib, bees=BEES)
    write_bibtex(other, bees=BEES)
    assert library.sync(prune=True).pruned == []
    with pytest.raises(NotFoundError, match="not a source"):
        library.sources.forget(bib, other)
    assert list(library.sources) == [RememberedSource(str(bib))]


DAMAGE = {
    "missing": Path.unlink,
    "empty": lambda path: path.write_text(""),
    "only a comment": lambda path: path.write_text("% Encoding: UTF-8\n"),
    "a web page": lambda path: path.write_text("<html><body>Sign in</body></html>"),
    "cut off": lambda path: path.write_text(path.read_text()[:-30]),
    "a broken entry": lambda path: path.write_text(path.read_text().replace("comets}", "comets")),
    "now a folder": lambda path: (path.unlink(), path.mkdir()),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_source_prunes_nothing_until_it_is_mended(library, bib, damage):
    DAMAGE[damage](bib)
    for _ in range(2):
        report = library.sync(prune=True)
        assert (report.left, len(library)) == ([], 2)
        assert any(str(bib) in warning for warning in report.warnings)
    if bib.is_dir():
        bib.rmdir()
    write_bibtex(bib, bees=BEES)
    assert library.sync(prune=True).pruned == ["comets"]


def test_what_left_earlier_is_not_pruned_while_its_source_is_missing(library, bib):
    write_bibtex(bib, bees=BEES)
    library.sync()
    bib.unlink()
    assert library.sync(prune=True).pruned == []


def test_a_record_that_was_always_broken_holds_up_no_prune(library, tmp_path):
    path = write_bibtex(tmp_path / "r.bib", bees=BEES, comets=COMETS, bare={"year": 2020})
    library.add(path)
    write_bibtex(path, bees=BEES, bare={"year": 2020})
    assert library.sync(prune=True).pruned == ["comets"]


@pytest.mark.parametrize("rest", ["nothing", "the folder", "litter"])
def test_a_folder_that_is_missing_or_empty_prunes_nothing(library, folder, rest):
    shutil.rmtree(folder)
    if rest != "nothing":
        folder.mkdir()
    if rest == "litter":
        (folder / "photo.jpg").write_bytes(b"\xff\xd8\xff")
    assert (len(library.sync(prune=True).warnings), len(library)) == (1, 2)


def test_a_damaged_file_in_a_folder_keeps_its_paper(library, folder):
    (folder / "apples.md").write_bytes(b"")
    assert (library.sync(prune=True).left, len(library)) == ([], 2)


def test_a_removed_paper_comes_back_with_add_but_not_with_sync(library, bib):
    library.remove("comets")
    write_bibtex(bib, bees=BEES, comets=COMETS, glaciers=GLACIERS)
    library.sync()
    assert ids(library) == ["bees", "glaciers"]
    assert counts(library.add(bib)) == {"added": 1, "unchanged": 2}


def test_a_sheet_keeps_its_columns_even_within_a_folder(library, folder, monkeypatch):
    monkeypatch.chdir(folder)
    (sheet := Path("talks.csv")).write_text("Who,What\nDoe,Bees of city gardens\n")
    library.add(sheet, columns={"title": "What"})
    library.add(folder)
    sheet.write_text("Who,What\nDoe,Bees of city gardens\nRoe,Distant comets\n")
    monkeypatch.chdir(folder.parent)
    assert counts(library.sync()) == {"added": 1, "unchanged": 1}


@pytest.mark.parametrize("step", [1, -1])
def test_a_folder_stands_for_the_files_in_it(library, tmp_path, step):
    notes = [write_note(tmp_path / "n" / f"{w}.md", f"On {w}", w) for w in ("apple", "pear")]
    for source in [notes, tmp_path / "n"][::step]:
        library.add(source)
    assert [source.location for source in library.sources] == [str(tmp_path / "n")]
    notes[0].unlink()
    assert library.sync(prune=True).pruned == ["apple"]


def test_what_gave_nothing_is_not_remembered(library, tmp_path):
    (tmp_path / "empty.bib").touch()
    with pytest.raises(UnfinishedError):
        library.add(tmp_path / "empty.bib")
    assert list(library.sources) == []


def test_a_library_within_its_source_does_not_read_itself(library, tmp_path):
    write_note(tmp_path / "apples.md", "On apples", "apple")
    assert counts(library.add(tmp_path)) == {"added": 1}
    assert counts(library.sync()) == {}


def test_a_name_that_is_not_unicode(library, folder):
    odd = write_note(folder / os.fsdecode(b"\xf1\xeb\xe8\xe2\xe0.md"), "On plums", "plum")
    assert library.sync().added == 1
    odd.unlink()
    assert len(library.sync(prune=True).pruned) == 1


def test_an_address_is_harvested_again_with_its_sets(library):
    with Repository() as journal:
        for number, name in enumerate(("ART", "REV", "NEWS")):
            journal.publish(number, dc("title", f"Paper on {name}"), set_spec=name)
        for name in ("ART", "REV"):
            library.add(journal.url.replace("//", "//me:secret@"), sets=name)
        assert list(library.sources) == [RememberedSource(journal.url, {}, ("ART", "REV"))]
        assert library.sources.of(ids(library)[0]) == list(library.sources)
        journal.now = "2024-02-01T10:00:00Z"
        journal.publish(0, set_spec="ART")
        journal.publish(5, dc("title", "A late review"), set_spec="REV")
        assert library.sync(dry_run=True).added == 1
        report = library.sync(prune=True)
        assert (report.added, report.withdrawn, report.left, len(library)) == (1, 1, [], 2)
        journal.faults[1] = [(404, {}, "")] * 2
        with pytest.raises(UnfinishedError, match="404"):
            library.sync(prune=True)
        assert len(library) == 2


def test_a_watch_syncs_at_once_and_after_each_change(library, bib, folder):
    reports = library.sources.watch(prune=True, interval=0.01)
    assert next(reports).unchanged_files == 3
    write_note(folder / "plums.md", "On plums", "plum")
    assert next(reports).added == 1
    write_bibtex(bib, bees=BEES)
    assert next(reports).pruned == ["comets"]


_ENTRIES = {"bees": BEES, "comets": COMETS, "glaciers": GLACIERS}
_FILES = st.dictionaries(st.sampled_from(sorted(_ENTRIES)), st.sampled_from("AB"), min_size=1)


@settings(max_examples=25)
@given(st.lists(st.tuples(_FILES, _FILES, st.booleans()), min_size=2, max_size=4))
def test_after_a_prune_the_library_has_just_what_its_sources_have(tmp_path_factory, states):
    root = tmp_path_factory.mktemp("states")
    with Library.open(root / "library") as library:
        library._workspace.update = lambda refit=False: None
        for at, (*files, prune) in enumerate(states):
            for name, venues in zip(("a.bib", "b.bib"), files, strict=True):
                entries = {key: _ENTRIES[key] | {"journal": v} for key, v in venues.items()}
                write_bibtex(root / name, **entries)
            library.sync(prune=prune) if at else library.add(root / "a.bib", root / "b.bib")
        library.sync(prune=True)
        assert sorted(ids(library)) == sorted(files[0] | files[1])
        assert all(p.venue in (files[0].get(p.id), files[1].get(p.id)) for p in library)
