"""What the desk does to a library."""

import os
import threading

import pytest
from desks import SECRET, Owner, words
from full_texts import PAGES, TRANSLATED
from lxml import html
from oai_server import Repository, dc
from reading import make_pdf
from zotero_folder import Zotero

from paperkin import NotFoundError
from paperkin.web import open_desk
from paperkin.web.desk.jobs import Jobs


def bib(*titles):
    return "".join(f"@article{{{t.split()[0]}, title={{{t}}}}}\n" for t in titles).encode()


def test_dropped_files_are_kept_as_one_source_and_skips_are_explained(owner, library):
    page = owner.drop({"refs.bib": bib("Otters of rivers"), "scans/пусто.pdf": b""})
    assert words(page, "//*[@id='added']/dd") == "1"
    assert words(page, "//*[contains(@class, 'skips')]") == "scans/пусто.pdfthe file is empty"
    assert "файл пуст" in words(owner.get(f"{page.base_url}&ui=ru"))
    owner.drop({"more.bib": bib("Herons of marshes")})
    folder = library.folder / "files"
    for paper_id in ("Otters", "Herons"):
        assert [source.location for source in library.sources.of(paper_id)] == [str(folder)]
    assert not library.sync().left
    owner.post("delete?name=more.bib", confirmed="yes")
    assert [paper.id for paper in library.sync().left] == ["Herons"]


def test_a_new_library_has_every_page_and_its_files_outlast_a_move(tmp_path):
    pdf = make_pdf(*PAGES)
    with open_desk(tmp_path / "first", SECRET) as app:
        owner = Owner(app)
        for path in ("", "sources", "duplicates", "terms?term=bee", "missing", "hidden", "files"):
            owner.get(path)
        assert "No papers found" in words(owner.post("draft", text=TRANSLATED))
        owner.drop({"notes.pdf": pdf})
        owner.upload({"never-added.pdf": pdf})
    moved = (tmp_path / "first").rename(tmp_path / "second")
    assert [path.name for path in moved.rglob("*.pdf")] == ["notes.pdf"]
    with open_desk(moved, SECRET) as app:
        owner = Owner(app)
        assert "has moved" in words(owner.get("document", 404, id="notes", lang="en"))
        (folder,) = owner.get("sources").xpath("//button[.='Read them again']/@value")
        owner.post("sources", location=folder)
        assert owner.client.get("document?id=notes&lang=en").content == pdf


def test_a_name_that_is_not_utf8_breaks_no_page(owner, library, tmp_path):
    (folder := tmp_path / "unzipped").mkdir()
    (folder / os.fsdecode("пусто.pdf".encode("cp866"))).touch()
    (odd := folder / os.fsdecode("выдры.bib".encode("cp866"))).write_bytes(bib("Otters of rivers"))
    library.add(odd)
    assert "Stop following" in words(owner.get("sources"))
    assert "the file is empty" in words(owner.post("sources", location=str(folder)))


def test_a_harvest_holds_off_other_changes_until_it_is_stopped(owner, library):
    released = threading.Event()

    class Slow(Repository):
        def answer(self, arguments):
            released.wait()
            return super().answer(arguments)

    with Slow() as journal:
        journal.publish(1, dc("title", "Mosses on roofs"))
        try:
            job = owner.client.post("sources", data={"location": journal.url}).url
            assert "Try again" in words(owner.post("hide", 503, id="both"))
            assert "Volcanoes" in words(owner.get("", q="eruption"))
            owner.client.post("stop", params=job.params)
        finally:
            released.set()
        assert "Stopped." in words(owner.get(str(job)))
    owner.post("hide", id="both")
    assert library.hidden() == {"both"}


def test_a_dropped_sheet_is_read_once_its_columns_are_named(owner, library):
    page = owner.drop({"list.csv": b"Opus,Wann\nOtters of rivers,2001\n"})
    (link,) = page.xpath("//a[.='Name its columns']/@href")
    fields = dict(owner.get(link[2:]).get_element_by_id("path").form_values())
    owner.post("sources", **fields | {"columns": "title=Opus; year=Wann"})
    assert ("Otters of rivers", 2001) in [(paper.title, paper.year) for paper in library]


def test_every_kind_of_link_leads_somewhere(owner):
    """The desk shows the site's parts, whose links it must also answer."""
    waiting, seen = ["./?q=вулкан+zymurgy"], set()
    while waiting:
        answer = owner.client.get((link := waiting.pop())[2:])
        assert answer.status_code == 200, link
        if "html" in answer.headers["content-type"]:
            for found in html.fromstring(answer.text).xpath("//a/@href[starts-with(., './')]"):
                if (kind := found.partition("?")[0]) not in seen:
                    seen.add(kind)
                    waiting.append(found)
    assert {"./person", "./document", "./edit", "./missing"} <= seen


def test_a_file_is_replaced_only_when_asked(owner, library):
    kept = library.folder / "files" / "refs.bib"
    first, second = bib("Otters of rivers"), bib("Herons of marshes")
    owner.drop({"refs.bib": first})
    assert words(owner.drop({"refs.bib": first}), "//*[@id='unchanged']/dd") == "1"
    for choice, content in (("cancel", first), ("both", first), ("replace", second)):
        batch = owner.upload({"refs.bib": second})
        assert "have these names" in words(owner.post("drop", batch=batch))
        owner.post("drop", batch=batch, clash=choice)
        assert kept.read_bytes() == content
    assert sorted(path.name for path in kept.parent.iterdir()) == ["refs (2).bib", "refs.bib"]


def test_a_journal_and_zotero_are_added_and_synced(owner, library, tmp_path):
    zotero = Zotero(tmp_path / "Zotero")
    zotero.item(title="Lichens on gravestones")
    before = len(library)
    owner.post("sources", kind="zotero", location=f'"{tmp_path / "Zotero"}"')
    with Repository() as journal:
        journal.publish(1, dc("title", "Mosses on roofs"))
        owner.post("sources", kind="journal", location=journal.url)
        journal.publish(2, dc("title", "Ferns in wells"))
        assert words(owner.post("sync", preview="yes"), "//*[@id='added']/dd") == "1"
        assert len(library) == before + 2
        owner.post("sync")
    zotero.close()
    assert len(library) == before + 3
    page = owner.post("sources", 400, kind="path", location=str(tmp_path / "nowhere"))
    assert "no such file" in words(page)
    assert page.xpath("//input[@name='location']/@value")[-1].endswith("nowhere")


def test_pruning_removes_only_what_was_shown(owner, library, tmp_path):
    titles = ["Otters of rivers", "Herons of marshes", "Voles of meadows"]
    (source := tmp_path / "refs.bib").write_bytes(bib(*titles))
    library.add(source)
    source.write_bytes(bib(*titles[:2]))
    (link,) = owner.post("sync").xpath("//a[contains(@href, 'prune')]/@href")
    assert "Voles" in words(owner.get(link[2:]))
    source.write_bytes(bib(titles[0]))
    page = owner.post(link[2:], confirmed="yes")
    assert "nothing was removed" in words(page)
    assert library.get("Herons") and library.get("Voles")
    owner.post(page.xpath("//a[contains(@href, 'prune')]/@href")[0][2:], confirmed="yes")
    assert {"Otters", "Herons", "Voles"} & {paper.id for paper in library} == {"Otters"}


def test_only_changed_fields_become_edits_and_a_refusal_loses_nothing(owner, library):
    fields = dict(owner.get("edit", id="both").forms[-1].form_values())
    page = owner.post("edit?id=both", 400, **fields | {"year": "soon", "venue": "Lava"})
    assert "is not a year" in words(page)
    fields = dict(page.forms[-1].form_values()) | {"year": "2002"}
    owner.post("edit?id=both", **fields | {"new-lang": "de", "new-title": "Vulkane"})
    assert library.edits("both") == {"year": 2002, "venue": "Lava", "title:de": "Vulkane"}
    owner.post("revert?id=both", field="year")
    assert (library.get("both").year, library.get("both").venue) == (2001, "Lava")


def test_a_paper_is_hidden_shown_and_removed(owner, library):
    owner.post("hide", id="both")
    assert "Volcanoes" in words(owner.get("hidden"))
    assert "is hidden" in words(owner.get("paper", id="both", q="ash"))
    owner.post("hide", id="both", undo="yes")
    assert "buried the town" in words(owner.get("paper", id="both", q="ash"))
    assert owner.get("paper", 400, id="both", q="year:x").xpath("//input[@value='year:x']")
    owner.post("remove?id=both", confirmed="yes")
    with pytest.raises(NotFoundError):
        library.get("both")


def test_missing_terms_are_filled_in_although_one_is_refused(owner, library):
    first, second, *_ = owner.get("missing").xpath("//ul//input[starts-with(@name, 'ru:')]/@name")
    page = owner.post("missing", 400, **{first: "alpha; beta", second: "?"})
    assert page.xpath("//input[@aria-invalid]/@name") == [second]
    assert [(e.term, e.translation) for e in library.terms] == [
        (first[3:], "alpha"),
        (first[3:], "beta"),
    ]
    owner.post("terms", term=first[3:], translation="beta", action="remove")
    assert [entry.translation for entry in library.terms] == ["alpha"]


def test_the_right_translation_takes_the_place_of_a_wrong_one(owner, library):
    owner.post("terms?term=сон&paired=sleep", action="replace", translation="slumber")
    assert {(e.translation, e.kind) for e in library.terms} == {
        ("slumber", "user"),
        ("sleep", "blocked"),
    }


def test_a_failed_search_is_taught_from_the_report(owner, library):
    assert "--log-searches" in words(owner.get("searches"))
    library.searches.record("qzxwv", library.search("qzxwv"))
    (link,) = owner.get("searches").xpath("//*[@id='nothing']//a[.='Teach']/@href")
    form = owner.get(link[2:]).forms[1]
    page = owner.post(link[2:], **dict(form.form_values()) | {"translation": "вулкан"})
    assert "has your translation" in words(page)
    assert "Volcanoes" in words(owner.get("", q="qzxwv"))
    assert library.searches.report().searches == 1


def test_a_draft_gets_citations_reuse_and_reviewers_and_is_not_kept(owner, library):
    before, source = len(library), library.edit("pollinators-1", authors="Field, Ann")
    page = owner.post("draft", text=TRANSLATED)
    assert source.title in words(page, "//*[@id='reuse-1']")
    assert source.authors[0] in words(page, "//*[contains(@class, 'reviewers')]//h3")
    links = page.xpath("//a[contains(@href, 'findings')]/@href")
    cite, reuse, reviewers = (owner.client.get(link[2:]).text for link in links)
    assert "Flower strips" in cite and "Шмелей" in reuse and source.authors[0] in reviewers
    page = owner.post("draft", text=TRANSLATED, authors=source.authors[0])
    assert source.authors[0] not in words(page, "//*[contains(@class, 'reviewers')]//h3")
    page = owner.post("draft", batch=owner.upload({"draft.pdf": make_pdf(*PAGES)}))
    assert "Notes from a laboratory" in words(page, "//h1")
    page = owner.post("draft", 400, batch=owner.upload({"empty.docx": b""}))
    assert words(page, "//*[@role='alert']").startswith("empty.docx")
    assert len(library) == before and not (library.folder / "files").exists()


def test_a_job_reports_its_progress_waits_its_turn_and_stops():
    jobs, reached, released = Jobs(), threading.Event(), threading.Event()

    def work():
        jobs.progress("Reading", 3, 10)
        reached.set()
        released.wait()
        jobs.progress("Reading", 4, 10)
        return "finished"

    first = jobs.start("add", work)
    reached.wait()
    second = jobs.start("sync", lambda: first.progress)
    assert (jobs.writer(), first.progress) == (first, ("Reading", 3, 10))
    first.is_stopped = True
    released.set()
    second.ended.wait()
    assert (first.result, second.result) == (None, ("Reading", 4, 10))
