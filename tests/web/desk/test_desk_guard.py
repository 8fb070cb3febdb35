"""Who is let in, and what can be read or written."""

import pytest
from desks import ORIGIN, SECRET, words
from hypothesis import given
from hypothesis import strategies as st
from sites import MARKUP

from paperkin import UsageError
from paperkin.web import limits, open_desk
from paperkin.web.desk.app import _PAGES
from paperkin.web.desk.uploads import _relative

ROUTES = [(min(r.methods), r.path) for pages in _PAGES for r in pages.router.routes]


def test_no_route_answers_without_the_secret(owner):
    for method, path in [*ROUTES, ("GET", "/static/desk.js")]:
        for prefix in ("", f"/{SECRET[:-1]}", f"/{SECRET}x", "/ключ"):
            answer = owner.client.request(method, f"{ORIGIN}{prefix}{path}")
            assert answer.status_code == 403, path
            assert SECRET not in answer.text


def test_a_foreign_host_or_origin_is_refused_despite_the_secret(owner, library):
    for headers in (
        {"Host": "journal.example"},
        {"Host": "localhost.journal.example:8123"},
        {"Origin": "https://journal.example"},
        {"Origin": "http://127.0.0.1:8124"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site"},
    ):
        assert owner.client.get("", headers=headers).status_code == 403
        assert owner.client.post("hide", data={"id": "both"}, headers=headers).status_code == 403
    assert not library.hidden()
    assert owner.client.post("hide", data={"id": "both"}, headers={"Origin": ORIGIN}).is_success
    assert library.hidden() == {"both"}


def test_a_link_from_another_page_opens_only_the_entrance(owner):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert owner.client.get(f"{ORIGIN}/{SECRET}", headers=link).status_code == 200
    assert owner.client.get("sources", headers=link).status_code == 403


def test_a_weak_secret_is_refused(tmp_path):
    with pytest.raises(UsageError, match="at least 16"), open_desk(tmp_path, ""):
        pass


def test_the_site_has_none_of_its_routes(client):
    for method, path in ROUTES:
        if path not in ("/", "/paper", "/person"):
            assert client.request(method, path).status_code == 404, path


def test_only_a_papers_own_file_is_served(owner, library):
    (hit,) = library.search("Zymurgy", top=1)
    answer = owner.client.get("document", params={"id": hit.id, "lang": "en"})
    assert answer.content == library.documents(hit.id)["en"].read_bytes()
    assert answer.headers["content-type"] == "application/pdf"
    database = str(library.folder / "library.sqlite")
    for paper_id, lang in ((hit.id, database), (database, "en"), ("both", "en")):
        owner.get("document", 404, id=paper_id, lang=lang)
    owner.post("delete?name=../library.sqlite", 404, confirmed="yes")


def test_nothing_lasting_is_done_unconfirmed(owner, library):
    before = list(library)
    for path in ("remove?id=both", "merge?id=owls-a&other=owls-b", "prune?id=1", "delete?name=a"):
        assert "not confirmed" in words(owner.post(path, 400))
    assert list(library) == before


def test_uploads_are_limited(owner, library, monkeypatch):
    for name, most in (("UPLOAD_BYTES", 10), ("DROP_BYTES", 15), ("DROP_FILES", 2)):
        monkeypatch.setattr(limits, name, most)

    def put(content):
        return owner.client.put("upload?batch=0123456789&name=a.txt", content=content).status_code

    assert [put(b"x" * 11), put(iter([b"x" * 6] * 2))] == [413, 413]
    assert [put(b"x" * 10), put(b"x" * 6), put(b"x"), put(b"x")] == [204, 413, 204, 413]
    assert owner.client.put("upload?batch=../..&name=a.txt").status_code == 400
    owner.post("draft", 413, text="x" * limits.FORM_BYTES)


@given(st.lists(st.sampled_from(["..", "/", "\\", ".", " ", "C:", "\0", "я" * 200, "a"])))
def test_no_name_leads_out_of_the_folder(pieces):
    path = _relative("".join(pieces) + "x.pdf")
    assert not path.is_absolute()
    assert path.suffix == ".pdf"
    assert all(part[0] != "." and len(part.encode()) < 250 for part in path.parts)
    assert not set(str(path)) & set(":\0")


def test_users_text_stays_text_and_leads_nowhere_else(owner, library):
    library.edit("both", title=f"Вулканы {MARKUP}", venue=MARKUP)
    for page in (
        owner.get("edit", id="both"),
        owner.get("merge", id="both", other="owls-a", back="javascript:alert(1)"),
        owner.get("terms", term="bee", paired=MARKUP, back="//journal.example"),
    ):
        assert not page.xpath("//main//img | //main//a[not(starts-with(@href, './'))]")
    page = owner.post("hide", id="both", back="https://journal.example/")
    assert page.base_url.startswith(f"{ORIGIN}/{SECRET}/?")
