"""What the library's own words say about a typed query."""

import pytest

from paperkin import Library, Paper, Text

PAPERS = {
    "recipe": ("en", "A data recipe for fine-grained tagging", "Anna Smith"),
    "pairs": ("en", "Byte pair encoding and the output quality of data", "Boris Data"),
    "entail": ("en", "Lexical entailment from fine-grained data", "Zoe Fine"),
    "roman": ("en", "Hate speech in Roman Urdu", "Karl Frank"),
    "bees": ("fr", "La ruche et les abeilles pendant la saison froide", "Alice Data"),
    "hives": ("fr", "Les ruches de la montagne et leur miel", "Anne Frank"),
    "honey": ("fr", "Le miel des abeilles de la plaine", "Adam Fine"),
    "wax": ("fr", "La cire des abeilles et son usage", "Roman Yin"),
}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    with Library.open(tmp_path_factory.mktemp("reading")) as library:
        library.add(
            Paper(name, (Text(lang, title),), (author,))
            for name, (lang, title, author) in PAPERS.items()
        )
        yield library


@pytest.mark.parametrize(
    ("query", "paper"),
    [("pair encoding", "pairs"), ("output quality", "pairs"), ("lexical entailment", "entail")],
)
def test_two_words_are_in_the_language_whose_texts_have_them(library, query, paper):
    assert library.search(query, lang="same")[0].id == paper


@pytest.mark.parametrize(
    ("query", "paper"),
    [
        ("A Data Study of Byte Pair Encoding", "pairs"),
        ("Output Quality of Data: A Byte Study", "pairs"),
        ("Hate Speech with FRANK: A Study of Urdu", "roman"),
    ],
)
def test_an_article_in_a_title_is_no_initial(library, query, paper):
    assert library.search(query)[0].id == paper


def test_a_preposition_in_a_title_is_no_surname(library):
    assert "roman" in dict(library.search("Hate Speech in Roman Urdu")[0].because)


@pytest.mark.parametrize("query", ["A Data", "Data A", "A. Data abeilles", "abeilles Data A."])
def test_an_initial_keeps_a_namesakes_paper_out(library, query):
    found = {hit.id for hit in library.search(query)}
    assert "bees" in found
    assert "pairs" not in found
