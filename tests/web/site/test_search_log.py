from fastapi.testclient import TestClient
from support import Command

from paperkin.web import create_app


def test_the_site_counts_searches_only_if_asked(archive, client, caplog):
    assert "90 days" not in client.get("/?q=sleep").text
    assert not (archive.folder / "searches.sqlite").exists()

    logged = TestClient(create_app(archive, search_log=archive.searches))
    assert "90 дней" in logged.get("/?q=sleep&ui=ru").text
    logged.post("/api/v1/search", json={"q": "Sleep"})
    logged.get("/", params={"q": '"sleep permafrost sonnet"'})
    for further in ["page=2", "lang=de", "sort=newest", "year_from=3000"]:
        logged.get(f"/?q=sleep&{further}")
    logged.get("/api/v1/search?q=sleep&offset=10")
    rows = Command(archive.folder).jsonl("searches")
    assert [(row["searches"], row["outcome"]) for row in rows] == [(2, "found"), (1, "nothing")]

    (archive.folder / "searches.sqlite").write_bytes(b"damaged" * 100)
    assert logged.get("/?q=sleep").is_success
    assert "Cannot use the search log" in caplog.text
    archive.searches.clear()
