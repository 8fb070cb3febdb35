"""What the commands and the site rely on, wherever the papers are."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from sites import ODD_ID, SHOWN, article_url
from support import put_papers, topic_of

from paperkin import Filter, Library, Paper, Text
from paperkin.demo import SAMPLE
from paperkin.errors import NotFoundError
from paperkin.overview.keys import doi_key, title_key, url_key

FILTERED = [
    Paper(
        "1",
        (Text("ru", "Ёлки [и] палки", "Леса"), Text("en", "Firs", "Forest")),
        ("Сёмин, Павел",),
        year=2010,
    ),
    Paper(
        "2",
        (Text("en", "100% parsing \\d", "Forest"),),
        ("Pavel Doe", "Jane Semin"),
        ("Institute", "МГУ"),
        "ACL*",
        2020,
    ),
    Paper("3", (Text("fr", "Analyse", "Forest"),), venue="Диалог"),
    Paper("hidden", (Text("en", "Firs", "Forest"),)),
    Paper("removed", (Text("en", "Firs", "Forest"),)),
]


@pytest.fixture(scope="module")
def served(archive, serve):
    return serve(archive, "archive")


@pytest.fixture(scope="module")
def filtered(tmp_path_factory, serve):
    with put_papers(Library.open(tmp_path_factory.mktemp("filtered")), FILTERED) as library:
        library.hide("hidden")
        library.remove("removed")
        yield serve(library, "filtered")


def ids(found):
    return [each.id for each in found]


def test_every_paper_comes_back_whole(archive, served):
    papers = list(archive)
    assert [served.finder.get(paper.id) for paper in papers] == papers
    assert len(served.finder) == SHOWN + 1


def test_neighbours_are_those_of_each_shown_paper_in_order(archive, served):
    neighbours = dict(served.finder.neighbours(top=3))
    assert list(neighbours) == [paper.id for paper in archive if paper.id != "editorial"]
    assert neighbours[ODD_ID] == served.finder.similar(ODD_ID, top=3)
    assert not any(name in ids(hits) for name, hits in neighbours.items())


def test_hits_cross_languages_best_first_and_with_reasons(served):
    hits = served.finder.search("таяние вечной мерзлоты", lang="other", top=2)
    assert [(topic_of(hit), hit.lang) for hit in hits] == [("permafrost", "en")] * 2
    assert hits[0].score >= hits[1].score > 0
    assert hits[0].because


def test_an_author_is_found_in_either_script(served):
    for surname in ("Ёлкин", "Yolkin"):
        assert served.finder.search(surname)[0].id == "permafrost-both"


def test_a_hidden_paper_may_be_asked_about_and_is_never_a_result(served):
    assert topic_of(served.finder.similar("editorial")[0]) == "permafrost"
    assert "editorial" not in ids(served.finder.search("Editorial on permafrost", top=99))
    assert len(served.finder.similar("permafrost-1", top=99)) == SHOWN - 1
    assert served.collection.papers(["editorial"]) == {}


def test_an_unliked_paper_pushes_its_topic_down(served):
    def score(**steering):
        hits = served.finder.similar(["sleep-1", "verse-1"], top=99, **steering)
        return sum(hit.score for hit in hits if hit.id in ("verse-2", "verse-4", "verse-5"))

    assert score(unlike="verse-3") < score()


def test_a_filter_comes_before_the_cut_and_changes_no_score(archive, served):
    everything = served.finder.similar("sleep-1", top=99)
    recent = [hit for hit in everything if (archive.get(hit.id).year or 0) >= 2021]
    assert served.finder.similar("sleep-1", top=5, where=Filter(year_from=2021)) == recent[:5]


@pytest.mark.parametrize(
    ("where", "lang", "expected"),
    [
        (Filter(), "any", "123"),
        (Filter(), "en", "12"),
        (Filter(), "de", ""),
        (Filter(), "same", "2"),
        (Filter(), "other", "13"),
        (Filter(year_from=2020), "any", "2"),
        (Filter(year_to=2010), "any", "1"),
        (Filter(author="Syomin"), "any", "12"),
        (Filter(author="Pavel Syomin"), "any", "1"),
        (Filter(author="Syomin P. Pavel"), "any", "1"),
        (Filter(author="Sem"), "any", ""),
        (Filter(author="?"), "any", ""),
        (Filter(venue="ДИАЛ"), "any", "3"),
        (Filter(venue="*"), "any", "2"),
        (Filter(venue='"} OR ?'), "any", ""),
        (Filter(affiliation="мгу"), "any", "2"),
        (Filter(title="елки [и]"), "any", "1"),
        (Filter(title="f*s"), "any", "1"),
        (Filter(title="?лки*"), "any", "1"),
        (Filter(title="\\d"), "any", "2"),
        (Filter(title="*\\?"), "any", "2"),
        (Filter(title="long title " * 30), "any", ""),
        (Filter(title="firs", year_from=2011), "any", ""),
        (Filter(topic="nothing"), "any", ""),
    ],
)
def test_what_a_filter_lets_through(filtered, where, lang, expected):
    draft = Paper("", (Text("en", "Forest"),))
    assert sorted(ids(filtered.finder.similar(draft, where=where, lang=lang))) == list(expected)
    if lang not in ("same", "other"):
        total, papers = filtered.collection.browse(where, lang, 0, 10)
        assert (total, sorted(ids(papers))) == (len(expected), list(expected))


def test_equal_papers_come_in_the_order_added(tmp_path, serve):
    copies = [Paper(f"copy-{n}", (Text("en", "Moss on stones"),)) for n in range(400, 0, -1)]
    others = [Paper(f"other-{n}", (Text("en", "Rivers in flood"),)) for n in range(100)]
    with put_papers(Library.open(tmp_path), others + copies) as library:
        assert ids(serve(library, "copies").finder.search("moss")) == ids(copies[:10])


def test_threads_get_what_one_caller_does(archive, served):
    asked = ids(archive)[:24]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(served.finder.similar, asked))
    assert together == list(map(served.finder.similar, asked))


def test_a_running_finder_follows_every_kind_of_change(tmp_path, serve):
    with Library.open(tmp_path) as library:
        finder = serve(library, "changing").finder
        assert (len(finder), finder.search("sleep")) == (0, [])
        library.add(SAMPLE)
        serve(library, "changing")
        assert {f"sleep-{n}" for n in (2, 3, 4, 5)} <= set(ids(finder.similar("sleep-1")))

        library.remove("sleep-2")
        library.hide("sleep-3")
        library.merge("sleep-4", "sleep-5")
        library.add(replace(library.get("sleep-1"), id="copy"))
        serve(library, "changing")
        found = ids(finder.similar("sleep-1", top=99))
        assert found[0] == "copy"
        assert [name for name in found if name.startswith("sleep")] == ["sleep-4"]
        assert finder.get("sleep-5").id == "sleep-4"
        with pytest.raises(NotFoundError):
            finder.get("sleep-2")


def test_papers_come_in_the_order_asked(served):
    found = served.collection.papers(["verse-1", "nothing", ODD_ID, "sleep-1"])
    assert list(found) == ids(found.values()) == ["verse-1", ODD_ID, "sleep-1"]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ([doi_key("10.1234/sample/VERSE-1")], "verse-1"),
        (["doi:10.1/none", url_key(article_url("sleep-2"))], "sleep-2"),
        ([title_key("Permafrost thaw in the tundra")], "permafrost-both"),
        ([doi_key("10.1234/editorial")], None),
        (["id:verse-1"], None),
    ],
)
def test_a_page_s_keys_name_its_paper(served, keys, expected):
    assert served.collection.identify(keys) == expected


def test_a_list_is_paged_newest_first(archive, served):
    shown = [paper for paper in archive if paper.id != "editorial"]
    newest = sorted(shown, key=lambda paper: paper.year or 0)[::-1]
    for start in (0, 55, 10**6):
        page = served.collection.browse(Filter(), "any", start, 20)
        assert page == (SHOWN, newest[start : start + 20])


def test_topics_tag_count_and_filter(served):
    topic = served.collection.topics_of("permafrost-1")[0]
    sizes = {each.name: size for each, size in served.collection.counts().topics.items()}
    total, papers = served.collection.browse(Filter(topic=topic), "any", 0, 99)
    assert total == sizes[topic] < SHOWN
    assert "permafrost-1" in ids(papers)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("термок", [("термокарст", "keyword")]),
        ("елк", [("Ёлкин А. А.", "author")]),
        ("THAW in the t", [("Permafrost thaw in the tundra", "title")]),
        ("editorial on", []),
        ("?", []),
    ],
)
def test_suggestions(served, typed, expected):
    assert served.collection.suggest(typed, 1) == expected


def test_the_overview_has_every_shown_paper(archive, served):
    assert served.collection.counts() == archive.collection.counts()
    assert served.collection.counts().papers == SHOWN
    points = {point.id: point for point in served.collection.map("en")}
    assert len(points) == SHOWN
    assert points["permafrost-both"].title == "Permafrost thaw in the tundra"
