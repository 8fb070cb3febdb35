"""Studies from start to end. Every rater here is a script."""

import csv
from collections import Counter

import pytest
from lxml import html
from sites import client_of, start_study
from support import topic_of

from paperkin import Library, NotFoundError, Pair, Paper, Text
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
    assert f"ratings: {len(ratings)}." in paperkin("study", "forget", "--removed").stderr


def test_a_study_counts_other_studies_ratings_only_if_asked(library, paperkin):
    studies = library.studies
    pairs = grade_by_topic(library, start_study(library, "pilot", ["a"])[1]["a"])
    start_study(library, "other", ["b"])
    assert studies.ratings("other") == []
    studies.remove("pilot")
    secrets = start_study(library, "pilot", ["a", "b"])[1]
    assert studies.worksheet(secrets["a"]).grades == {}

    studies.rate(secrets["a"], pairs[0], 1)
    studies.rate(secrets["b"], pairs[0], 2)
    studies.pool("pilot", ["bm25"], reuse=True)
    assert studies.worksheet(secrets["a"]).next_place is None
    assert f"other studies: {len(pairs) - 1}." in paperkin("study", "results", "pilot").stderr
    assert [r.grade for r in studies.ratings("pilot", own=True)] == [1, 2]
    exported = paperkin("study", "export", "pilot", "--own", "--without", "a").stdout
    assert [line.split(",")[4] for line in exported.splitlines()[1:]] == ["b"]

    with pytest.raises(NotFoundError, match="No rater is named 'A'"):
        studies.results("pilot", without="A")
    with pytest.raises(UsageError, match="Name either"):
        studies.forget()
    assert studies.forget("other") == 0
    assert studies.forget("pilot", raters="b") == 1
    assert studies.forget(raters="a") == 2 * len(pairs)


def test_a_study_with_no_pairs_is_refused(library):
    with pytest.raises(UsageError, match="no pair to rate"):
        library.studies.create("empty", methods="bm25", lang="de")
    assert list(library.studies) == []


def test_previous_is_the_pair_that_was_graded_last_even_after_pooling(library):
    secret = start_study(library, "pilot")[1]["script"]
    graded = grade_by_topic(library, secret)
    library.studies.pool("pilot", ["encoder"])
    client = client_of(library)
    page = client.get(f"/rate/{secret}/pair")
    (previous,) = html.fromstring(page.text).xpath("//a[@data-code='KeyB']/@href")
    assert dict(page.url.join(previous).params) == graded[-1]._asdict()


def test_a_pair_that_goes_while_it_is_open_leads_on(library):
    secret = start_study(library, "pilot")[1]["script"]
    client, address = client_of(library), f"/rate/{secret}/pair"
    hidden, *_, merged = library.studies.worksheet(secret).pairs
    library.hide(hidden.candidate)
    library.merge(*merged)
    assert "Second paper" in client.post(address, params={**hidden._asdict(), "grade": 1}).text
    reloaded = client.get(address, params=hidden._asdict()).text
    assert ("no longer in the study" in reloaded, "Second paper" in reloaded) == (True, True)
    refused = client.post(address, params={**merged._asdict(), "grade": 1}).text
    assert ("no longer in the study" in refused, f"{secret}/pair?" in refused) == (True, True)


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
    assert library._database.rows("SELECT * FROM study_ratings") == []
    assert secret not in str(library._database.rows("SELECT * FROM study_links"))


def test_a_removed_paper_leaves_the_worksheet(library):
    secret = start_study(library, "pilot")[1]["script"]
    gone = library.studies.worksheet(secret).pairs[0].candidate
    library.remove(gone)
    assert all(gone not in pair for pair in grade_by_topic(library, secret))
    assert library.studies.worksheet(secret).next_place is None


def test_a_merged_pair_is_asked_for_and_counted_once(library):
    studies, secret = library.studies, start_study(library, "merged")[1]["script"]
    target = studies.worksheet(secret).pairs[0].target
    first, second = [p for p in studies.worksheet(secret).pairs if p.target == target][:2]
    studies.rate(secret, second, 0)
    studies.rate(secret, first, 3)
    library.merge(first.candidate, second.candidate)
    assert [(r.pair, r.grade) for r in studies.ratings("merged")] == [(first, 3)]

    library.add(Paper(name, (Text("en", f"An earlier {name}"),)) for name in ("draft", "preprint"))
    library.merge("draft", target)
    library.merge("preprint", first.candidate)
    study = studies.pool("merged", ["bm25"])
    assert study.runs["bm25"].keys() == study.targets.keys()
    assert studies.worksheet(secret).grades == {Pair("draft", "preprint"): 3}
    assert not {target, first.candidate} & {id for pair in study.pool for id in pair}
    studies.rate(secret, first, 1)
    assert studies.export("merged", "qrels") == "draft 0 preprint 1\n"


def test_a_script_cannot_become_a_person(library):
    study, _ = start_study(library, "pilot")
    with pytest.raises(UsageError, match="known as a script"):
        library.studies.invite(study.name, ["script"], scripted=False)
