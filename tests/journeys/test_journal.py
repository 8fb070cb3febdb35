"""A journal keeper's guide, on a real bilingual journal behind a loopback repository."""

import zipfile
from html import escape

from guides import blocks, journal_articles, table_rows
from oai_server import Repository, dc
from playwright.sync_api import expect
from support import Command

PAGE = "guides/journal.md"
ID = "oai:ojs.example.org:article/{}"
ARTICLE = "https://journal.example.org/index.php/vestnik/article/view/{}"
EDITORIAL, READ = 1, 3


def publish(repository, number, *records):
    elements = [dc("identifier", ARTICLE.format(number))]
    for record in records:
        elements.append(dc("title", record["title"], record["lang"]))
        elements.append(dc("description", record["abstract"], record["lang"]))
    repository.publish(number, *elements)


def test_from_the_first_harvest_to_a_restored_backup(guide, data, open_page, host):
    *articles, newest = journal_articles(data)
    read = articles[READ - 2][0]
    # It tells of the article that is read, and so would lead that article's list.
    editorial = {"lang": "ru", "title": "От редакции", "abstract": read["abstract"]}
    paperkin = Command(guide.library)
    journal = host(guide.folder)

    with Repository(page_size=100) as repository:
        guide.stand_ins["https://journal.example.org/index.php/vestnik/oai"] = repository.url
        for number, records in enumerate([[editorial], *articles], EDITORIAL):
            publish(repository, number, *records)
        repository.now = "2024-02-02T03:00:00Z"
        (tag,) = blocks(PAGE, "html")
        (guide.folder / "article.html").write_text(
            '<!doctype html><html lang="ru"><link rel="icon" href="data:,">'
            f'<link rel="canonical" href="{ARTICLE.format(READ)}">'
            f"<body>{tag.replace('https://journal.example.org/', journal)}",
            encoding="utf-8",
        )

        def listed():
            links = open_page(f"{journal}article.html").locator(".paperkin-similar li > a")
            expect(links).to_have_count(5)
            return [int(link.get_attribute("href").rpartition("/")[2]) for link in links.all()]

        def similar(library):
            (answer,) = library.jsonl("similar", ID.format(READ), "--top", 5)
            return [int(hit["id"].rpartition("/")[2]) for hit in answer["hits"]]

        # The journal printed five of its articles twice.
        assert "Read 509: 504 added, 0 updated, 5 merged" in guide("paperkin add").stdout
        assert "ru 504, en 503" in guide("paperkin status").stdout

        rows = table_rows(guide("paperkin evaluate mates").stdout)
        recall = {r["method"]: float(r["recall@1"]) for r in rows if r["direction"] == "all"}
        assert recall["bridge"] > 80 > 20 > recall["bm25"]

        assert similar(paperkin)[0] == EDITORIAL
        assert f" {ID.format(EDITORIAL)}\n" in guide("paperkin search").stdout
        guide("paperkin hide")
        guide("paperkin export site")
        deleted, *_ = before = listed()
        assert before == similar(paperkin)
        assert EDITORIAL not in before

        repository.now = "2024-02-02T12:00:00Z"
        repository.publish(deleted)
        publish(repository, EDITORIAL, editorial | {"title": "От редакции журнала"})
        publish(repository, 1000, *newest)
        assert guide("paperkin add").stdout == (
            "Read 2: 1 added, 1 updated, 0 merged, 0 unchanged, 0 skipped. "
            "Withdrawn by the repository: 1.\n"
        )
        guide("paperkin export site")
        assert not {deleted, EDITORIAL} & set(listed())
        guide("paperkin backup")

    guide("paperkin --library restored restore")
    status = guide("paperkin --library restored status").stdout
    assert status.splitlines()[1:] == paperkin("status").stdout.splitlines()[1:]
    restored = Command(guide.folder / "restored")
    assert restored.jsonl("list") == paperkin.jsonl("list")
    assert len(set(similar(restored)) & set(similar(paperkin))) >= 4

    with zipfile.ZipFile(guide.folder / "submission.docx", "w") as word:
        paragraphs = (
            f"<p><t>{escape(t)}</t></p>" for t in ("Пчёлы танцуют.", newest[0]["abstract"])
        )
        word.writestr("word/document.xml", f"<document>{''.join(paragraphs)}</document>")
    assert "1 of 2 paragraphs" in guide("paperkin similar").stderr
    expect(
        open_page(f"{journal}reuse.html").get_by_role("heading", name="Paragraph 2")
    ).to_be_visible()

    guide("paperkin reviewers")
