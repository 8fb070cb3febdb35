"""People on the command line and on the site."""

import csv

import pytest
from browsers import browser, host, open_page  # noqa: F401
from playwright.sync_api import expect
from sites import client_of, served
from support import Command, write_jsonl


@pytest.fixture
def command(authored):
    return Command(authored.folder)


def test_reviewers_of_many_submissions(command, tmp_path):
    queries = write_jsonl(tmp_path / "q.jsonl", [{"id": "q", "text": "Сон укрепляет память."}])
    (row,) = command.jsonl("reviewers", "--queries", queries, "--by", "Kutuzov P.", "--top", 1)
    (person,) = row["people"]
    assert (row["id"], person["name"]) == ("q", "Kibrik A. A.")
    assert {paper["id"] for paper in person["papers"]} == {"sleep-1", "sleep-2"}
    assert person["conflicts"][0]["shared"] == "Kutuzov P."


def test_reviewers_as_a_table_and_a_sheet(command):
    assert "! co-author of Kibrik A. E." in command("reviewers", "permafrost-1").stdout
    sheet = command("reviewers", "permafrost-1", "--format", "csv").stdout.lstrip("\ufeff")
    assert "Zimmerling A. V." in [row["name"] for row in csv.DictReader(sheet.splitlines())]
    assert "Give one of" in command("reviewers", status=2).stderr


def test_person(command):
    assert "Лукашевич Н. В." in command("person", "Loukachevitch").stdout


def test_not_in_takes_a_library(command, authored):
    (row,) = command.jsonl("similar", "sleep-1", "verse-1", "--not-in", authored.folder)
    assert row["hits"] == []


def test_the_api_and_odd_names(authored):
    client = client_of(authored)
    assert client.get("/api/v1/people", params={"name": "Кибрик"}).json()["total"] == 2
    profile = client.get("/api/v1/person", params={"name": "Kibrik A. A."}).json()
    assert profile["coauthors"] == [{"name": "Kutuzov P.", "papers": 1}]
    page = client.get("/person", params={"name": "<b>Marked</b> & Co"}).text
    assert "&lt;b&gt;Marked" in page
    assert "<b>Marked" not in page
    for name, status in (("Hidden H.", 404), ('"', 404), ("", 400)):
        assert client.get("/person", params={"name": name}).status_code == status


def test_from_a_surname_to_a_coauthor_and_a_basket(open_page, authored):  # noqa: F811
    with served(authored) as (site, _):
        page = open_page(f"{site}person?name=Кибрик")
        page.get_by_role("link", name="Kibrik A. E.").click()
        expect(page.get_by_role("heading", name="2 papers")).to_be_visible()
        page.locator(".chips").get_by_role("link", name="Zimmerling").click()
        page.locator(".byline").get_by_role("link", name="Kibrik A. E.").click()
        page.get_by_role("link", name="Русский").click()
        expect(page.get_by_role("heading", name="Соавторы")).to_be_visible()

        page.goto(f"{site}basket?like=sleep-1&like=verse-1")
        own = [authored.get(each).title for each in ("sleep-1", "verse-1")]
        expect(page.locator(".results .keywords").nth(0)).to_contain_text(own[0])
        expect(page.locator(".results .keywords").nth(1)).to_contain_text(own[1])
