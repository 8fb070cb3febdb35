"""The habits of databases' exports."""

import json

import pytest
from reading import items_in, papers_in, papers_of

from paperkin import Skipped
from paperkin.readers.records import Notice

TITLE = "Soil moisture in dry steppe"


def facts(paper):
    return paper.title, paper.authors, paper.venue, paper.year, paper.texts[0].abstract


WHOLE = (TITLE, ("Doe, Jane", "Roe, Rick"), "Soils", 2020, "We measure it.")


@pytest.mark.parametrize(
    "header",
    [
        "Title Primary|Authors, Primary|Periodical Full|Pub Year|Abstract",
        "T1|A1|JF|Y1|N2",
        "primary_title|first_authors|secondary_title|publication_year|notes_abstract",
        "title|contributors|source|publicationDate|abstract",
        "Title|Authors|pubtitle|pubdate|Abstract",
        "Title|Author/s|Source title/Anthology title|PubYear|Abstract",
        "Title|Authors|Journal|Published Year|Abstract",
        "Title-题名|Author-作者|Source-文献来源|PubTime-发表时间|Summary-摘要",
        "Article Title|Author Full Names|Source Title|Early Access Date|Abstract",
    ],
)
def test_a_tools_own_column_names(tmp_path, header):
    content = f"{header}\n{TITLE}|Doe,Jane;Roe,Rick|Soils|NOV 2020|We measure it.\n"
    assert list(map(facts, papers_in(tmp_path / "a.txt", content.replace("|", "\t")))) == [WHOLE]


@pytest.mark.parametrize(
    "record",
    [
        "RT Journal Article|A1 Doe,Jane|A1 Roe,Rick|T1 {}|JF Soils|FD May 2020|AB We measure it.|",
        "Record #1 of 2|AU: Doe, Jane|AU: Roe, Rick|TI: {}|SO: Soils|YR: 2020|AB: We measure it.|",
        "<1>|TI  - {}|AU  - Doe, Jane|AU  - Roe, Rick|SO  - Soils. 3(1), 2020|AB  - We measure it.",
        "1.|TY  - JOUR|T1  - {}|A1  - Doe, Jane; Roe, Rick|JF  - Soils|Y1  - 2020//|"
        "N2  - We measure it.|ER  - |NL  - 1|",
        "TI  - {}|AB  - We measure it.|TY  - JOUR|AU  - Doe, Jane|AU  - Roe, Rick|JO  - Soils|"
        "PY  - 2020|ER  - ",
        "AU  - Doe, Jane|AU  - Roe, Rick|TY  - JOUR|TI  - {}|JO  - Soils|PY  - 2020|"
        "AB  - We measure it.|",
        "AU  - Doe, Jane; Roe, Rick|TI  - {}|JO  - Soils|PY  - 2020|AB  - We measure it.|ER  -",
        "%A Doe, Jane|%A Roe, Rick|%0 Journal Article|%T {}|%J Soils|%D 2020|%X We measure it.|",
    ],
    ids="RefWorks Cochrane Ovid Ovid-RIS late-type no-end no-type EndNote".split(),
)
def test_a_tools_own_tags_in_its_own_order(tmp_path, record):
    content = (record.format(TITLE).replace("|", "\n") + "\n") * 2
    assert list(map(facts, papers_in(tmp_path / "a.txt", content))) == [WHOLE, WHOLE]


@pytest.mark.parametrize(
    ("header", "cells", "paper_id"),
    [
        ("TI,ID,UT", "MODEL,WOS:1", "WOS:1"),
        ("TI,ID,DE", "MODEL,", ""),
        ("Title,ID,PMID", "SOIL; WATER,7", "7"),
        ("TI,ID,TY", "doe20,JOUR", "doe20"),
    ],
)
def test_a_column_named_like_an_id(tmp_path, header, cells, paper_id):
    assert papers_in(tmp_path / "a.csv", f"{header}\n{TITLE},{cells}\n")[0].id == paper_id


@pytest.mark.parametrize(
    "mark",
    ["NA", "nan", "<NA>", "NULL", "None", "#N/A", "\\N", "--", "- % -", "[No abstract available]"],
)
def test_a_placeholder_is_an_empty_field(tmp_path, mark):
    names = "abstract keywords authors venue year lang".split()
    contents = {
        "a.csv": f"title,id,{','.join(names)}\n{TITLE}{f',{mark}' * 7}\n",
        "a.jsonl": json.dumps({"title": TITLE} | dict.fromkeys(names[:4], mark)),
        "a.ris": f"TY  - GEN\nTI  - {TITLE}\nAB  - {mark}\nKW  - {mark}\nAU  - {mark}\nER  - ",
    }
    for name, content in contents.items():
        [paper] = papers_in(tmp_path / name, content)
        assert (paper.id, *facts(paper)) == ("", TITLE, (), "", None, "")
        assert [(text.lang, text.keywords) for text in paper.texts] == [("en", ())]


def test_words_that_look_like_placeholders_stay(tmp_path):
    [paper] = papers_in(tmp_path / "a.csv", "title,authors,keywords\nNo abstract art,Na,NA; null\n")
    assert (paper.title, paper.authors) == ("No abstract art", ("Na",))
    assert paper.texts[0].keywords == ("NA", "null")


@pytest.mark.parametrize("surplus", ["Grant two.", "Grant two.,Grant three."])
def test_a_late_surplus_cell_costs_nothing(tmp_path, surplus):
    header = "Authors,Title,Year,Source title,Abstract,Funding,References,Document Type,Source,EID"
    row = f'"Doe, Jane; Roe, Rick",{TITLE},2020,Soils,We measure it.,Grant.,{surplus},Ice,Article'
    notice, record = items_in(tmp_path / "a.csv", f"{header}\n{row},Scopus,2-s2.0-1\n")
    assert isinstance(notice, Notice)
    assert (facts(record.paper), record.paper.id) == (WHOLE, "2-s2.0-1")


def test_an_unquoted_last_abstract_is_put_together(tmp_path):
    items = items_in(tmp_path / "a.csv", "title,year,abstract\nSoil,2020,We dig, weigh, and dry.\n")
    assert papers_of(items)[0].texts[0].abstract == "We dig, weigh, and dry."


@pytest.mark.parametrize(
    "content", ["title,year,x\nSoil, Water,2020,a\n", "year,title,x\n2020,Soil, water and ice,a\n"]
)
def test_an_early_surplus_cell_is_reported(tmp_path, content):
    assert [type(item) for item in items_in(tmp_path / "a.csv", content)] == [Skipped]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.ris", "TY  - JOUR\nTI  - T\nYR  - 2020\nL3  - 10.1234/a\nER  - "),
        ("a.ris", "TY  - JOUR\nTI  - T\nDA  - 2020/01\nN1  - doi: 10.1234/a\nER  - "),
        ("a.nbib", "PMID- 1\nTI  - T\nDEP - 20200105\nLID - 10.1234/a [doi]"),
        ("a.bib", "@misc{a, title={T}, earlyaccessdate={NOV 2020}, note={DOI: 10.1234/a}}"),
        ("a.json", '{"title":"T","published-online":{"date-parts":[[2020]]},"DOI":"10.1234/a"}'),
        ("a.csv", "TI,PY,EA,DI,DL\nT,NA,NOV 2020,,http://dx.doi.org/10.1234/a"),
    ],
)
def test_a_year_and_a_doi_in_second_choice_fields(tmp_path, name, content):
    [paper] = papers_in(tmp_path / name, content)
    assert (paper.year, paper.doi) == (2020, "10.1234/a")


@pytest.mark.parametrize(
    "written",
    [
        "Doe, Jane (jane@example.org)",
        "Doe, Jane <jane@example.org>",
        "Doe, Jane jane@example.org",
        "Doe, Jane; jane@example.org",
        "Doe, Jane [Author, Reprint Author; E-mail: jane@example.org]",
        "Doe, Jane (57190000000)",
        "Doe, Jane (ORCID: 0000-0002-1825-0097)",
    ],
)
def test_a_name_is_only_a_name(tmp_path, written):
    ris = f"TY  - JOUR\nTI  - T\nAU  - {written}\nAU  - Roe, Rick\nER  - "
    sheet = f'title,authors\nT,"{written}; Roe, Rick"\n'
    for name, content in (("a.ris", ris), ("a.csv", sheet)):
        assert papers_in(tmp_path / name, content)[0].authors == WHOLE[1]


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("given=Anna, family=Berg, prefix=van den, useprefix=true", "van den Berg, Anna"),
        (r"family={G\"{o}del, Esq}, given-i={K}", "Gödel, Esq, K"),
        ('"family=Roe, Sons", given=Rick', "Roe, Sons, Rick"),
        ("Ana {Silva Costa}", "Silva Costa, Ana"),
    ],
)
def test_biblatex_names(tmp_path, written, name):
    [paper] = papers_in(tmp_path / "a.bib", f"@misc{{a, title={{T}}, author={{{written}}}}}")
    assert paper.authors == (name,)


@pytest.mark.parametrize(
    ("title", "read"),
    [
        (r"{{\cyrchar\{CYRL}}\cyre\cyrs}", "Лес"),
        (r"{Sets \{a, b} of soil}", "Sets a, b of soil"),
        (r"{One \{ alone}", "One { alone"),
        ("{Closed} early}", None),
        ("{Closed}}", None),
        ("{{Open}, journal={Soils}}", None),
    ],
)
def test_unbalanced_braces_are_mended_or_reported(tmp_path, title, read):
    content = f"@misc{{a, title={title}, author={{Roe, R.}}, year=2020}}\n@misc{{b, title={{B}}}}"
    first, *_, last = items_in(tmp_path / "a.bib", content)
    if read:
        assert facts(first.paper) == (read, ("Roe, R.",), "", 2020, "")
    else:
        assert isinstance(first, Skipped)
    assert last.paper.title == "B"


def test_a_placeholder_title_yields_to_the_real_one(tmp_path):
    title = "La santé des sols."
    xml = f"<ArticleTitle>[Not Available].</ArticleTitle><VernacularTitle>{title}</VernacularTitle>"
    for name, content in (
        ("a.xml", f"<PubmedArticle>{xml}</PubmedArticle>"),
        ("a.nbib", f"PMID- 1\nTI  - [Not Available].\nTT  - {title}"),
    ):
        assert [text.title for text in papers_in(tmp_path / name, content)[0].texts] == [title]


@pytest.mark.parametrize("chapter", [TITLE, ""])
def test_a_pubmed_book(tmp_path, chapter):
    people = "<AuthorList Type='{}'><Author><LastName>{}</LastName></Author></AuthorList>"
    [paper] = papers_in(
        tmp_path / "a.xml",
        "<PubmedBookArticle><BookDocument><PMID>7</PMID><Book><BookTitle>Soils</BookTitle>"
        f"<PubDate><Year>2020</Year></PubDate>{people.format('editors', 'Roe')}</Book>"
        f"{chapter and f'<ArticleTitle>{chapter}</ArticleTitle>'}{people.format('authors', 'Doe')}"
        "</BookDocument></PubmedBookArticle>",
    )
    assert facts(paper) == (chapter or "Soils", ("Doe",), "Soils" if chapter else "", 2020, "")


def test_a_body_is_in_the_language_of_most_of_it(tmp_path):
    spanish = "Medimos el contenido de agua del suelo en diez sitios de la estepa seca. " * 8
    english = "We measure the water content of the soil at ten sites in the dry steppe. " * 20
    front = f"<front><article-meta><title-group><article-title>{TITLE}</article-title>"
    [paper] = papers_in(
        tmp_path / "a.xml",
        f"<article>{front}</title-group></article-meta></front>"
        f"<body><p>{spanish}</p><p>{english}</p></body></article>",
    )
    assert [text.lang for text in paper.texts] == ["en"]


@pytest.mark.parametrize(
    "content",
    [
        "Saved records\n\nTI\tAU\tPY\nSoil\tDoe, J\t2.020E+03\n",
        "RT Journal Article\rA1\xa0Doe, J\rT1 Soil\rYR 2020\r",
        'TI,AU,Funding,PY,\nSoil,"Doe, J",,2020,\n',
    ],
)
def test_an_export_as_it_was_saved_again(tmp_path, content):
    [paper] = papers_in(tmp_path / "a.txt", content)
    assert facts(paper) == ("Soil", ("Doe, J",), "", 2020, "")
