import pytest
from fastapi.testclient import TestClient
from full_texts import FOLDER, SECRET
from playwright.sync_api import expect
from sites import serving
from support import Command

from paperkin.web import create_app, export_widget
from paperkin.web.app import ROUTERS

BODY = "few errors"
ASKED = {"q": f"{SECRET} speech recognition", "id": "notes", "like": "speech-1", "limit": 20}


def everything_served(client):
    """Every route that reads, asked about the paper with a body in each way that it takes."""
    routes = [route for router in ROUTERS for route in router.routes if "GET" in route.methods]
    paths = [route.path.replace("{id:path}", "notes") for route in routes]
    answers = [
        client.get(path, params=ASKED | more)
        for path in paths
        for more in ({}, {"id": "speech-1"}, {"format": "csv"}, {"sort": "newest"})
    ]
    assert sum(answer.status_code == 200 for answer in answers) > 40
    return "".join(answer.text for answer in answers)


@pytest.mark.parametrize("full_text", [False, True])
def test_bodies_are_served_only_when_allowed_and_paths_never(full_texts, full_text):
    served = everything_served(TestClient(create_app(full_texts, full_text=full_text)))
    assert "Notes from a laboratory" in served
    assert (BODY in served, FOLDER in served, "notes.pdf" in served) == (full_text, False, False)
    assert ("Search in this paper" in served and "&lt;b few" in served) == full_text


def test_the_static_widget_has_neither(full_texts, tmp_path):
    export_widget(full_texts, tmp_path)
    written = "".join(path.read_text() for path in tmp_path.rglob("*.js"))
    assert ["Notes from a" in written, BODY in written, FOLDER in written] == [True, False, False]


def test_a_visitor_reads_a_glossed_passage_and_searches_within_the_paper(full_texts, open_page):
    with serving(Command(full_texts.folder).argv("serve", "--port", 0, "--full-text")) as (site, _):
        page = open_page(
            f"{site}?q=телескоп+экзопланеты&ui=ru", viewport={"width": 360, "height": 700}
        )
        result = page.locator(".results > li", has_text="Notes from a laboratory")
        expect(result.locator("ruby").first).to_contain_text("телескоп")
        expect(result.locator(".page")).to_have_text("с. 3")
        result.get_by_role("link", name="Notes from a laboratory").click()
        page.get_by_label("Поиск по тексту статьи").fill("vineyards")
        page.keyboard.press("Enter")
        expect(page.locator("mark")).to_have_text(["vineyards"])
        page.reload()
        expect(page.locator(".page")).to_have_text("с. 2")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
