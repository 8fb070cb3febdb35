"""The widget on a journal's page of another origin, from a running site and from static files."""

import itertools
import os

import pytest
from playwright.sync_api import expect
from sites import MARKUP, article_url, hosted, served
from support import Command, put_papers

from paperkin import Library, Paper, Text, UsageError
from paperkin.web.widget.static_site import export_widget

DOI = '<meta name="citation_doi" content="10.1234/sample/sleep-1">'
ITEMS = ".paperkin-similar li > :first-child"


@pytest.fixture(scope="module")
def exported(archive, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported")
    Command(archive._database.folder)("export", "site", folder)
    with hosted(folder) as address:
        yield address


@pytest.fixture(params=["site", "exported"])
def source(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def journal(open_page, host, tmp_path):
    address, visits = host(tmp_path), itertools.count()

    def publish(source, head="", options="", before="", lang="en", in_head=False, tab=None, **page):
        tag = f'<script async src="{source}widget.js" {options}></script>'
        (tmp_path / "article.html").write_text(
            f'<!doctype html><html lang="{lang}"><meta charset="utf-8">'
            f'<link rel="icon" href="data:,">{head}{tag * in_head}'
            f"<body><article>{before}</article><aside></aside>{tag * (not in_head)}",
            encoding="utf-8",
        )
        if tab:
            tab.goto(f"{address}article.html?{next(visits)}")
        return tab or open_page(f"{address}article.html", **page)

    return publish


@pytest.mark.parametrize(
    ("head", "paper_id"),
    [
        (DOI, "sleep-1"),
        ('<meta name="dc.identifier.doi" content="doi:10.1234%2FSAMPLE/verse-2">', "verse-2"),
        (
            '<link rel="canonical"'
            ' href="http://www.Journal.example/j/ru/article/view/verse-1/7?locale=ru_RU#top">',
            "verse-1",
        ),
        (
            '<meta name="citation_doi" content="10.1234/unknown">'
            '<meta name="citation_title" content="ТАЯНИЕ МЁРЗЛОТЫ — в тундре.">',
            "permafrost-both",
        ),
    ],
    ids=["doi", "doi respelled", "address", "title"],
)
def test_it_finds_the_pages_paper(journal, source, archive, head, paper_id):
    page = journal(source, head, 'data-top="3"')
    similar = [archive.get(hit.id) for hit in archive.similar(paper_id, top=3)]
    expect(page.locator(ITEMS)).to_have_text([paper.title_in("en") for paper in similar])
    assert similar
    assert page.context.cookies() == []


def test_in_the_head_of_a_russian_page(journal, source):
    page = journal(source, options='data-doi="10.1234/sample/verse-3"', lang="ru-RU", in_head=True)
    expect(page.locator("article > section h2")).to_have_text("Похожие статьи")
    assert page.locator(f'a[href="{article_url("verse-1")}"]').count() == 1


def test_it_asks_only_when_the_reader_comes_near(journal, source):
    page = journal(source, DOI, 'data-target="aside"', '<div style="height: 5000px"></div>')
    expect(page.locator("aside section")).to_be_attached()
    page.wait_for_load_state("networkidle")
    assert page.evaluate("performance.getEntriesByType('resource').length") == 1
    page.keyboard.press("End")
    expect(page.locator(f"aside {ITEMS}").first).to_be_visible()


@pytest.mark.parametrize("doi", ["10.1234/unknown", "10.1234/editorial"])
def test_an_unknown_or_hidden_paper_shows_nothing(journal, source, doi):
    page = journal(source, options=f'data-doi="{doi}"')
    page.wait_for_function("performance.getEntriesByType('resource').length > 1")
    expect(page.locator("section")).to_have_count(0)


def test_a_failing_host_shows_nothing(journal, source):
    page = journal(source, DOI, before='<div style="height: 5000px"></div>', may_log=True)
    expect(page.locator("section")).to_be_attached()
    page.route("**/*", lambda route: route.abort())
    page.keyboard.press("End")
    expect(page.locator("section")).to_have_count(0)


def test_text_stays_text_and_a_new_export_drops_what_was_removed(journal, tmp_path):
    papers = [
        Paper(name, (Text("en", f"Sleep {MARKUP}"),), doi=f"10.1234/{name}", url="javascript:f()")
        for name in ("one", "two", "three")
    ]
    folder = tmp_path / "widget"
    with put_papers(Library.open(tmp_path / "library"), papers) as library:
        export_widget(library, folder, 5, "any")
        (folder / "lists" / "keepers.js").write_text("")
        library.remove("three")
        assert export_widget(library, folder, 5, "any") == 2
    assert len(list(folder.glob("lists/*"))) == 3
    page = journal("widget/", options='data-doi="10.1234/one"')
    expect(page.locator(ITEMS)).to_have_text([f"Sleep {MARKUP}"])
    expect(page.locator(ITEMS)).to_have_attribute("href", "https://doi.org/10.1234/two")


@pytest.fixture(scope="module")
def odd_journals(tmp_path_factory):
    """Papers at unusual addresses: their library, its two sources and its static files."""
    folder = tmp_path_factory.mktemp("odd")
    urls = ["https://журнал.example/a?id=1", "https://root.example/article/view/2", article_url(3)]
    papers = [
        Paper(str(n), (Text("en", f"Sleep {n}"),), doi=f"10.1234/{n}", url=url)
        for n, url in enumerate(urls, 1)
    ]
    papers.append(Paper("rtl", (Text("he", "שינה (sleep)!"),)))
    with put_papers(Library.open(folder / "library"), papers) as library:
        export_widget(library, folder / "files")
        with served(library) as (site, _), hosted(folder / "files") as files:
            yield library, {"site": site, "files": files}, folder / "files"


def meta(**tags):
    return "".join(f'<meta name="citation_{name}" content="{tags[name]}">' for name in tags)


@pytest.mark.parametrize("kind", ["site", "files"])
def test_which_pages_get_a_list(journal, odd_journals, kind):
    source, host = odd_journals[1][kind], "журнал".encode("idna").decode()
    page = None
    for head, body, count in [
        (meta(public_url=f"https://{host}.example/a?utm_source=mail&id=1"), "", 3),
        (meta(public_url="https://журнал.example/a?id=1"), "", 3),
        (meta(public_url="https://root.example/en/article/view/2/5"), "", 3),
        (meta(public_url="https://journal.example/j/yue/article/view/3"), "", 3),
        (meta(title="Sleep 3"), "<style>section:empty { display: none !important }</style>", 3),
        (meta(title="Sleep 3", doi="10.1234/other"), "", 0),
        (meta(title="Sleep 3", public_url=article_url(4)), "", 0),
        (meta(doi="10.1234/3"), '<div id="pdfCanvasContainer" class="galley_view"></div>', 0),
    ]:
        page = journal(source, head, before=body, tab=page)
        expect(page.locator("section:empty")).to_have_count(0)
        assert page.locator(ITEMS).count() == count, head


def test_a_hidden_paper_leaves_the_list_at_once(journal, odd_journals):
    library, sources, files = odd_journals
    for path in files.rglob("*.js"):
        os.utime(path, (0, 0))  # Browsers keep an old file for long.
    pages = [journal(source, meta(doi="10.1234/1"), lang="rus") for source in sources.values()]
    for page in pages:
        expect(page.locator("h2")).to_have_text("Похожие статьи")
        expect(page.get_by_text("שינה")).to_have_css("direction", "rtl")
    library.hide("rtl")
    export_widget(library, files)
    for page in pages:
        page.goto(f"{page.url}?again")
        expect(page.locator(ITEMS)).to_have_count(2)
    library.hide("rtl", undo=True)
    export_widget(library, files)


@pytest.mark.parametrize("name", ["widget.js", "keys/7.js"])
def test_an_export_spares_a_file_that_is_not_ours(archive, tmp_path, name):
    (tmp_path / "keys").mkdir()
    (tmp_path / name).write_text("theirs()", encoding="ascii")
    with pytest.raises(UsageError, match="is not Paperkin's"):
        export_widget(archive, tmp_path)
    assert [path.read_bytes() for path in tmp_path.rglob("*.js")] == [b"theirs()"]
