"""Tags, collections and the addresses of merged papers, wherever the papers are."""

from contextlib import closing

import pytest
from sites import client_of
from zotero_folder import Zotero

from paperkin import Filter, Labels, Library, Paper, Text


def _paper(name, doi="", url=""):
    return Paper(name, (Text("en", f"Forest {name}"),), doi=doi, url=url)


@pytest.fixture(scope="module")
def served(tmp_path_factory, serve):
    folder = tmp_path_factory.mktemp("labels")
    with closing(Zotero(folder / "Zotero")) as zotero, Library.open(folder / "library") as library:
        a, b, c, d = (zotero.item(title=f"Forest {name * 4}", citationKey=name) for name in "abcd")
        zotero.collection("Methods", b, d, parent=zotero.collection("Thesis", a))
        zotero.collection("Old methods*", c)
        for item, tag in ((a, "Ёлки"), (b, "to read"), (c, "read"), (c, "to read"), (d, "secret")):
            zotero.tag(item, tag)
        library.add(
            zotero.folder,
            _paper("first", "10.1000/first", "https://a.example/1"),
            _paper("second", "10.1000/second", "https://a.example/2"),
            _paper("third", "10.1000/third", "https://a.example/shared"),
            _paper("owner", url="https://a.example/shared"),
        )
        library.hide("d")
        library.merge("second", "third")
        library.merge("first", "second")
        yield serve(library, "labels")


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        (Filter(tag="елки"), "a"),
        (Filter(tag="read"), "c"),
        (Filter(tag="secret"), ""),
        (Filter(collection="thesis"), "ab"),
        (Filter(collection="Methods"), "b"),
        (Filter(collection="Thesis/Methods/"), "b"),
        (Filter(collection="Old methods*"), "c"),
        (Filter(collection="*"), ""),
        (Filter(collection="Thesis", tag="To read"), "b"),
    ],
)
def test_what_a_label_lets_through(served, where, expected):
    assert sorted(hit.id for hit in served.finder.search("forest", where=where)) == [*expected]
    assert sorted(paper.id for paper in served.collection.browse(where)[1]) == [*expected]


def test_the_site_counts_shows_and_filters_by_labels(served):
    client = client_of(served.finder)
    overview = client.get("/api/v1/overview").json()
    assert overview["tags"] == {"to read": 2, "read": 1, "Ёлки": 1}
    assert overview["collections"] == {"Old methods*": 1, "Thesis": 2, "Thesis/Methods": 1}
    assert served.collection.labels_of("b") == Labels(("to read",), ("Thesis/Methods",))
    assert served.collection.labels_of("d") == served.collection.labels_of("first") == Labels()
    assert "?collection=Thesis%2FMethods" in client.get("/paper?id=b").text
    hits = client.get("/api/v1/search?q=forest&tag=to+read&collection=Thesis").json()["hits"]
    assert [hit["id"] for hit in hits] == ["b"]


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("DOI:10.1000/first", "first"),
        ("DOI:10.1000/SECOND", "first"),
        ("DOI:10.1000/third", "first"),
        ("URL:http://a.example/2/", "first"),
        ("URL:https://a.example/shared", "owner"),
    ],
)
def test_a_merged_paper_answers_to_every_address_that_no_other_has(served, address, expected):
    assert client_of(served.finder).get(f"/api/v1/papers/{address}").json()["id"] == expected
