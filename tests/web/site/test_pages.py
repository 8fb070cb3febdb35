from pathlib import Path
from urllib.parse import urlencode

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po
from lxml import html
from sites import MARKUP, ODD_ID, SHOWN, client_of, start_study
from support import put_papers

import paperkin.web
from paperkin import Library, Paper, Text
from paperkin.store.topics import Topic
from paperkin.web.display import excerpt
from paperkin.web.translation import LOCALES

PAGES = ["/", "/?q=sleep", "/basket", "/overview", "/map", "/map?colour=topic"]


def page_at(client, address, status=200, **headers):
    answer = client.get(address, headers=headers)
    assert answer.status_code == status, answer.text
    return html.fromstring(answer.text)


def titles(page):
    return page.xpath("//ol[@class='results']//h3/a/text()")


def test_paging_reaches_every_paper_once(client):
    seen, address = [], "/"
    while address:
        page = page_at(client, address)
        seen += titles(page)
        address = "".join(page.xpath("//a[@rel='next']/@href"))
    assert len(seen) == len(set(seen)) == SHOWN


def test_a_ranking_continues_on_its_second_page(client, archive):
    liked = ["sleep-1", "verse-1", "speech-1", "burials-1"]
    hits = archive.similar(liked, top=20)
    page = page_at(client, "/basket?" + urlencode({"like": liked, "page": 2}, doseq=True))
    assert titles(page) == [archive.get(hit.id).title_in("en") for hit in hits[10:]] != []


@pytest.mark.parametrize(
    ("query", "accepted", "title", "abstract"),
    [
        ("", "de, ru;q=0.9, en;q=0.8", "Таяние мерзлоты в тундре", "Мёрзлый грунт оттаивает."),
        ("&ui=en", "ru", "Permafrost thaw in the tundra", "Frozen ground thaws."),
        ("&ui=xx", "de", "Permafrost thaw in the tundra", "Frozen ground thaws."),
    ],
)
def test_a_paper_is_shown_in_the_readers_language(client, query, accepted, title, abstract):
    page = page_at(client, f"/paper?id=permafrost-both{query}", **{"Accept-Language": accepted})
    assert page.xpath("//h1/text()") == [title]
    assert page.xpath("//article/p[@class='abstract']/text()") == [abstract]
    assert len(page.xpath("//details/p[@class='abstract']")) == 1


def test_a_full_text_is_only_excerpted(client):
    text = page_at(client, "/paper?" + urlencode({"id": ODD_ID})).text_content()
    assert "A nap helps memory." in text
    assert "UNPUBLISHED" not in text


@pytest.mark.parametrize(
    ("words", "cut"),
    [
        ("", ""),
        ("a", "a"),
        ("one two three four", "one two…"),
        ("one two, three", "one two…"),
        ("永久冻土" * 5, "永久冻土永久冻土永久…"),
    ],
)
def test_excerpt(words, cut):
    assert excerpt(words, 10) == cut


def test_a_topics_list_is_named_and_leaves_the_filters_shut(client):
    def shown(query):
        page = page_at(client, f"/?topic=Permafrost&ui=ru{query}")
        return page.xpath("normalize-space(//main/h2[last()])"), bool(page.xpath("//details/@open"))

    assert shown("") == ("Вечная мерзлота · 6 статей", False)
    assert shown("&q=permafrost") == ("Вечная мерзлота · 6 статей", True)


def test_a_basket_outlives_a_missing_paper(client):
    page = page_at(client, "/basket?like=gone&like=editorial&like=verse-1")
    assert len(page.xpath("//ul[@class='basket']/li")) == 1
    assert titles(page)


def test_a_basket_follows_a_paper_that_is_merged_into_another(tmp_path, lexical_default):
    with Library.open(tmp_path) as library:
        library.add(
            Paper(name, (Text(title=f"Bees of {name}"),)) for name in ("kept", "old", "new")
        )
        library.merge("kept", "old")
        client = client_of(library)
        for basket in ("like=old", "like=kept&like=old", "like=kept&unlike=old"):
            page = page_at(client, f"/basket?{basket}")
            assert titles(page) == ["Bees of new"]
            (removal,) = page.xpath("//ul[@class='basket']//a[@class='remove']/@href")
            assert removal == "./basket"
        assert client.get("/papers.bib?id=old&id=kept").text.count("Bees of kept") == 1
        assert "Bees of kept" in client.get("/papers.bib?id=old").text


@pytest.mark.parametrize(
    ("address", "status"),
    [("/paper?id=editorial", 404), ("/a/b/c", 404), ("/?year_from=soon", 400), ("/?q=%3F", 200)],
)
def test_a_failure_is_a_page_of_the_site(client, address, status):
    page = page_at(client, address, status)
    assert client.get(client.base_url.join(address).join(page.xpath("//link/@href")[1])).is_success


@pytest.mark.parametrize("address", PAGES)
def test_an_empty_library_has_its_pages(tmp_path, address):
    with Library.open(tmp_path) as library:
        assert titles(page_at(client_of(library), address)) == []


def test_users_text_stays_text_and_links_are_http(tmp_path):
    text = Text("en", f"Sleep {MARKUP}", f"Sleep and naps {MARKUP}", keywords=(MARKUP,))
    facts = ((MARKUP,), (MARKUP,), MARKUP, 2020, "", "javascript:alert(1)")
    papers = [Paper(f"{number}{MARKUP}", (text,), *facts) for number in range(3)]
    named = urlencode({"id": papers[0].id, "like": papers[1].id, "q": f"sleep {MARKUP}"})
    with put_papers(Library.open(tmp_path), papers) as library:
        library.topics.replace([Topic(f"Sleep {MARKUP}", url="javascript:alert(1)")])
        secret = start_study(library, "markup")[1]["script"]
        client = client_of(library)
        for path in ["", "paper", "basket", "overview", "map", f"rate/{secret}/pair"]:
            page = page_at(client, f"/{path}?{named}&colour=topic")
            assert MARKUP in page.text_content()
            assert not page.xpath("//*[@onerror]")
            assert all(link.startswith((".", "#")) for link in page.xpath("//@href | //@src"))
        assert client.get(f"/api/v1/papers?{named}").json()["papers"][0]["url"] is None


@pytest.mark.parametrize("path", sorted(LOCALES.glob("*.po")), ids=lambda path: path.name)
def test_every_message_is_translated_and_none_is_left_over(path):
    sources = [("**.py", "python"), ("**.html", "jinja2")]
    found = extract_from_dir(Path(paperkin.web.__file__).parent, sources)
    used = {tuple(filter(None, m)) if isinstance(m, tuple) else (m,) for _, _, m, _, _ in found}
    with path.open("rb") as file:
        catalogue = read_po(file)
    translated = [m.id for m in catalogue if m.id and m.string and all(m.string)]
    assert {m if isinstance(m, tuple) else (m,) for m in translated} == used
    assert not list(catalogue.check())


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ("author=Yolkin", "1 статья"),
        ("lang=any&page=2", "62 статьи"),
        ("author=Nobody", "0 статей"),
    ],
)
def test_russian_plurals(client, query, count):
    assert page_at(client, f"/?ui=ru&{query}").xpath("normalize-space(//h2)") == count
