"""Studies from start to end. Every rater here is a script."""

import csv
from collections import Counter

import pytest
from sites import client_of, start_study
from support import topic_of

from paperkin import Library, Paper, Text
from paperkin.demo import SAMPLE
from paperkin.errors import UsageError
from paperkin.lab.rating import design


@pytest.fixture
def library(paperkin):
    with Library.open(paperkin.library) as library:
        library.add(SAMPLE)
        yield library


def grade_by_topic(library, secret):
    """Grade what is left through the site, and return those pairs."""
    client, sheet = client_of(library), library.studies.worksheet(secret)
    left = [pair for pair in sheet.pairs if pair not in sheet.grades]
    for pair in left:
        same = len({topic_of(library.get(paper_id)) for paper_id in pair}) == 1
        grade = {**pair._asdict(), "grade": 3 * same}
        assert client.post(f"/rate/{secret}/pair", params=grade).is_success
    return left


def test_a_study_from_its_links_to_its_exports(paperkin, library):
    options = "--method bm25 --rater a --rater =b --targets 3 --top 3 --scripted".split()
    printed = paperkin("study", "create", "pilot", *options, "--url", "https://j.example/p/").stdout
    links = dict(line.split("\t") for line in printed.splitlines())
    secrets = [link.removeprefix("https://j.example/p/rate/") for link in links.values()]
    first, other = (grade_by_topic(library, secret) for secret in secrets)
    assert sorted(first) == sorted(other) != []
    assert first != other
    assert "All done" in client_of(library).get(f"/rate/{secrets[0]}/pair").text

    paperkin("study", "pool", "pilot", "encoder")
    later = grade_by_topic(library, secrets[0])
    assert later
    assert not set(later) & set(first)
    pooled = len(first) + len(later)
    assert f"=b: {len(first)} of {pooled} pairs" in paperkin("study", "list").stdout

    rows = {(r["method"], r["direction"]): r for r in paperkin.jsonl("study", "results", "pilot")}
    assert (rows["bm25", "all"]["alpha"], rows["encoder", "all"]["rated"]) == (1, 18)
    assert rows["encoder", "ru-en"]["ndcg"] > rows["bm25", "ru-en"]["ndcg"] == 0
    table = paperkin("study", "results", "pilot")
    assert "People: 0. Scripts: 2." in table.stderr
    assert len(table.stdout.splitlines()) == 2 + len(rows)

    exported = paperkin("study", "export", "pilot").stdout
    assert exported.startswith("\ufeff")
    ratings = list(csv.DictReader(exported[1:].splitlines()))
    assert Counter((r["rater"], r["scripted"]) for r in ratings) == {
        ("a", "1"): pooled,
        ("'=b", "1"): len(first),
    }
    qrels = paperkin("study", "export", "pilot", "--format", "qrels").stdout
    assert len(qrels.splitlines()) == pooled

    assert "exists" in paperkin("study", "create", "pilot", status=2).stderr
    paperkin("study", "remove", "pilot")
    assert client_of(library).get(f"/rate/{secrets[0]}").status_code == 404
    assert grade_by_topic(library, start_study(library, "again", ["a"], 3)[1]["a"]) == []


def test_targets_are_sampled_per_language_by_the_seed(archive):
    targets = design.sample_targets(archive._workspace, 5, seed=1)
    assert Counter(targets.values()) == {"en": 5, "ru": 5}
    assert (
        targets
        == design.sample_targets(archive._workspace, 5, 1)
        != design.sample_targets(archive._workspace, 5, 2)
    )


def test_only_a_current_link_writes_and_only_its_own_pairs(library):
    study, old = start_study(library, "pilot")
    secret = library.studies.invite(study.name, ["script"], scripted=True)["script"]
    pair = library.studies.worksheet(secret).pairs[0]._asdict()
    client = client_of(library)
    for link, changes, status in [
        ("guess", {}, 404),
        (old["script"], {}, 404),
        (secret, {"candidate": pair["target"]}, 404),
        (secret, {"grade": 4}, 400),
    ]:
        asked = pair | {"grade": 1} | changes
        assert client.post(f"/rate/{link}/pair", params=asked).status_code == status
    page = client.get(f"/rate/{secret}/pair", params=pair | {"grade": 1})
    assert "bm25" not in page.text.replace(secret, "")
    assert page.headers["cache-control"] == "no-store"
    assert library._database.rows("SELECT * FROM ratings") == []
    assert secret not in str(library._database.rows("SELECT * FROM study_links"))


def test_a_removed_paper_leaves_the_worksheet(library):
    secret = start_study(library, "pilot")[1]["script"]
    gone = library.studies.worksheet(secret).pairs[0].candidate
    library.remove(gone)
    assert all(gone not in pair for pair in grade_by_topic(library, secret))
    assert library.studies.worksheet(secret).next_place is None


def test_a_merged_paper_keeps_its_pairs_and_their_grades(library):
    study, links = start_study(library, "merged")
    desk, secret = library.studies, links["script"]
    pairs = desk.worksheet(secret).pairs
    desk.rate(secret, pairs[0], 3)
    library.add(Paper("preprint", (Text("en", "An earlier version"),)))
    library.merge("preprint", pairs[0].target)
    assert (desk.worksheet(secret).pairs, desk.worksheet(secret).grades) == (pairs, {pairs[0]: 3})
    assert client_of(library).get(f"/rate/{secret}/pair?number=1").status_code == 200
    assert library.studies.pool("merged", ["bm25"]).runs["bm25"].keys() == study.targets.keys()

    library.merge(*pairs[0])
    assert pairs[0] not in desk.worksheet(secret).pairs


def test_a_script_cannot_become_a_person(library):
    study, _ = start_study(library, "pilot")
    with pytest.raises(UsageError, match="known as a script"):
        library.studies.invite(study.name, ["script"], scripted=False)
