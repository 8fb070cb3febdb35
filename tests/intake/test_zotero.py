import shutil
import sqlite3
from contextlib import closing

import pytest
from support import counts, write_bibtex
from zotero_folder import FEED, GROUP, Zotero, write_pdf

from paperkin import Filter, Labels, Library, UnfinishedError
from paperkin.intake import following

BEES = {"title": "Bees of city gardens", "date": "2020-03-00 03/2020", "citationKey": "bees"}
COMETS = {"title": "Orbits of distant comets", "date": "2021-00-00 2021", "citationKey": "comets"}


def ids(papers):
    return [paper.id for paper in papers]


def body(library, paper_id):
    return " ".join(text.body for text in library.get(paper_id).texts).strip()


def contents(folder):
    return {p: (p.stat().st_mtime_ns, p.is_file() and p.read_bytes()) for p in folder.rglob("*")}


@pytest.fixture
def zotero(tmp_path):
    with closing(Zotero(tmp_path / "Zotero")) as running:
        yield running


@pytest.fixture
def items(zotero, library):
    """Two items, each with a PDF of the same name, all in the library."""
    bees, comets = zotero.item(**BEES), zotero.item(**COMETS)
    made = {"bees": bees, "comets": comets}
    made |= {"honey": zotero.pdf(bees, "honey"), "ice": zotero.pdf(comets, "ice")}
    assert counts(library.add(zotero.folder)) == {"added": 2, "merged": 2}
    return made


def test_real_databases(library, data, tmp_path):
    report = library.add(data / "zotero" / "v5" / "zotero.sqlite")
    assert counts(report) == {"added": 14}
    assert "PDFs that are not on this computer: 5," in report.warnings[0]
    assert not library.search("chromium") and not library.search("humor stress coping")[1:]
    sizes = library.collection.counts().collections
    assert sizes == {"einstein": 3, "emacs": 9, "emacs/org-mode": 2}
    renamed = shutil.copy(data / "zotero" / "v6" / "zotero.sqlite", tmp_path / "copy.sqlite")
    assert counts(library.add(renamed)) == {"added": 5}
    paper = library.get(library.collection.locate("DOI:10.4007/annals.2009.170.1417"))
    assert paper.authors == ("De Lellis, Camillo", "Székelyhidi, László")
    assert (paper.year, paper.venue) == (2009, "Annals of Mathematics")
    assert (paper.citation["type"], paper.citation["volume"]) == ("article", "170")


def test_a_type_s_own_fields_and_roles_in_a_real_database(library, data, tmp_path):
    path = shutil.copyfile(data / "zotero" / "v6" / "zotero.sqlite", tmp_path / "zotero.sqlite")
    with closing(sqlite3.connect(path)) as database:
        database.executescript("""
            UPDATE items SET itemTypeID = (
                SELECT itemTypeID FROM itemTypes WHERE typeName = 'presentation') WHERE itemID = 7;
            UPDATE itemCreators SET creatorTypeID = (SELECT creatorTypeID FROM creatorTypes
                WHERE creatorType = 'presenter') WHERE itemID = 7;
            UPDATE items SET itemTypeID = (SELECT itemTypeID FROM itemTypes
                WHERE typeName = 'conferencePaper') WHERE itemID = 9;
            UPDATE itemData SET fieldID = (
                SELECT fieldID FROM fields WHERE fieldName = 'proceedingsTitle')
                WHERE itemID = 9 AND fieldID = (
                    SELECT fieldID FROM fields WHERE fieldName = 'publicationTitle');
            INSERT INTO items (itemID, itemTypeID, libraryID, key)
                SELECT 99, itemTypeID, 1, 'MARK' FROM itemTypes WHERE typeName = 'annotation';
            INSERT INTO itemAnnotations VALUES (99, 8, 1, '', 'marked', 'why', '', '', '0', '', 0);
        """)
    library.add(path)
    talk, paper, *_ = library
    assert (talk.authors, library.notes(talk.id)) == (("Schaeffer, Nathanaël",), ("marked\n\nwhy",))
    assert (paper.venue, paper.citation["type"]) == ("Annals of Mathematics", "inproceedings")


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
@pytest.mark.parametrize("named", ["", "zotero.sqlite"])
def test_a_running_zotero_is_read_as_last_committed_and_left_untouched(
    library, tmp_path, journal, named
):
    with closing(Zotero(tmp_path / "Zotero", journal)) as zotero:
        zotero.pdf(zotero.item(**BEES), "honey")
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            sqlite3.connect(zotero.path, timeout=0).execute("SELECT * FROM items")
        zotero.run("PRAGMA cache_size = 1")
        zotero.run("BEGIN")
        zotero.item(**COMETS, abstractNote="Too long to stay in the cache. " * 20_000)
        (zotero.folder / "zotero.sqlite.bak").write_text("Zotero's own")
        before = contents(zotero.folder)
        assert counts(library.add(zotero.folder / named)) == {"added": 1, "merged": 1}
        assert contents(zotero.folder) == before
    assert ids(library) == ids(library.search("honeyness")) == ["bees"]


def test_an_item_s_fields(library, zotero):
    extra = "Citation Key: pinned\nDOI: 10.1000/chapter\nMy private remark"
    item = zotero.item("bookSection", title="Bees <i>in situ</i>", extra=extra, pages="1-9")
    zotero.credit(item, "translator", "Poe", "Edgar")
    zotero.credit(item, "editor", "Roe", "Richard")
    zotero.credit(item, "author", "The Bee Society")
    zotero.tag(item, "Pollination", automatic=True)
    zotero.tag(item, "to read")
    library.add(zotero.folder)
    (paper,) = library
    assert (paper.id, paper.title, paper.doi) == ("pinned", "Bees in situ", "10.1000/chapter")
    assert paper.authors == ("Doe, Jane", "The Bee Society")
    assert (paper.citation["editor"], paper.citation["type"]) == ("Roe, Richard", "incollection")
    assert paper.texts[0].keywords == ("Pollination",)
    assert library.labels("pinned").tags == ("Pollination", "to read")
    assert "private" not in repr(paper)


def test_the_trash_and_feeds_stay_out(library, zotero):
    bees, comets = zotero.item(**BEES), zotero.item(**COMETS)
    zotero.item(library=FEED, title="News from a feed")
    zotero.annotate(zotero.pdf(comets, "ice"), "Under a deleted item")
    wax = zotero.pdf(bees, "wax")
    zotero.annotate(wax, "On a deleted PDF")
    zotero.note(None, "<p>A note of no item</p>")
    zotero.note(bees, "<h1>Kept</h1><p>Hives &amp; <b>combs</b></p>")
    old = zotero.collection("Old", bees)
    zotero.collection("Within old", bees, parent=old)
    zotero.run("INSERT INTO deletedCollections VALUES (?)", old)
    for item in (comets, wax, zotero.note(bees, "<p>Deleted</p>"), zotero.pdf(None, "alone")):
        zotero.trash(item)
    assert counts(library.add(zotero.folder.parent)) == {"added": 1}
    assert (library.notes("bees"), library.labels("bees")) == (("Kept\n\nHives & combs",), Labels())


def test_a_group_is_a_collection_and_its_copy_of_an_item_the_same_paper(library, zotero):
    zotero.tag(zotero.item(**BEES), "mine")
    zotero.tag(zotero.item(library=GROUP, **BEES), "ours")
    zotero.collection("Space", zotero.item(library=GROUP, **COMETS), library=GROUP)
    library.add(zotero.folder)
    assert library.labels("bees") == (("mine", "ours"), ("Our lab",))
    assert library.collection.counts().collections == {"Our lab": 2, "Our lab/Space": 1}


def test_each_of_many_pdfs_of_one_name_goes_to_its_own_item(library, zotero):
    words = [f"w{letter}rd" for letter in "abcdefghijklmnop"]
    for word in words:
        zotero.pdf(zotero.item(title=f"On {word}", citationKey=word), word)
    library.add(zotero.folder)
    assert ids(library) == words
    assert all(f"{word}ology" in body(library, word) for word in words)
    assert library.sync(prune=True).left == []


def test_an_item_keeps_its_paper_whatever_is_corrected(library, zotero, items):
    zotero.set(items["bees"], title="Wasps in the wild", date="1999", citationKey="wasps")
    zotero.run("DELETE FROM itemCreators")
    report = library.sync(prune=True)
    assert (counts(report), report.left, report.unchanged_files) == ({"updated": 2}, [], 2)
    paper = library.get("wasps")
    assert (paper.id, paper.year, paper.citation["key"]) == ("bees", 1999, "wasps")
    assert "honey" in body(library, "bees")


def test_a_new_tag_is_an_update_and_no_pdf_is_read_for_it(library, zotero, items, monkeypatch):
    where, read, read_file = Filter(tag="Urgent"), [], following.read_file
    assert library.search("bees", where=where) == []
    monkeypatch.setattr(following, "read_file", lambda *a: read.append(a[0]) or read_file(*a))
    zotero.tag(items["bees"], "urgent")
    assert counts(library.sync()) == {"updated": 1, "unchanged": 1}
    assert (ids(library.search("bees", where=where)), read) == (["bees"], [zotero.path])
    zotero.run("DELETE FROM itemTags")
    library.sync()
    assert library.search("bees", where=where) == []


def test_what_goes_to_the_trash_leaves_and_may_come_back(library, zotero, items):
    zotero.trash(items["comets"])
    zotero.trash(items["honey"])
    zotero.item(title="")
    left = {paper.id: paper.elsewhere for paper in library.sync().left}
    assert left == {"comets": False, "bees": True}
    assert library.sync(prune=True).pruned == ["comets"]
    assert (ids(library), body(library, "bees")) == (["bees"], "")
    zotero.run("DELETE FROM deletedItems")
    assert library.sync(prune=True).left == []
    assert "honey" in body(library, "bees") and "ice" in body(library, "comets")


def test_a_pdf_follows_its_item(library, zotero, items):
    alone = zotero.pdf(None, "glacier", "scan.pdf")
    zotero.tag(alone, "unsorted")
    zotero.annotate(alone, "A marked line")
    library.sync()
    assert (library.labels("scan").tags, library.notes("scan")) == (
        ("unsorted",),
        ("A marked line",),
    )
    move = "UPDATE itemAttachments SET parentItemID = ? WHERE itemID = ?"
    zotero.run(move, zotero.item(title="Of snow", citationKey="snow"), alone)
    zotero.run(move, items["bees"], items["ice"])
    zotero.run(move, items["comets"], items["honey"])
    assert library.sync(prune=True).left == []
    assert sorted(ids(library)) == ["bees", "comets", "snow"]
    assert "glacier" in body(library, "snow") and "ice" in body(library, "bees")
    assert "honey" in body(library, "comets") and "honey" not in body(library, "bees")
    assert (library.labels("snow"), library.notes("snow")) == (Labels(), ("A marked line",))
    zotero.trash(items["bees"])
    assert [(paper.id, paper.elsewhere) for paper in library.sync().left] == [("bees", False)]


def test_linked_pdfs(library, zotero, tmp_path):
    linked = write_pdf(tmp_path / "drive" / "a.pdf", "honey")
    write_pdf(tmp_path / "base" / "space" / "b.pdf", "ice")
    zotero.link(zotero.item(**BEES), linked)
    zotero.link(zotero.item(**COMETS), "attachments:space/b.pdf")
    (warning,) = library.add(zotero.path).warnings
    assert "linked from another folder" in warning and "space/b.pdf" in warning
    library.add(tmp_path / "base")
    shutil.rmtree(tmp_path / "drive")
    assert library.sync(prune=True).left == []
    assert "honey" in body(library, "bees") and "ice" in body(library, "comets")


@pytest.mark.parametrize("damage", ["missing", "empty", "cut", "emptied"])
def test_a_damaged_database_prunes_nothing(library, zotero, items, damage):
    zotero.pdf(None, "glacier", "scan.pdf")
    zotero.trash(zotero.pdf(None, "rubbish", "rubbish.pdf"))
    library.sync()
    before = list(library)
    if damage == "emptied":
        zotero.run("DELETE FROM items")
    zotero.close()
    if damage == "missing":
        zotero.path.unlink()
    elif damage != "emptied":
        zotero.path.write_bytes(zotero.path.read_bytes()[: 5000 * (damage == "cut")])
    report = library.sync(prune=True)
    assert report.warnings and list(library) == before


def test_an_old_or_foreign_database_is_refused_by_name(library, zotero):
    zotero.run("DROP TABLE feeds")
    with pytest.raises(UnfinishedError, match="Zotero 4 or older"):
        library.add(zotero.folder)


def test_an_earlier_export_and_its_pdfs_are_the_same_papers(library, zotero, tmp_path):
    zotero.pdf(zotero.item(title=BEES["title"], date="2020"), "honey")
    bib = write_bibtex(tmp_path / "a.bib", old={**BEES, "author": "Doe, J.", "date": "2020"})
    library.add(bib, zotero.folder / "storage")
    library.add(zotero.folder)
    assert ids(library) == ["old"] and "honey" in body(library, "old")


def test_labels_and_notes_outlast_edits_merges_and_a_backup(library, zotero, items, tmp_path):
    for name in ("bees", "comets"):
        zotero.tag(items[name], name)
        zotero.note(items[name], f"<p>On {name}</p>")
    library.sync()
    library.edit("bees", year=2000)
    library.merge("bees", "comets")
    library.backup(tmp_path / "backup")
    with Library.restore(tmp_path / "backup", tmp_path / "restored") as restored:
        assert restored.labels("comets").tags == ("bees", "comets")
        assert restored.notes("bees") == ("On bees", "On comets")
        restored.remove("bees")
        assert restored._database.rows("SELECT * FROM note_words") == []


def test_a_watch_sees_a_change_in_the_log(library, zotero, items):
    reports = library.sources.watch(interval=0.01)
    next(reports)
    zotero.pdf(zotero.item(title="Of snow", citationKey="snow"), "glacier")
    assert counts(next(reports)) == {"added": 1, "merged": 1, "unchanged": 2}
