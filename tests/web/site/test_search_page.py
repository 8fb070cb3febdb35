import csv
import io
from urllib.parse import urlencode

import pytest
import rispy
from lxml import html
from playwright.sync_api import expect

TITLES = ".results h3 a"


def page_at(client, address, status=200):
    answer = client.get(address)
    assert answer.status_code == status, answer.text
    return html.fromstring(answer.text)


def every_result(client, address):
    links = []
    while address:
        page = page_at(client, address)
        links += page.xpath("//ol[@class='results']//h3/a/@href")
        address = "".join(page.xpath("//a[@rel='next']/@href"))
    assert len(links) == len(set(links))
    return links


@pytest.mark.parametrize(
    "address", ["/?q=sleep+bees+verse&sort=oldest", "/?lang=ru&year_from=2020"]
)
def test_each_count_is_the_length_of_its_list(client, address):
    page = page_at(client, address)
    total = len(every_result(client, address))
    assert page.xpath("normalize-space(//main/h2)") == f"{total} papers"
    counted = page.xpath("//nav[@class='facets']//a[small]")
    assert len(counted) > 4
    for link in counted:
        assert len(every_result(client, link.get("href"))) == int(link.findtext("small"))


def test_the_results_download_whole_and_in_their_order(client, archive):
    page = page_at(client, "/?q=sleep+bees+verse+speech+soil&lang=en&sort=newest&page=2")
    hits = archive.search("sleep bees verse speech soil", lang="en", sort="newest", top=99)
    bibtex, ris, table = (client.get(a) for a in page.xpath("//p[@class='downloads']/a/@href"))
    assert bibtex.text.count("\n}") == len(rispy.loads(ris.text)) == len(hits) > 10
    rows = list(csv.DictReader(io.StringIO(table.content.decode("utf-8-sig"))))
    assert [row["id"] for row in rows] == [hit.id for hit in hits]
    assert rows[0]["abstract"] == archive.get(hits[0].id).text_in("en").abstract
    assert "UNPUBLISHED" not in bibtex.text + ris.text + table.text


def test_a_wrong_operator_leaves_the_query_in_the_box(client):
    page = page_at(client, "/?" + urlencode({"q": "bees year:soon", "ui": "ru"}), 400)
    assert page.xpath("//input[@name='q']/@value") == ["bees year:soon"]
    assert "Проверьте операторы" in page.xpath("string(//*[@role='alert'])")
    assert page.xpath("//details[@class='syntax']/@open")


def test_the_api_gives_notes_and_counts_when_asked(client, archive):
    asked = {"q": "permafrsot -methane", "sort": "newest", "offset": 1}
    answer = client.get("/api/v1/search", params=asked).json()
    hits = archive.search("permafrost -methane", sort="newest", offset=1)
    assert [hit["id"] for hit in answer["hits"]] == [hit.id for hit in hits] != []
    assert ([note["searched"] for note in answer["notes"]], answer["facets"]) == (
        ["permafrost -methane"],
        None,
    )
    facets = client.post("/api/v1/search", json=asked | {"facets": True}).json()["facets"]
    assert facets["total"] == archive.facets("permafrost -methane").total > 0


def test_correct_narrow_sort_and_go_back(open_page, site):
    page = open_page(site, viewport={"width": 360, "height": 700})
    page.locator("#q").fill("vthpkjnf")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Showing results for мерзлота")
    everything = page.locator(TITLES).all_inner_texts()
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    year = page.locator("[data-facet=year] a").first
    count = int(year.locator("small").inner_text())
    year.click()
    expect(page.locator(TITLES)).to_have_count(count)
    page.get_by_title("Remove this filter").click()
    page.get_by_role("link", name="Oldest").click()
    expect(page.get_by_role("link", name="Oldest")).to_have_attribute("aria-current", "true")
    page.go_back()
    expect(page.locator(TITLES)).to_have_text(everything)

    page.get_by_role("link", name="vthpkjnf").click()
    expect(page.get_by_text("Showing results for")).to_have_count(0)
