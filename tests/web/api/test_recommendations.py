"""Semantic Scholar's own client, pointed at a running site."""

import pytest
from fastapi.testclient import TestClient
from semanticscholar import SemanticScholar
from semanticscholar.SemanticScholarException import (
    BadQueryParametersException,
    InternalServerErrorException,
    ObjectNotFoundException,
)
from sites import article_url, client_of
from stand_ins import stand_in

from paperkin import Library, UnavailableError

ROUTE = "/recommendations/v1/papers/"


@pytest.fixture
def scholar(site):
    return SemanticScholar(api_url=site.rstrip("/"), retry=False)


def test_for_one_paper_with_the_clients_default_fields(scholar, archive):
    found = scholar.get_recommended_papers("DOI:10.1234/Sample/sleep-1", pool_from="all-cs")
    assert [p.paperId for p in found] == [hit.id for hit in archive.similar("sleep-1", top=100)]
    given, paper = next(p for p in found if p.paperId == "sleep-3"), archive.get("sleep-3")
    assert (given.title, given.year, given.journal.name) == (paper.title, paper.year, paper.venue)
    assert (given.abstract, given.url) == (paper.texts[0].abstract, article_url("sleep-3"))
    assert given.externalIds["DOI"].lower() == "10.1234/sample/sleep-3"
    assert given.citationStyles["bibtex"].startswith("@")
    assert given.raw_data["citationCount"] is None


@pytest.mark.parametrize("negative", [None, ["permafrost-3"]])
def test_for_lists(scholar, archive, negative):
    like = ["permafrost-1", "permafrost-2"]
    found = scholar.get_recommended_papers_from_lists(like, negative, ["authors.name"], limit=4)
    hits = archive.similar(like, unlike=negative or (), top=4)
    assert [paper.paperId for paper in found] == [hit.id for hit in hits]
    assert [author.name for paper in found for author in paper.authors] == ["Ёлкин А. А."]


def test_errors_become_the_clients_exceptions(scholar):
    with pytest.raises(ObjectNotFoundException, match=r"10\.1234/missing"):
        scholar.get_recommended_papers("DOI:10.1234/missing")
    with pytest.raises(BadQueryParametersException, match="colour"):
        scholar.get_recommended_papers("sleep-1", fields=["title", "colour"])
    with pytest.raises(BadQueryParametersException, match="at least one"):
        scholar.get_recommended_papers_from_lists([], ["sleep-1"])


@pytest.mark.parametrize("fault", [UnavailableError("The secret folder."), RuntimeError("secret")])
def test_a_failure_of_the_server_becomes_the_clients_exception(tmp_path, fault):
    def fail(*arguments):
        raise fault

    def pass_on(asked):
        answer = client.get(asked.path)
        return answer.status_code, answer.content

    with Library.open(tmp_path) as library, stand_in(pass_on) as address:
        client = TestClient(client_of(library).app, raise_server_exceptions=False)
        library._database.rows = fail
        with pytest.raises(InternalServerErrorException, match=r"^The (library is|server)"):
            SemanticScholar(api_url=address, retry=False).get_recommended_papers("sleep-1")


def test_without_fields_a_paper_has_its_id_and_title(client):
    (paper,) = client.get(f"{ROUTE}forpaper/sleep-1?limit=1").json()["recommendedPapers"]
    assert paper.keys() == {"paperId", "title"}


@pytest.mark.parametrize(
    ("query", "body"),
    [
        ("?limit=501", '{"positivePaperIds": ["sleep-1"]}'),
        ("", '{"positivePaperIds": "sleep-1"}'),
        ("", '{"positivePaperIds": null}'),
        ("", '{"positivePaperIds": ["\\ud800"]}'),
        ("", "{"),
        ("", ""),
    ],
)
def test_a_bad_request_is_400_with_an_error(client, query, body):
    answer = client.post(ROUTE + query, content=body)
    assert (answer.status_code, list(answer.json())) == (400, ["error"])
