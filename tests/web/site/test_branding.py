"""A journal's logo, style sheet and link home."""

import pytest
from playwright.sync_api import expect
from sites import serving
from support import Command

from paperkin import PaperkinError
from paperkin.web import create_app
from paperkin.web.branding import Branding

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 900 100"><path d="M0 0h900v99z"/></svg>'


def test_a_journal_puts_its_name_on_every_page(open_page, archive, tmp_path):
    (tmp_path / "логотип.svg").write_text(f'<?xml version="1.0"?>\r\n{SVG}', encoding="utf-8-sig")
    (tmp_path / "own.css").write_text(":root { --accent: rgb(1, 2, 3) }", encoding="utf-16")
    look = ["--logo", tmp_path / "логотип.svg", "--css", tmp_path / "own.css", "--home", "/j/"]
    with serving(Command(archive.folder).argv("serve", "--port", 0, *look)) as (site, _):
        page = open_page(site, may_log=True, viewport={"width": 340, "height": 640})
        for path in ["paper?id=sleep-1", "no/such/page"]:
            page.goto(site + path)
            home = page.get_by_role("link", name="Main site")
            expect(home).to_have_attribute("href", "/j/")
            expect(home).to_have_css("color", "rgb(1, 2, 3)")
            assert page.locator(".logo").evaluate("(logo) => logo.naturalWidth")
            assert page.evaluate("document.documentElement.scrollWidth") == 340


@pytest.mark.parametrize(
    ("option", "content", "cause"),
    [
        ("logo", b"%PDF-1.7", "is not an SVG"),
        ("logo", f"<html>{SVG}</html>".encode(), "is not an SVG"),
        ("logo", b"\x89PNG" * 2**20, "larger than 2 MB"),
        ("logo", None, "There is no file"),
        ("css", b"PK\x03\x04\x00", "plain CSS"),
        ("css", b"{\\rtf1 a { color: red }}", "plain CSS"),
    ],
    ids=["PDF", "page", "huge", "missing", "Word", "RTF"],
)
def test_a_wrong_file_is_named(archive, tmp_path, option, content, cause):
    if content:
        (tmp_path / "file").write_bytes(content)
    with pytest.raises(PaperkinError, match=cause):
        create_app(archive, **{option: tmp_path / "file"})


@pytest.mark.parametrize(
    "home", ["javascript:alert(1)", "journal.example", "//a.example", "http://"]
)
def test_home_is_a_web_address(home):
    with pytest.raises(PaperkinError, match="must begin with https://"):
        Branding.read(None, None, home)


def test_a_style_sheet_is_told_that_other_hosts_are_out_of_reach(tmp_path, caplog):
    (tmp_path / "own.css").write_text("@import url('https://fonts.example/a');", encoding="ascii")
    Branding.read(None, tmp_path / "own.css", "")
    assert "will not get https://fonts.example/a" in caplog.text
