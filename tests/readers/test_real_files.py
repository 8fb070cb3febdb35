"""Files as people keep them, against what `expected.json` says of each."""

import json

import pytest
from reading import items_in, papers_in, papers_of
from support import DATA

LIST = DATA / "files" / "expected.json"
EXPECTED = json.loads(LIST.read_text(encoding="utf-8")) if LIST.exists() else {}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_real_file_agrees_with_its_description(data, name):
    expected = EXPECTED[name]
    items = items_in(data / "files" / name)
    papers = papers_of(items)
    first = papers[0]
    assert len(items) == expected["records"]
    assert len(papers) >= expected.get("least", expected["records"])
    assert first.title.replace("-", "") == expected["title"].replace("-", "")
    assert (first.year, first.lang) == (expected["year"], expected["language"])
    if "compare the surname only" in expected["note"]:
        assert expected["first_author"].partition(",")[0] in first.authors[0]
    else:
        assert first.authors[0] == expected["first_author"]
    abstracts = " ".join(text.abstract for paper in papers for text in paper.texts)
    assert expected.get("phrase", "").lower() in abstracts.lower()


@pytest.mark.parametrize(
    ("name", "languages", "cited"),
    [
        ("ru_regional_geosystems.pdf", ["ru", "en"], "Venture Capital Clusters"),
        ("ru_conference_cli.pdf", ["ru", "en"], "Модернизация экономики малых городов"),
        ("en_legal_geography.pdf", ["en"], "Does geographical concentration affect"),
        ("en_twocolumn_naacl.pdf", ["en"], "Isabelle Augenstein"),
    ],
)
def test_a_real_pdf_has_its_abstracts_and_no_references(data, name, languages, cited):
    [paper] = papers_in(data / "files" / name)
    assert [text.lang for text in paper.texts if text.title and text.abstract] == languages
    assert len(paper.texts[0].body) > 5000
    assert cited not in " ".join(text.content for text in paper.texts)


def test_the_catalogue_gives_the_same_papers_as_its_jsonl(data):
    catalogue = papers_in(data / "rusnlp" / "catalogue.sqlite")
    assert len(catalogue) == 2065
    assert catalogue == papers_in(data / "rusnlp" / "papers.jsonl")
