"""Every count is the length of the list that it links to, and nothing is left out unsaid."""

import re

import pytest
from lxml import html
from sites import client_of
from support import put_papers

from paperkin import Library, Paper, Text, Topic


@pytest.fixture(scope="module")
def odd_client(tmp_path_factory):
    """Venues within one another's names, papers in two languages, and papers of two topics."""
    texts = [Text("ru", "Пчёлы и сон"), Text("en", "Bees and sleep"), Text("en", "Bees")]
    venues = ["Notes", "Notes", "NOTES", "Field Notes", '"Field" Notes']
    papers = [
        Paper(str(n), tuple(texts[n % 3 : 2] or texts[2:]), venue=venue, year=2000 + n % 2)
        for n, venue in enumerate(venues)
    ]
    with put_papers(Library.open(tmp_path_factory.mktemp("counts")), papers) as library:
        library.topics.replace([Topic("Bees"), Topic("Bee"), Topic("Sleep")])
        yield client_of(library)


def page_at(client, address):
    return html.fromstring(client.get(address).text)


def listed(client, address):
    return len(page_at(client, address).xpath("//ol[@class='results']//h3"))


def test_the_overviews_counts(odd_client):
    rows = page_at(odd_client, "/overview").xpath("//tr")
    counts = {row.findtext("th/a"): int(row[-1].text) for row in rows}
    assert counts.items() >= {"English": 5, "Russian": 2, "Notes": 3, "Field Notes": 1}.items()
    assert counts == {
        r.findtext("th/a"): listed(odd_client, r.find("th/a").get("href")) for r in rows
    }
    served = odd_client.get("/api/v1/overview").json()
    assert (served["papers"], served["text_languages"]) == (5, {"en": 5, "ru": 2})
    (venue,) = page_at(odd_client, "/paper?id=0").xpath("//article//a[.='Notes']/@href")
    assert listed(odd_client, venue) == 3


@pytest.mark.parametrize("colour", ["lang", "topic"])
def test_the_maps_counts(odd_client, colour):
    sizes = []
    for choice, size in page_at(odd_client, f"/map?colour={colour}").xpath("//li[@data-group]"):
        lit = page_at(odd_client, choice.get("href")).find_class("singled")
        assert len(lit) == int(size.text.split()[0]) == listed(odd_client, size.get("href"))
        sizes.append(len(lit))
    assert sum(sizes) > 5


def test_papers_that_have_gone_are_mentioned(client):
    page = page_at(client, "/basket?like=gone&unlike=editorial&like=verse-1")
    (notice,) = page.find_class("notice")
    assert "2 papers of this basket are no longer" in notice.text
    assert notice.find("a").get("href") == "./basket?like=verse-1"
    assert client.get("/papers.bib?id=verse-1&id=editorial").text.startswith("% Papers left out")
    for empty in ["papers.bib?id=nope", "papers.bib?id=editorial", "results?format=ris&q=%3F"]:
        assert client.get(empty).status_code == 404


@pytest.mark.parametrize(
    "address",
    ["/?page=0", "/paper?", "/paper?id=nope", "/?q=сон&lang=ъъ", "/?q=year:ъ", "/rate/ъ?"],
)
def test_a_russian_error_page_is_in_russian(client, address):
    answer = client.get(f"{address}&ui=ru")
    said = html.fromstring(answer.text).xpath("//*[@class='hero' or @role='alert']//text()")
    assert answer.is_client_error
    assert re.findall("[A-Za-z]+", re.sub("«.*»", "", " ".join(said))) == []
