"""What the default method does beyond the contract that every method keeps."""

import random
from dataclasses import replace

import pytest
from support import put_papers, read_jsonl, topic_of

from paperkin import Library, Paper, Text


@pytest.fixture
def library_of(tmp_path, request):
    def make(papers, **options):
        library = put_papers(Library.open(tmp_path / "library"), papers)
        request.addfinalizer(library.close)
        library.add(refit=True, **options)
        return library

    return make


def one_text(papers, lang):
    return [replace(paper, texts=paper.texts[:1]) for paper in papers if paper.lang == lang]


def titled(paper_id, lang, title, **fields):
    return Paper(paper_id, (Text(lang, title),), **fields)


def ids(hits):
    return [hit.id for hit in hits]


def test_neighbours_follow_the_topic_and_not_the_language(sample_library):
    pairs = [(key, hit) for key, hits in sample_library.neighbours(top=4) for hit in hits]
    on_topic = sum(key.split("-")[0] == topic_of(hit) for key, hit in pairs)
    across = sum(sample_library.get(key).lang != hit.lang for key, hit in pairs)
    assert on_topic >= 0.8 * len(pairs)
    assert across >= 0.45 * len(pairs)


def test_a_hit_names_the_linked_words(sample_library):
    hits = {hit.id: hit for hit in sample_library.search("устойчивость к антибиотикам")}
    assert hits["antibiotics-1"].because == (
        ("устойчивость к антибиотикам", "antibiotic resistance"),
    )


@pytest.mark.parametrize(
    ("held", "query", "topic"),
    [
        ("en", "опыление цветов пчёлами", "pollinators"),
        ("ru", "lithium batteries", "batteries"),
        ("ru", "Schlaf und Gedächtnis", "sleep"),
        ("en", "reconnaissance de la parole", "speech"),
        ("en", "中央银行与通货膨胀", "inflation"),
    ],
)
def test_a_library_of_one_language_is_searched_in_another(
    library_of, sample_library, held, query, topic
):
    hits = library_of(one_text(sample_library, held)).search(query, top=2)
    assert {topic_of(hit) for hit in hits} == {topic}


def test_languages_with_one_paper_each_find_their_topics(library_of, sample_library):
    others = [
        titled("sleep-de", "de", "Schlaf festigt das Gedächtnis nach dem Lernen"),
        titled("inflation-pt", "pt", "Inflação, salários e preços ao consumidor"),
        titled("exoplanets-zh", "zh", "恒星周围行星的大气"),
        titled("verse-hi", "hi", "कविता में लय और छंद"),
    ]
    library = library_of([*sample_library, *others])
    for paper in others:
        assert topic_of(library.similar(paper.id)[0]) == topic_of(paper)
    assert "sleep-de" in ids(library.search("сон и память", top=6))
    assert "exoplanets-zh" in ids(library.search("атмосфера планеты", top=6))


@pytest.fixture(scope="module")
def exact(sample_library, tmp_path_factory):
    papers = [
        titled("w2v", "ru", "Обучение word2vec на газетных статьях"),
        titled("covid", "en", "Schools during COVID-19"),
        titled("gpt2", "en", "Probing GPT-2"),
        titled("gpt3", "en", "Probing GPT-3"),
        titled("who", "en", "Guidelines of the WHO on salt"),
        titled("software", "ru", "Надёжность ПО для станков"),
        titled("hedgehog", "ru", "Зимовка ежей и жёлтых трясогузок"),
        titled("lstm", "en", "An LSTM tagger", authors=("Syomin, A.",)),
        titled("tagger", "ru", "Теггер для былин", authors=("Б. Хохлова", "В. Цветков")),
    ]
    with Library.open(tmp_path_factory.mktemp("exact")) as library:
        yield put_papers(library, [*sample_library, *papers])


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("word2vec", "w2v"),
        ("Word2Vec", "w2v"),
        ("COVID-19", "covid"),
        ("covid", "covid"),
        ("GPT-3", "gpt3"),
        ("gpt2", "gpt2"),
        ("WHO", "who"),
        ("ПО", "software"),
        ("lstm", "lstm"),
        ("модель LSTM", "lstm"),
        ("желтая трясогузка", "hedgehog"),
        ("ёж", "hedgehog"),
        ("трясогу́зками", "hedgehog"),
        ("Сёмин", "lstm"),
        ("semin", "lstm"),
        ("Khokhlova", "tagger"),
        ("Tsvetkov", "tagger"),
        ("Хохлова", "tagger"),
    ],
)
def test_exact_words_find_their_paper(exact, query, expected):
    assert exact.search(query)[0].id == expected


def test_a_shared_author_is_no_signal_of_similarity(library_of, sample_library, tmp_path):
    signed = [replace(p, authors=(f"Author{'ABC'[n % 3]}",)) for n, p in enumerate(sample_library)]
    expected = [(hit.id, hit.score) for hit in sample_library.similar("sleep-1", top=20)]
    assert [(h.id, h.score) for h in library_of(signed).similar("sleep-1", top=20)] == expected


def test_a_filter_changes_no_score(sample_library):
    scores = {hit.id: hit.score for hit in sample_library.similar("verse-1", top=60)}
    assert all(scores[h.id] == h.score for h in sample_library.similar("verse-1", lang="other"))


def test_a_title_in_one_language_and_an_abstract_in_another_both_count(library_of, sample_library):
    texts = Text("en", "Counting quokkas"), Text("ru", abstract="Мы считали вомбатов на острове.")
    library = library_of([*sample_library, Paper("split", texts)])
    assert library.search("quokkas")[0].id == library.search("вомбат")[0].id == "split"


JARGON = [
    titled("target", "en", "A survey of frobnication"),
    *(titled(f"decoy-{n}", "en", f"A survey of {w}") for n, w in enumerate(("ferns", "tides"))),
]


def found_by_jargon(library):
    hits = library.search("куздра", lang="en", query_lang="ru")
    return [hit.id for hit in hits if ("куздра", "frobnication") in hit.because]


def test_a_glossary_links_words_that_the_encoder_cannot(library_of, sample_library, tmp_path):
    library = library_of([*one_text(sample_library, "en"), *JARGON])
    assert found_by_jargon(library) == []
    glossary = tmp_path / "glossary.csv"
    glossary.write_text("куздра;frobnication\nмашинный перевод;machine translation\n", "utf-8")
    library.add(glossary=glossary)
    assert found_by_jargon(library) == ["target"]
    glossary.write_text("")
    library.add()
    assert found_by_jargon(library) == ["target"], "the library keeps the terms, not the file"
    library.add(glossary=glossary)
    assert found_by_jargon(library) == []


def test_one_papers_keywords_teach_a_link_for_others(library_of, sample_library):
    english = Text("en", "On rivers", keywords=("frobnication", "river"))
    russian = Text("ru", "О реках", keywords=("куздра", "река"))
    library = library_of([*sample_library, *JARGON, Paper("teacher", (english, russian))])
    assert "target" in found_by_jargon(library)


def test_a_deep_library_reads_sentences_too(library_of, sample_library):
    few = [paper for paper in sample_library if topic_of(paper) in ("sleep", "verse", "burials")]
    library = library_of(few)
    plain = library.similar("sleep-1", top=4)
    library.add(deep=True)
    deep = library.similar("sleep-1", top=4)
    assert {topic_of(hit) for hit in deep} == {"sleep"}
    assert deep != plain
    assert topic_of(library.search("курганы кочевников")[0]) == "burials"
    library.add(deep=False)
    assert library.similar("sleep-1", top=4) == plain


class TestDeltaSegments:
    @pytest.fixture
    def library(self, library_of, sample_library):
        """Large enough for a small change not to refit it."""
        return library_of([replace(p, id=f"{p.id}.{n}") for n in range(6) for p in sample_library])

    @staticmethod
    def has_delta(library):
        return library._engine.keeper("bridge").stored().delta is not None

    def test_new_words_are_linked_at_once(self, library):
        library.add(titled("new", "ru", "Извержение вулкана", authors=("Г. Щукин",)))
        library.add(titled("newer", "en", "Lava of an erupting volcano"))
        assert self.has_delta(library)
        assert set(ids(library.search("volcano", top=2))) == {"new", "newer"}
        assert library.similar("newer")[0].id == library.search("Shchukin")[0].id == "new"

    def test_a_changed_paper_is_found_only_as_it_is_now(self, library):
        library.add(titled("verse-1.0", "en", "Lava of an erupting volcano"))
        assert self.has_delta(library)
        assert library.search("volcano")[0].id == "verse-1.0"
        assert "verse-1.0" not in ids(library.similar("verse-1.1", top=20))
        assert ids(library.similar("verse-1.1", top=400)).count("verse-1.0") == 1

    @pytest.mark.parametrize("change", ["growth", "removal", "language"])
    def test_enough_change_refits(self, library, change):
        library.add(titled("new", "en", "Lava"))
        assert self.has_delta(library)
        if change == "growth":
            library.add(titled(f"more-{n}", "en", f"Lava flow {n}") for n in range(40))
        elif change == "removal":
            library.remove(*[paper.id for paper in library][:40])
        else:
            library.add(titled("de", "de", "Der Ausbruch des Vulkans"))
        assert not self.has_delta(library)


def test_two_texts_win_no_extra_places(library_of, data):
    records = {record["id"]: record for record in read_jsonl(data / "pairs/journal.ru-en.jsonl")}
    coin, papers = random.Random(0), []
    for record in (record for record in records.values() if record["lang"] == "en"):
        sides = coin.sample([record, records[record["mate"]]], 2)
        texts = tuple(Text(side["lang"], side["title"], side["abstract"]) for side in sides)
        papers.append(Paper(record["id"], texts))
    bilingual = set(ids(coin.sample(papers, len(papers) // 3)))
    library = library_of(p if p.id in bilingual else replace(p, texts=p.texts[:1]) for p in papers)
    places = [hit.id in bilingual for _, hits in library.neighbours() for hit in hits]
    assert 0.28 <= sum(places) / len(places) <= 0.40
