"""The desk in Chromium, from the command that starts it."""

import re
import shutil

import pytest
from playwright.sync_api import expect
from reading import make_pdf
from sites import serving
from support import Command

from paperkin import Library

_DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


@pytest.fixture(scope="module")
def kept(desk_original, tmp_path_factory):
    folder = shutil.copytree(desk_original, tmp_path_factory.mktemp("browser") / "library")
    with Library.open(folder) as library:
        yield library


@pytest.fixture(scope="module")
def link(kept):
    with serving(Command(kept.folder).argv("desk", "--port", 0)) as (address, _):
        yield address


def test_the_first_line_is_the_only_way_in(link, open_page):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[0-9a-f]{32}/", link)
    page = open_page(link)
    assert page.request.get(link[:-33]).status == 403
    assert not page.context.cookies()


def test_a_dropped_pdf_is_searched_and_opened_at_its_page(link, open_page):
    pdf = make_pdf(
        [(150, 100, 16, "*A survey of ponds"), (60, 140, 11, "We walked round forty ponds.")],
        [(60, 100, 11, "Salamanders breed in the deepest of these ponds each spring.")],
    )
    page = open_page(f"{link}sources")
    page.evaluate(_DROP, ["пруды.pdf", list(pdf)])
    page.wait_for_selector("#added")
    page.reload()
    expect(page.locator("#added dd")).to_have_text("1")
    page.get_by_role("link", name="Find papers").click()
    page.get_by_role("searchbox").fill("salamanders")
    page.keyboard.press("Enter")
    opening = page.get_by_role("link", name="Open the PDF at p. 2").first
    address = opening.evaluate("link => link.href")
    assert address.endswith("#page=2")
    assert page.request.get(address).body() == pdf


def test_a_chosen_file_that_is_too_large_is_named_and_not_sent(link, open_page):
    page = open_page(f"{link}sources")
    page.locator(".drop").evaluate("zone => zone.dataset.mostBytes = 3")
    page.evaluate(_DROP, ["large.pdf", [0] * 4])
    expect(page.locator(".drop [role=status]")).to_contain_text("nothing was sent: large.pdf")


def test_a_wrong_pair_is_blocked_from_its_result(link, open_page, kept):
    page = open_page(f"{link}?q=вулкан+пепел+мерзлота&ui=ru")
    pair = page.locator(".pairs a").first
    shown = pair.inner_text()
    pair.click()
    page.get_by_role("button", name="Неверно").click()
    assert page.inner_text(".done") == "Поиск больше не связывает эти слова."
    assert shown not in page.locator(".pairs a").all_inner_texts()
    assert [entry.kind for entry in kept.terms] == ["blocked"]
    page.reload()
    expect(page.locator(".done")).to_have_count(0)
    expect(page.get_by_role("searchbox")).to_have_value("вулкан пепел мерзлота")


def test_duplicates_are_merged_after_a_question(link, open_page, kept):
    page = open_page(f"{link}duplicates")
    choice = page.locator("article", has_text="owls-b").get_by_role("link", name="Merge into")
    choice.click()
    page.get_by_role("link", name="Cancel").click()
    assert kept.get("owls-a").id == "owls-a"
    choice.click()
    page.get_by_role("button", name="Merge").dblclick()
    assert page.inner_text(".done") == "The two papers are now one."
    expect(choice).to_have_count(0)
    assert kept.get("owls-a").id == "owls-b"


def test_an_edit_by_keyboard_outlasts_back(link, open_page, kept):
    page = open_page(f"{link}edit?id=both")
    page.get_by_label("Year").fill("1999")
    page.keyboard.press("Enter")
    expect(page.locator(".paper .byline")).to_contain_text("1999")
    page.go_back()
    expect(page.get_by_role("button", name="Take the source’s value")).to_be_visible()
    assert kept.edits("both") == {"year": 1999}


def test_every_section_fits_a_phone_in_russian(link, open_page):
    page = open_page(link, locale="ru-RU", viewport={"width": 360, "height": 700})
    for path in ("?q=сон", "sources", "missing", "terms?term=сон", "edit?id=both", "searches"):
        page.goto(link + path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
    page.get_by_role("link", name="Рукопись").click()
    text = "Сон укрепляет память, а его нехватка мешает студентам учиться и запоминать новые слова."
    file = {"name": "draft.txt", "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("[type=file]").set_input_files(file)
    page.wait_for_selector("#cite")
    expect(page.locator(".paragraph h3")).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
