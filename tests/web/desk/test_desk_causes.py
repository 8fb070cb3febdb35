"""The desk knows a cause by its English words, so each one that it translates is provoked here."""

import io
import zipfile
from gettext import NullTranslations
from itertools import count

import pytest
from oai_server import Repository
from openpyxl import Workbook
from reading import make_pdf
from zotero_folder import Zotero

from paperkin import Library
from paperkin.web.desk import causes, context
from paperkin.web.desk.jobs import Job, Jobs

OTTERS, HERONS = (b"@article{%s, title={%s of rivers}}\n" % (x, x) for x in (b"Otters", b"Herons"))
LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<01><01>]"
RIS = "TY  - JOUR\nTI  - Разметка корпуса старых газет\nER  - \n"


def pdf_of(line, **options):
    return make_pdf([(60, 100 + 14 * number, 11, line) for number in range(10)], **options)


def archive_of(name):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(name, "<")
    return content.getvalue()


def workbook_of(*rows):
    workbook = Workbook()
    for row in rows:
        workbook.active.append(row)
    workbook.save(content := io.BytesIO())
    return content.getvalue()


def drop_bad_files(owner):
    files = {
        "empty.bib": b"",
        "picture.png": b"\x89PNG",
        "login.pdf": b"<!DOCTYPE html><html>Sign in",
        "old.xls": b"\xd0\xcf\x11\xe0",
        "cut.pdf": b"%PDF-1.4 cut short",
        "scan.pdf": make_pdf(None, None),
        "locked.pdf": pdf_of("A secret", trailer=LOCK),
        "garbled.pdf": pdf_of("JZaf_ldZ dhjimkZ klZjuo ]Za_l"),
        "misread.pdf": pdf_of("The c0rpus of the o1der newspapers was marked by hand"),
        "cut.xlsx": archive_of("xl/workbook.xml"),
        "other.zip": archive_of("a.txt"),
        "empty.xlsx": workbook_of(),
        "untitled.xlsx": workbook_of(("title", "year", "authors"), (None, 2001, "Doe, Jane")),
        "binary.txt": b"Plain words. " * 9000 + b"\0" * 9000,
        "mixed.ris": (RIS * 100).encode() + RIS.encode("cp1251"),
        "lines.jsonl": b'{"year": 2001}\n[1]\n{"title"\n',
        "unnamed.csv": b"Opus,Wann\nOtters of rivers,2001\n",
        "untitled.csv": b"abstract,year\nVoles live in meadows.,soon\nTotal: 1,\n",
        "unclosed.bib": b"@article{a, title={Voles}\n" + HERONS,
        "early.bib": b"@article{a, title={Voles}}, year={2001}}\n",
        "cut.xml": b"<?xml version='1.0'?><article><front>",
        "bare.xml": b"<OAI-PMH><ListRecords><record><header><identifier>a</identifier></header>"
        b"</record></ListRecords></OAI-PMH>",
    }
    owner.drop(files)
    owner.drop({"one.bib": b"", "other.bib": b""})
    owner.drop({"otters.bib": OTTERS, "comment.bib": b"% Nothing\n"})
    for files in ({"cut.docx": b"PK\3\4 cut short"}, {"heading.md": b"# A title\n"}):
        owner.post("draft", 400, batch=owner.upload(files))


def add_bad_sources(owner, folder, monkeypatch):
    owner.post("sources", 400, location="")
    owner.post("sources", 400, location=str(folder / "nowhere"))
    (hollow := folder / "hollow").mkdir(parents=True)
    owner.post("sources", 400, location=str(hollow), columns="title")
    owner.post("sources", location=str(hollow))
    with Repository() as journal:
        owner.post("sources", location=journal.url, sets="letters")
    zotero = Zotero(folder / "Zotero")
    zotero.run("DROP TABLE feeds")
    owner.post("sources", location=str(zotero.folder))
    zotero.close()
    with monkeypatch.context() as patch:
        changes = count()
        patch.setattr("paperkin.readers.zotero.snapshot._states", lambda _: {"": next(changes)})
        patch.setattr("paperkin.readers.zotero.snapshot._PAUSE_SECONDS", 0)
        owner.post("sources", location=str(zotero.folder))


def spoil_a_source(owner, source):
    voles = OTTERS.replace(b"Otters", b"Voles")
    source.write_bytes(OTTERS + HERONS + voles)
    owner.post("sources", location=str(source))
    for content in (b"% Nothing\n", b"", OTTERS + HERONS):
        source.write_bytes(content)
        page = owner.post("sync")
    (prune,) = page.xpath("//a[contains(@href, 'prune')]/@href")
    source.write_bytes(HERONS)
    owner.post(prune[2:], confirmed="yes")


def fill_in_forms_badly(owner):
    owner.get("job", 404, id="old")
    owner.get("paper", 404, id="nobody")
    owner.get("paper", 400, id="both", q="year:2001")
    owner.get("document", 404, id="both", lang="de")
    owner.get("merge", 400, id="both", other="both")
    owner.post("remove?id=both", 400)
    owner.post("drop", 400)
    owner.post("drop", 404, batch="0" * 8)
    owner.post("draft", 400)
    owner.post("draft", 413, **{f"field{number}": "" for number in range(2000)})
    owner.post("edit?id=both", 400, **{"new-title": "Vulkane"})
    owner.post("edit?id=owls-a", 400, **{"was:title:en": "Owls"})
    for field in ("year", "doi", "url", "lang"):
        owner.post("edit?id=both", 400, **{f"was:{field}": "", field: "unsure"})
    for term in ("bee", "?", "the", "long " * 99):
        owner.post("terms", 400, term="bee", translation=term, lang="en", translation_lang="en")


def meet_a_busy_or_failing_desk(owner, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Jobs, "writer", lambda _: Job("sync", ""))
        owner.post("hide", 503, id="both")
    with monkeypatch.context() as patch:
        patch.setattr(Library, "sync", lambda *_, **__: 1 / 0)
        owner.post("sync")


def test_each_translated_cause_is_really_given(owner, tmp_path, monkeypatch):
    """If it fails after a message was reworded, reword it in `causes.py` and the locales too."""
    known, unknown = set(), set()

    class Noting(NullTranslations):
        def gettext(self, message):
            known.add(message)
            return f"translated {message}"

    def explain(cause, lang):
        if " " in cause and "translated" not in causes.explain(cause, "ru"):
            unknown.add(cause)
        return cause

    monkeypatch.setattr(causes, "translations", lambda _: Noting())
    monkeypatch.setattr(context, "explain", explain)
    spoil_a_source(owner, tmp_path / "refs.bib")
    drop_bad_files(owner)
    add_bad_sources(owner, tmp_path / "sources", monkeypatch)
    fill_in_forms_badly(owner)
    meet_a_busy_or_failing_desk(owner, monkeypatch)
    assert [cause for cause in causes._CAUSES if cause not in known] == []
    assert unknown == set()


@pytest.mark.parametrize(
    ("cause", "russian"),
    [
        ("a.pdf: the file is empty.", "a.pdf: файл пуст"),
        ("a.bib, line 3", "a.bib, строка 3"),
        ("a.bib, line 3: no title, abstract or body.", "a.bib, строка 3: нет ни заглавия"),
        ("year: '{0}' is not a year.", "'{0}' — не год."),
        ("something new", "something new"),
    ],
)
def test_causes_are_put_into_russian(cause, russian):
    assert causes.explain(cause, "ru").startswith(russian)
