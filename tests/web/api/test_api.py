import json
from dataclasses import asdict
from urllib.parse import quote

import pytest
from sites import ODD_ID, SHOWN, article_url, client_of

from paperkin import Filter, Library, Paper, Text


def ids(answer, key="hits"):
    assert answer.status_code == 200, answer.text
    return [item["id"] for item in answer.json()[key]]


def test_search_answers_as_the_library_does(client, archive):
    hits = archive.search("methane permafrost", top=3)
    assert len(hits) == 3
    assert client.get("/api/v1/search?q=methane+permafrost&limit=3").json()["hits"] == [
        json.loads(json.dumps(asdict(hit))) for hit in hits
    ]
    posted = client.post("/api/v1/search", json={"q": "methane permafrost", "limit": 3})
    assert ids(posted) == [hit.id for hit in hits]


def test_similar_takes_several_papers_by_any_of_their_names(client, archive):
    like = ["DOI:10.1234/SAMPLE/sleep-1", f"URL:{article_url('sleep-3')}"]
    asked = {"like": like, "unlike": "verse-1", "year_from": 2016, "limit": 2, "offset": 1}
    hits = archive.similar(["sleep-1", "sleep-3"], unlike="verse-1", where=Filter(year_from=2016))
    assert ids(client.get("/api/v1/similar", params=asked)) == [hit.id for hit in hits[1:3]]
    assert len(hits) > 3


def test_a_paper_has_all_its_texts_but_not_its_body(client):
    both = client.get("/api/v1/papers/permafrost-both").json()
    assert (both["lang"], both["doi"]) == ("ru", None)
    assert both["texts"]["en"]["title"] == "Permafrost thaw in the tundra"
    odd = client.get(f"/api/v1/papers/{quote(ODD_ID)}")
    assert odd.json()["id"] == ODD_ID
    assert "A nap helps" not in odd.text


@pytest.mark.parametrize(
    "narrowing", ["author=Yolkin", "affiliation=of+examples", "title=Perm?frost*tundra&lang=RU"]
)
def test_listing_by_a_filter(client, narrowing):
    assert ids(client.get(f"/api/v1/papers?{narrowing}"), "papers") == ["permafrost-both"]


def test_listing_is_newest_first_in_pages(client):
    pages = [client.get(f"/api/v1/papers?limit=40&offset={start}").json() for start in (0, 40)]
    papers = pages[0]["papers"] + pages[1]["papers"]
    years = [paper["year"] or 0 for paper in papers]
    assert len({paper["id"] for paper in papers}) == pages[0]["total"] == SHOWN
    assert years == sorted(years, reverse=True)


def test_counts_and_health_leave_out_the_hidden_paper(client):
    overview = client.get("/api/v1/overview").json()
    assert overview["papers"] == sum(overview["languages"].values()) == SHOWN
    assert sum(overview["years"].values()) == sum(overview["venues"].values()) == 60
    listed = client.get("/api/v1/papers?topic=Verse").json()["total"]
    assert overview["topics"]["Verse"] == listed > 0
    assert client.get("/health").json() == {"status": "ok", "papers": SHOWN}


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("термок", [("термокарст", "keyword")]),
        ("елк", [("Ёлкин А. А.", "author")]),
        ("THAW IN THE tu", [("Permafrost thaw in the tundra", "title")]),
        ("ermafrost", []),
        ("Editorial", []),
        ("%", []),
    ],
)
def test_suggestions(client, typed, found):
    suggestions = client.get("/api/v1/suggest", params={"q": typed}).json()["suggestions"]
    assert [(each["text"], each["kind"]) for each in suggestions] == found


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("search", 400, "q: Field required"),
        ("search?q=...", 400, "empty"),
        ("search?q=" + "a" * 5001, 400, "at most 5000"),
        ("search?q=sleep&limit=501", 400, "limit"),
        ("search?q=sleep&limit=0", 400, "limit"),
        ("search?q=sleep&offset=-1", 400, "offset"),
        ("search?q=sleep&lang=klingon", 400, "not a language"),
        ("search?q=sleep&year_to=" + "9" * 30, 400, "year_to"),
        ("similar?" + "like=sleep-1&" * 101, 400, "at most 100"),
        ("similar?like=missing", 404, "missing"),
        ("similar?like=editorial", 404, "editorial"),
        ("papers/editorial", 404, "editorial"),
        ("papers/DOI:10.1234/editorial", 404, "editorial"),
        ("papers?lang=other", 400, "Without a query"),
        ("nothing", 404, "Not Found"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_gets_its_cause(client, path, status, cause):
    answer = client.get(f"/api/v1/{path}")
    assert answer.status_code == status
    assert cause in answer.json()["error"]


def test_openapi_describes_the_routes_and_their_parameters(client):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    assert {"/api/v1/similar", "/recommendations/v1/papers/", "/health"} <= paths.keys()
    search = paths["/api/v1/search"]["get"]
    assert {"q", "limit", "author"} <= {parameter["name"] for parameter in search["parameters"]}
    assert search["responses"].keys() == {"200", "4XX", "503"}


def test_a_merged_paper_answers_to_its_former_id_unless_it_is_hidden(tmp_path, lexical_default):
    with Library.open(tmp_path) as library:
        library.add(Paper(name, (Text(title=f"Bees of {name}"),)) for name in ("kept", "former"))
        library.merge("kept", "former")
        client = client_of(library)
        assert client.get("/api/v1/papers/former").json()["id"] == "kept"
        assert client.get("/paper?id=former").status_code == 200
        library.hide("kept")
        assert client.get("/api/v1/papers/former").status_code == 404
