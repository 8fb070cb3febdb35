"""What every ranking method promises. To add a method, give it a line in `METHODS`."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache

import pytest
from support import put_papers, read_jsonl, topic_of
from toy_languages import add

from paperkin import Filter, Library, Paper, Text
from paperkin.demo import SAMPLE
from paperkin.encoder import DEFAULT_MODEL, Encoder
from paperkin.lab.alignment.space import WordSpace
from paperkin.lab.alignment.vector_files import write_vectors
from paperkin.lab.methods.recipe import Recipe
from paperkin.text.analyzer import BuiltInAnalyzer


def built_in(library):
    """Needs no setting up."""


def averaged_words(library):
    """Ready-aligned word vectors for the sample's vocabulary, as the encoder gives them."""
    add(library, "averaged", Recipe(kind="aligned", vectors=vector_files(library), centre=True))


def learnt_alignment(library):
    """The same vectors, aligned anew on each Russian word and its nearest English one."""
    english, russian = sample_spaces().values()
    nearest = (russian.vectors @ english.vectors.T).argmax(axis=1)
    lines = (f"{word} {english.keys[at]}\n" for word, at in zip(russian.keys, nearest, strict=True))
    dictionary = library._database.folder / "ru-en.txt"
    dictionary.write_text("".join(lines), encoding="utf-8")
    files = vector_files(library)
    add(library, "learnt", Recipe(kind="procrustes", vectors=files, dictionary=str(dictionary)))


def named_model(library):
    add(library, "named", Recipe(kind="encoder", model=DEFAULT_MODEL))


def vector_files(library):
    files = {lang: library._database.folder / f"{lang}.vec" for lang in sample_spaces()}
    for lang, space in sample_spaces().items():
        write_vectors(files[lang], space)
    return {lang: str(path) for lang, path in files.items()}


@cache
def sample_spaces():
    text = " ".join((str(read_jsonl(SAMPLE)), BEES))
    spaces = {}
    for lang in ("en", "ru"):
        words = {word.lemma for word in BuiltInAnalyzer(lang).count_words(text)}
        keys = sorted(word for word in words if word.isascii() == (lang == "en"))
        vectors = Encoder().encode(keys)
        spaces[lang] = WordSpace(keys, vectors - vectors.mean(axis=0))
    return spaces


# A method's name, and what makes it available in an empty library.
# Imported paper vectors read no text, and so cannot promise most of this.
METHODS = {
    "bridge": built_in,
    "bm25": built_in,
    "encoder": built_in,
    "averaged": averaged_words,
    "learnt": learnt_alignment,
    "named": named_model,
}

BEES = "Wild bees pollinate the flowers of fruit crops"


class Ranking:
    """A library whose queries all go to one method."""

    def __init__(self, folder, method, papers):
        self.folder, self.method = folder, method
        self.library = Library.open(folder)
        METHODS[method](self.library)
        put_papers(self.library, papers)

    def search(self, text, **options):
        return self.library.search(text, method=self.method, **options)

    def similar(self, like, **options):
        return self.library.similar(like, method=self.method, **options)


def ids(hits):
    return [hit.id for hit in hits]


def titled(paper_id, title, lang="en"):
    return Paper(paper_id, (Text(lang, title),))


@pytest.fixture(scope="module", params=METHODS)
def method(request):
    return request.param


@pytest.fixture(scope="module")
def sample(method, sample_library, tmp_path_factory):
    ranking = Ranking(tmp_path_factory.mktemp(method), method, sample_library)
    with ranking.library:
        yield ranking


@pytest.fixture
def ranking_of(method, tmp_path, request):
    def make(papers):
        ranking = Ranking(tmp_path / "library", method, papers)
        request.addfinalizer(ranking.library.close)
        return ranking

    return make


@pytest.fixture(scope="module")
def few(sample_library):
    """Fifteen papers on three topics, for tests that change their library."""
    return [p for p in sample_library if topic_of(p) in ("pollinators", "batteries", "inflation")]


def test_the_nearest_paper_is_nearly_always_on_the_same_topic(sample):
    found = dict(sample.library.neighbours(method=sample.method, top=1, lang="same"))
    on_topic = [key for key, hits in found.items() if hits and key[:-1] == hits[0].id[:-1]]
    assert len(on_topic) >= 0.8 * len(found) == 48


def test_hits_are_other_papers_each_once_and_best_first(sample):
    for paper_id, hits in sample.library.neighbours(method=sample.method, top=100):
        scores = [hit.score for hit in hits]
        assert scores == sorted(scores, reverse=True)
        assert all(map(math.isfinite, scores))
        assert len({paper_id, *ids(hits)}) == len(hits) + 1


def test_neighbours_are_what_similar_gives(sample):
    for paper_id, hits in sample.library.neighbours(method=sample.method, top=3):
        assert hits == sample.similar(paper_id, top=3)


def test_a_shorter_list_is_the_start_of_a_longer_one(sample):
    assert sample.similar("sleep-1", top=2) == sample.similar("sleep-1", top=10)[:2]
    assert len(sample.similar("sleep-1", top=2)) == 2


@pytest.mark.parametrize("paper_id", ["permafrost-1", "verse-2", "speech-5"])
def test_a_paper_is_found_by_its_abstract_and_by_a_copy_from_outside(sample, paper_id):
    paper = sample.library.get(paper_id)
    assert sample.search(paper.texts[0].abstract)[0].id == paper_id
    assert sample.similar(replace(paper, id="draft"))[0].id == paper_id


@pytest.mark.parametrize(
    ("options", "passes"),
    [
        ({"where": Filter(year_from=2018)}, lambda paper: paper.year >= 2018),
        ({"where": Filter(year_from=2014, year_to=2017)}, lambda paper: 2013 < paper.year < 2018),
        ({"where": Filter(venue="WORKSHOP")}, lambda paper: "Workshop" in paper.venue),
        ({"lang": "same"}, lambda paper: paper.lang == "en"),
        ({"lang": "other"}, lambda paper: paper.lang == "ru"),
        ({"lang": "ru"}, lambda paper: paper.text_in("ru")),
    ],
)
def test_a_filter_applies_before_the_list_is_cut(sample, options, passes):
    everything = sample.similar("speech-5", top=100)
    expected = [hit.id for hit in everything if passes(sample.library.get(hit.id))]
    assert 3 <= len(expected) < len(everything)
    assert ids(sample.similar("speech-5", top=3, **options)) == expected[:3]


def test_a_filter_that_nothing_passes_gives_no_hits(sample):
    assert sample.search(BEES, where=Filter(year_to=1900)) == []
    assert sample.similar("sleep-1", lang="fi") == []


def test_several_papers_bring_the_kin_of_each(sample):
    hits = sample.similar(["batteries-1", "pollinators-1"], top=8, lang="same")
    assert {"batteries-3", "pollinators-3"} <= set(ids(hits))
    assert not {"batteries-1", "pollinators-1"} & set(ids(hits))


def test_an_unliked_paper_is_left_out_and_its_kin_fall(sample):
    like = ["batteries-1", "pollinators-5"]
    plain = sample.similar(like, top=100)
    steered = sample.similar(like, unlike="pollinators-1", top=100)
    assert "pollinators-1" not in ids(steered)
    before, after = (
        sum(hit.score for hit in hits if hit.id == "pollinators-3") for hits in (plain, steered)
    )
    assert after < before


@pytest.mark.parametrize("text", ["qqzzxx", "the of and", "ყვავილი", "12345"])
def test_words_that_no_paper_has_do_not_hide_those_that_it_has(sample, text):
    assert all(math.isfinite(hit.score) for hit in sample.search(text))
    hits = sample.search(f"{BEES} {text}", query_lang="en")
    assert topic_of(hits[0]) == "pollinators"
    assert all(math.isfinite(hit.score) for hit in hits)


def test_threads_and_a_fresh_start_give_the_same_answers(sample):
    questions = [paper.title for paper in sample.library][:16]
    with Library.open(sample.folder) as reopened, ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda q: reopened.search(q, method=sample.method), questions))
    assert answers == [sample.search(question) for question in questions]


def test_equal_papers_come_in_the_order_added(ranking_of, few):
    ranking = ranking_of([*few, *(titled(name, BEES) for name in "cab")])
    hits = ranking.search(BEES, top=3)
    assert ids(hits) == ["c", "a", "b"]
    assert len({hit.score for hit in hits}) == 1


def test_hidden_and_removed_papers_are_never_hits(ranking_of, few):
    ranking = ranking_of(few)
    first, second, *_ = ids(ranking.search(BEES))
    ranking.library.hide(first)
    ranking.library.remove(second)
    hits = ranking.search(BEES, top=100)
    assert topic_of(hits[0]) == "pollinators"
    assert not {first, second} & set(ids(hits))
    assert ranking.similar(first), "a hidden paper can still be asked about"


def test_papers_added_or_changed_later_are_found_as_they_now_are(ranking_of, few):
    ranking = ranking_of(few)
    assert ranking.search(BEES)
    put_papers(ranking.library, [titled("new", BEES)])
    assert ranking.search(BEES)[0].id == "new"
    assert topic_of(ranking.similar("new")[0]) == "pollinators"
    put_papers(ranking.library, [titled("new", "Lithium anodes and the capacity of a battery")])
    assert ranking.search(BEES)[0].id != "new"
    assert topic_of(ranking.similar("new")[0]) == "batteries"


def test_titles_alone_are_enough(ranking_of, few):
    ranking = ranking_of([titled(paper.id, paper.title, paper.lang) for paper in few])
    assert ranking.similar("batteries-1", lang="same")[0].id == "batteries-3"
    assert topic_of(ranking.search("инфляция")[0]) == "inflation"


def test_a_paper_without_words_does_no_harm(ranking_of, few):
    ranking = ranking_of([titled("mute", "?!"), *few, titled("mute too", "Of the")])
    for hits in (ranking.similar("mute"), ranking.search(BEES, top=100)):
        assert all(math.isfinite(hit.score) for hit in hits)
    assert topic_of(ranking.search(BEES)[0]) == "pollinators"


def test_an_empty_library_finds_nothing(ranking_of):
    ranking = ranking_of([])
    assert ranking.search(BEES) == ranking.similar(titled("", BEES)) == []
    assert list(ranking.library.neighbours(method=ranking.method)) == []


def test_the_only_paper_is_found_and_has_no_neighbours(ranking_of):
    ranking = ranking_of([titled("only", BEES)])
    assert ids(ranking.search("wild bees")) == ["only"]
    assert ranking.similar("only") == []


def test_two_papers_are_told_apart_and_find_each_other(ranking_of):
    ranking = ranking_of([titled("bees", BEES), titled("prices", "Inflation and fruit prices")])
    assert ranking.search("wild bees")[0].id == "bees"
    assert ranking.search("inflation")[0].id == "prices"
    assert ids(ranking.similar("bees")) == ["prices"]


def test_the_only_paper_in_its_language_is_found(ranking_of, few):
    english = [paper for paper in few if paper.lang == "en"]
    ranking = ranking_of([*english, titled("lone", "Рифма и ритм в поэзии", "ru")])
    assert ranking.search("рифма в поэзии")[0].id == "lone"
