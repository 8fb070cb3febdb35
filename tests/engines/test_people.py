"""Names in queries, profiles, reviewers, and recommending for several interests."""

from collections import Counter
from dataclasses import replace

import pytest
from authored import NORTH, SOUTH
from support import topic_of

from paperkin import Conflict, Filter, NotFoundError, Paper, Text
from paperkin.formats import parse_draft

THAW = "Таяние вечной мерзлоты в тундре высвобождает метан и разрушает фундаменты зданий."
DRAFT = Paper("", (Text(abstract=THAW),))
OWN = ["permafrost-1", "permafrost-2", "permafrost-3", "permafrost-4", "sleep-1", "verse-1"]


@pytest.fixture(scope="module")
def served(authored, serve):
    return serve(authored, "authored")


@pytest.fixture(scope="module")
def finder(served):
    return served.finder


def ids(hits):
    return [hit.id for hit in hits]


@pytest.mark.parametrize(
    ("name", "papers"),
    [
        ("Kibrik A. E.", "permafrost-1 permafrost-3"),
        ("Кибрик", "permafrost-1 permafrost-3 sleep-1 sleep-2"),
        ("Лукашевич", "permafrost-1 permafrost-2"),
        ("Циммерлинг", "permafrost-3"),
        ("Ляшевской", "permafrost-4"),
        ("Андрей Кутузов", "permafrost-5 speech-1"),
    ],
)
def test_a_name_finds_its_bearers_papers_as_a_filter_and_as_words(served, name, papers):
    expected = papers.split()
    assert sorted(ids(served.finder.search("", where=Filter(author=name)))) == expected
    assert served.collection.browse(Filter(author=name))[0] == len(expected)
    hits = served.finder.search(name)
    assert (sorted(ids(hits)), hits.notes) == (expected, ())


def test_two_surnames_are_two_people(finder):
    assert {"permafrost-4", "sleep-2"} <= set(ids(finder.search("Кибрик Ляшевская")))


def test_a_hidden_papers_author_is_nobody(served):
    assert served.finder.people("Hidden") == []
    assert served.collection.suggest("Hidden H", 5) == []


def test_a_person_is_suggested_once_from_the_other_script(served):
    offered = [each.text for each in served.collection.suggest("Кутуз", 5)]
    assert sorted(offered) == ["Andrey Kutuzov", "Kutuzov P."]


def test_a_profile(finder):
    profile = finder.profile("Наталья Лукашевич")
    assert set(profile.person.spellings) == {"Loukachevitch N. V.", "Лукашевич Н. В."}
    assert (profile.person.paper_count, profile.affiliations) == (2, (NORTH,))
    assert {p.name: n for p, n in profile.coauthors.items()} == {"Kibrik A. E.": 1}
    assert {peer.name for peer in profile.peers[:3]} == {
        "Andrey Kutuzov",
        "Lyashevskaya O. N.",
        "Zimmerling A. V.",
    }
    assert "мерзлота" in " ".join(profile.subjects).lower()
    with pytest.raises(NotFoundError, match="2 authors"):
        finder.profile("Kibrik")


def test_reviewers_of_a_stored_paper_lack_its_authors_and_have_their_ties(finder):
    people = {each.name: each for each in finder.reviewers("permafrost-1", top=3)}
    year = {name: finder.get(name).year for name in ("permafrost-3", "permafrost-4")}
    assert {name: each.conflicts for name, each in people.items()} == {
        "Andrey Kutuzov": (),
        "Zimmerling A. V.": (Conflict("coauthor", "Kibrik A. E.", year["permafrost-3"]),),
        "Lyashevskaya O. N.": (
            Conflict("colleague", finder.get("permafrost-4").affiliations[0], year["permafrost-4"]),
        ),
    }
    assert ids(people["Andrey Kutuzov"].papers)[0] == "permafrost-5"


def test_a_blind_copy_of_a_stored_paper_keeps_its_authors_out(finder):
    blind = Paper("", finder.get("permafrost-1").texts)
    assert not {"Kibrik A. E.", "Loukachevitch N. V."} & {r.name for r in finder.reviewers(blind)}


def test_reviewers_of_a_draft_take_its_authors_filters_and_pages(finder):
    every = finder.reviewers(DRAFT)
    assert {topic_of(each.papers[0]) for each in every[:5]} == {"permafrost"}
    assert finder.reviewers(DRAFT, offset=1, top=2) == every[1:3]
    assert finder.reviewers(DRAFT, min_score=every[1].score) == every[:2]
    named = finder.reviewers(DRAFT, authors="Кутузов А.", affiliations=SOUTH, top=20)
    assert "Andrey Kutuzov" not in [each.name for each in named]
    assert [each.name for each in named if each.conflicts] == ["Kibrik A. A."]
    english = finder.reviewers(DRAFT, lang="en")
    assert {hit.lang for each in english for hit in each.papers} == {"en"}


def test_each_interest_has_its_share_and_names_its_papers(finder):
    hits = finder.similar(["sleep-1", "sleep-2", "verse-1", "verse-2", "pollinators-1"], top=5)
    assert Counter(map(topic_of, hits)) == {"sleep": 2, "verse": 2, "pollinators": 1}
    assert all({topic_of(own) for own in hit.led_by} == {topic_of(hit)} for hit in hits)
    assert all(hit.passage and hit.because for hit in hits)


def test_recommendations_are_one_order_of_new_papers(finder):
    every = finder.similar(OWN, top=100)
    assert sorted(ids(every)) == sorted({i for i, _ in finder.neighbours(top=1)} - set(OWN))
    assert [hit.score for hit in every] == sorted((hit.score for hit in every), reverse=True)
    assert finder.similar(OWN, offset=7, top=6) == every[7:13]


def test_copies_of_the_readers_papers_are_left_out(finder):
    copies = [Paper("", finder.get(each).texts) for each in OWN]
    assert not set(ids(finder.similar(copies, top=60))) & set(OWN)
    assert ids(finder.similar(copies[0], top=1)) == OWN[:1]


def test_not_in_knows_a_paper_by_its_id_or_by_its_title_alone(finder):
    first, second, *rest = ids(finder.similar("sleep-1", top=5))
    title = Paper("x", (Text(title=finder.get(second).title.upper() + "."),))
    assert ids(finder.similar("sleep-1", not_in=[first, title], top=3)) == rest
    unrelated = replace(DRAFT, id=first)
    assert ids(finder.similar("sleep-1", not_in=unrelated, top=1)) == [first]
    draft = parse_draft(f"{THAW} {THAW}")
    best, *others = ids(next(finder.similar_by_paragraph(draft, top=3)))
    assert ids(next(finder.similar_by_paragraph(draft, not_in=best, top=2))) == others
