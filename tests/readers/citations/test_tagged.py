import pytest
from reading import items_in, papers_in, titles


@pytest.fixture
def path(tmp_path):
    return tmp_path / "export.txt"


def test_two_abstracts_in_two_languages_are_both_kept(path):
    [paper] = papers_in(
        path,
        "TY  - JOUR\nTI  - Разметка\nAB  - Мы описываем\nразметку.\nAB  - We describe the markup.\n"
        "N2  - We describe the markup.\nER  - \n",
    )
    assert [(text.lang, text.abstract) for text in paper.texts] == [
        ("ru", "Мы описываем разметку."),
        ("en", "We describe the markup."),
    ]


@pytest.mark.parametrize(
    "content",
    [
        "TY  - JOUR\nTI  - One\nER  - \nTY  - JOUR\nTI  - Two",
        "TY  - JOUR\nTI  - One\n\nTY  - JOUR\nTI  - Two\n",
        "\ufeffTY  - JOUR\nTI  - One\nER  -\n\ufeffTY  - JOUR\nTI  - Two\nER  -",
        "Provider: A\n\n1.\nTY - JOUR\nT1 - One\nER -\n\n2.\nTY - JOUR\nT1 - Two\nER -\n",
        "TY  - JOUR\nTI  - One\nER  - \nTI  - Two\nER  - \n",
        "1.\nTY  - JOUR\nT1  - One\nER  -\nNL  - A\n\n2.\nTY  - JOUR\nT1  - Two\nER  -\nNL  - A",
    ],
)
def test_no_record_is_lost_to_a_missing_or_odd_tag(path, content):
    assert titles(papers_in(path, content)) == ["One", "Two"]


def test_markup_in_an_abstract_is_cleaned(path):
    [paper] = papers_in(path, "TY  - JOUR\nAB  - <p>If&amp;nbsp;x<y, <i>then</i></p>\nER  - ")
    assert paper.texts[0].abstract == "If x<y, then"


def test_a_record_with_no_text_is_skipped_at_its_line(path):
    _, skipped = items_in(path, "TY  - JOUR\nTI  - One\nER  - \n\nTY  - JOUR\nPY  - 2020\nER  - ")
    assert (skipped.place, skipped.reason) == (f"{path}, line 5", "no title, abstract or body")


@pytest.mark.parametrize(
    "content",
    [
        "TY  - JOUR\nTI  - A long\ntitle\nAU  - Doe, Jane\nAU  - Roe, Rick\nPY  - 2020///\n"
        "T2  - Mind\nKW  - one\ntwo words\nDO  - 10.1234/a\nSP  - 1\nEP  - 9\nER  - ",
        "PMID- 1\nDP  - 2020 Mar\nTI  - A long\n      title\nPG  - 1-9\nLID - S01 [pii]\n"
        "LID - 10.1234/a [doi]\nFAU - Doe, Jane\nAU  - Doe J\nFAU - Roe, Rick\nAU  - Roe R\n"
        "PT  - Journal Article\nJT  - Mind\nOT  - one\nOT  - *two words\n",
        "FN Web of Science\nVR 1.0\nPT J\nAU Doe, J\n   Roe, R\nAF Doe, Jane\n   Roe, Rick\n"
        "TI A long\n   title\nSO Mind\nDE one; two\n   words\nPY 2020\nBP 1\nEP 9\nDI 10.1234/a\n"
        "ER\n\nEF",
        "%0 Journal Article\n%T A long title\n%A Doe, Jane\n%A Roe, Rick\n%J Mind\n%D 2020\n"
        "%K one\ntwo words\n%P 1-9\n%R 10.1234/a\n",
        "OWN - ERIC\nTI  - A long title\nISSN - ISSN-1234-5678\nAU  - Doe, Jane\nAU  - Roe, Rick\n"
        "OT  - one\nOT  - two words\nJT  - Mind\nAID - http://dx.doi.org/10.1234/a\nPG  - 1-9\n"
        "DP  - 2020\nPT  - Journal Article\n",
        "%T A long title\n%0 Journal Article\n%A Doe, Jane\n%A Roe, Rick\n%J Mind\n%D 2020\n"
        "%K one\ntwo words\n%P 1-9\n%R 10.1234/a\n",
    ],
    ids=["RIS", "MEDLINE", "Web of Science", "EndNote", "ERIC", "EndNote, title first"],
)
def test_each_dialect_gives_the_same_paper(path, content):
    paper, repeated = papers_in(path, f"{content}\n{content}")
    assert paper == repeated
    assert (paper.title, paper.venue, paper.year) == ("A long title", "Mind", 2020)
    assert (paper.authors, paper.doi) == (("Doe, Jane", "Roe, Rick"), "10.1234/a")
    assert paper.texts[0].keywords == ("one", "two words")
    assert paper.citation == {"type": "article", "pages": "1-9"}


@pytest.mark.parametrize(
    ("tags", "expected", "venue"),
    [
        ("BT  - A book", ["A book"], ""),
        ("TI  - A chapter\nBT  - A book", ["A chapter"], "A book"),
        ("TI  - Old papers\nST  - Старые газеты", ["Old papers", "Старые газеты"], ""),
        ("TI  - Old papers: a study\nST  - Papers", ["Old papers: a study"], ""),
        ("TI  - BERT: обзор моделей\nST  - BERT", ["BERT: обзор моделей"], ""),
    ],
)
def test_titles_under_other_tags(path, tags, expected, venue):
    [paper] = papers_in(path, f"TY  - GEN\n{tags}\nER  - \n")
    assert ([text.title for text in paper.texts], paper.venue) == (expected, venue)
