"""Terms across the language line: as units, from each source, and in the order of their trust."""

from dataclasses import replace

import pytest
from support import put_papers

from paperkin import Library, Paper, Text
from paperkin.progress import silent
from paperkin.ranking.bridge.method import Bridge
from paperkin.ranking.bridge.querying import oov
from paperkin.ranking.bridge.querying.lookup import (
    equivalents,
    has_translation,
    translations,
    untranslated,
)


def paper(paper_id, lang, abstract, **fields):
    return Paper(paper_id, (Text(lang, abstract=abstract, **fields),))


def ids(hits):
    return [hit.id for hit in hits]


def shown(library, term, lang):
    found = translations(library._engine.bridge(), term, lang)
    return {each.translation: each.source for each in found if each.lang != lang}


PAPERS = [
    paper("whole", "en", "We test hidden Markov models on noisy data."),
    paper("apart", "en", "Markov kept his notes hidden. They were about chains, not about models."),
    paper("short", "en", "An HMM was trained on noisy data."),
    paper("inflected", "ru", "Мы сравнили две скрытых марковских модели на шумных данных."),
    paper("reordered", "en", "The recognition of speech is hard in cars."),
    paper("oratory", "ru", "Речь адвоката в суде и её приёмы."),
    paper("asr", "en", "Our ASR runs on a phone."),
    paper("corpus", "ru", "Примеры взяты из НКРЯ, а в НКРЯ их много."),
    paper("case", "en", "The genitive case is lost in the dialect."),
    paper("planet", "en", "Venus and Macedonian astronomy."),
    paper("падеж", "ru", "Падеж и число в диалекте."),
    paper("defined", "en", "We propose gated quokka sampling (GQS) for trees."),
    paper("long-only", "en", "Gated quokka sampling is slow."),
    paper("defined-fr", "fr", "Nous étudions la marmotte des sables (MDS) dans les dunes du nord."),
    paper("long-only-fr", "fr", "Les marmottes des sables dorment pendant tout un hiver."),
]


@pytest.fixture(scope="module")
def library(sample_library, tmp_path_factory):
    with Library.open(tmp_path_factory.mktemp("terms")) as library:
        yield put_papers(library, [*sample_library, *PAPERS])


@pytest.fixture
def library_of(tmp_path):
    with Library.open(tmp_path / "library") as library:
        yield lambda papers: put_papers(library, papers)


def test_a_term_is_found_whole_in_any_inflection_and_outranks_its_scattered_words(library):
    hits = library.search("скрытыми марковскими моделями", lang="en")
    assert set(ids(hits[:2])) == {"whole", "short"}
    assert hits[2].id == "apart"
    assert library.search("hidden markov model", lang="ru")[0].id == "inflected"


def test_a_term_is_found_in_another_word_order_and_explained_whole(library):
    hits = {hit.id: hit for hit in library.search("распознавание речи", lang="en", top=20)}
    assert hits["reordered"].because == (("распознавание речи", "speech recognition"),)
    assert hits["asr"].because == (("распознавание речи", "ASR"),)
    assert hits["asr"].guessed == ()
    passage = hits["reordered"].passage
    assert [passage.text[start:end] for start, end in passage.marks] == ["recognition of speech"]


def test_an_abbreviation_stands_for_a_whole_term_and_not_for_its_parts(library):
    found = ids(library.search("ASR", top=50))
    assert found[0] == "asr"
    assert "reordered" in found
    assert "oratory" not in found


@pytest.mark.parametrize(("term", "lang"), [("ASR", "en"), ("GQS", "en"), ("ZQX", "en")])
def test_an_abbreviation_gets_no_guessed_meaning(library, term, lang):
    assert not {"encoder", "spelling"} & set(shown(library, term, lang).values())
    assert (term == "ZQX") == (library.search(term, correct=False) == [])


def test_a_listed_translation_silences_the_guesses(library):
    assert shown(library, "падеж", "ru")["case"] == "built-in"
    assert "planet" not in ids(library.search("падеж", lang="en"))


def test_the_lexicon_leaves_a_words_general_sense(library):
    assert "модель" in shown(library, "model", "en")


def test_a_guess_is_called_one(library):
    hit = library.search("Gedächtnis", query_lang="de", correct=False)[0]
    assert hit.guessed == hit.because != ()


def test_a_word_is_spelt_as_the_texts_spell_it(library):
    assert library.search("нкря")[0].because == (("НКРЯ", "НКРЯ"),)


@pytest.mark.parametrize(("short", "found"), [("GQS", "long-only"), ("MDS", "long-only-fr")])
def test_a_definition_in_any_language_teaches_an_abbreviation(library, short, found):
    assert ids(library.search(short))[1] == found


def test_what_other_parts_ask_of_the_table(library):
    ranker = library._engine.bridge()
    assert ("en", "speech recognition") in equivalents(ranker, "распознаванием речи", "ru")
    assert equivalents(ranker, "распознавание речи адвоката", "ru") == []
    assert has_translation(ranker, "мерзлотой", "ru")
    assert not has_translation(ranker, "куздра", "ru")
    missing = [term for term, _, _ in untranslated(ranker, 10_000)]
    assert "quokka" in missing
    assert "падеж" not in missing


@pytest.mark.parametrize(
    ("field", "first"),
    [
        ("Stem cells, gene expression, the cell cycle, DNA repair, amino acids.", "biology"),
        ("Base stations, cellular networks, antenna arrays, power amplifiers.", "radio"),
    ],
)
def test_a_word_of_several_senses_gets_the_librarys(library_of, field, first):
    senses = [
        paper("biology", "ru", "Здесь есть клетка."),
        paper("radio", "ru", "Здесь есть сота."),
    ]
    library = library_of([*senses, *(paper(f"field-{n}", "en", field) for n in range(5))])
    assert library.search("cell", lang="ru")[0].id == first


def bilingual(paper_id, english, russian):
    texts = Text("en", "On rivers", keywords=english), Text("ru", "О реках", keywords=russian)
    return Paper(paper_id, texts)


JARGON = [
    paper("target", "en", "A survey of frobnic blorping"),
    paper("decoy", "en", "Blorping is rare, and was never found to be at all frobnic"),
]


def test_keyword_lists_in_different_orders_are_aligned_by_meaning(library_of, sample_library):
    lists = ("frobnic blorping", "river", "sleep"), ("глокая куздра", "сон", "река")
    library = library_of([*sample_library, *JARGON, bilingual("teacher", *lists)])
    assert shown(library, "глокая куздра", "ru") == {"frobnic blorping": "learnt"}
    assert "learnt" not in shown(library, "сон", "ru").values()


def test_a_bilingual_paper_in_a_delta_segment_teaches_links(library_of, sample_library):
    many = [replace(p, id=f"{p.id}.{n}") for n in range(6) for p in sample_library]
    library = library_of([*many, paper("target", "en", "A survey of frobnication")])
    library.reindex()
    library.add(bilingual("teacher", ("frobnication", "river"), ("куздра", "река")))
    assert library._engine.keeper("bridge").stored().delta is not None
    hits = {hit.id: hit for hit in library.search("куздра")}
    assert hits["target"].because == (("куздра", "frobnication"),)


def test_a_long_text_is_read_to_its_end_and_does_not_win_by_its_length(library_of, sample_library):
    body = " ".join(p.texts[0].content for p in sample_library if p.lang == "en") * 20
    assert len(body.split()) > 25_000
    library = library_of([*sample_library, paper("book", "en", "", body=f"{body} Wombats dig.")])
    assert library.search("wombat")[0].id == "book"
    assert "book" not in ids(library.search("sleep and memory", top=3))


def test_a_word_that_the_library_lacks_is_explained_in_its_dictionary_form(library):
    def shown_as(query):
        return {ours for hit in library.search(query, correct=False) for ours, _ in hit.because}

    assert shown_as("генитивами") == {"генитив"}
    assert shown_as("СММ") == {"СММ"}


STRAYS = [
    paper("quoting", "ru", "Мы пишем о том, что англичане зовут словами frobnic и beekeeper."),
    paper("jargon", "ru", "Глокая куздра"),
    paper("beast", "ru", "Бокрёнок"),
    paper("bees", "ru", "Шмель и пчела"),
]


@pytest.fixture
def russian(library_of, sample_library):
    texts = [(p.id, text) for p in sample_library for text in p.texts if text.lang == "ru"]
    return library_of([*(Paper(name, (text,)) for name, text in texts), *STRAYS])


def test_an_entry_holds_for_a_word_that_only_another_languages_texts_quote(russian):
    russian.terms.add("frobnic", "бокрёнок", lang="en")
    russian.terms.add("beekeeper blorping", "глокая куздра", lang="en")
    assert ids(russian.search("frobnic", correct=False)) in (
        ["beast", "quoting"],
        ["quoting", "beast"],
    )
    assert russian.search("beekeeper blorping", correct=False)[0].id == "jargon"
    first = russian.terms.show("frobnic", lang="en")[1]
    assert (first.source, first.weight > 0.5) == ("user", True)


@pytest.mark.parametrize(("term", "query"), [("honeybee", "honeybees"), ("beekeeper", "beekeeper")])
def test_a_block_holds_for_a_guess_that_is_made_on_the_spot(russian, term, query):
    def guessed():
        hits = russian.search(query, query_lang="en", correct=False, top=50)
        return [theirs for hit in hits for _, theirs in hit.guessed]

    russian.configure(lexicon=False)
    unwanted = guessed()[0]
    russian.terms.block(term, unwanted, lang="en", translation_lang="ru")
    assert unwanted not in guessed()


def test_the_guesses_of_a_word_that_was_too_rare_to_encode_are_shown(sample_library):
    method = Bridge(sample_library._engine.bridge().planner._encoder.model, lexicon=False)
    method.tuning = replace(method.tuning, least_encoded=1)
    papers = [*sample_library, paper("rare", "en", "A slumber")]
    ranker = method.ranker(method.fit(enumerate(papers, 1), len(papers), silent), None).bridge
    assert "сон" in {row.translation for row in translations(ranker, "slumber", "en")}


def test_a_repeated_compound_asks_for_its_translations_once(library):
    planner = library._engine.bridge().planner
    once, often = (
        planner.typed_analyser.analyse(planner._number(Text("ru", text)), text).links
        for text in ("распознавание речи", "распознавание речи " * 50)
    )
    assert len(often.first) == len(once.first)


def test_many_new_words_are_guessed_a_block_at_a_time(library, monkeypatch):
    def guessed():
        guesser = library._engine.bridge().planner._guesser
        words = ["schlaf", "sprache", "planet", "gedicht"]
        return [guess.links.second.tolist() for guess in guesser._guess(words, "de")]

    whole = guessed()
    monkeypatch.setattr(oov, "_WORDS_AT_ONCE", 2)
    assert guessed() == whole
    assert all(whole)


def test_the_lexicon_holds_for_words_that_only_another_languages_texts_quote(library_of):
    quoting = paper("quoting", "ru", "Их называют словами genitive и speech.")
    wanted = paper("case", "ru", "Родительный падеж"), paper("asr", "ru", "Распознавание речи")
    library = library_of([quoting, *wanted])
    for query, found in (
        ("genitive", "родительный падеж"),
        ("speech recognition", "распознавание речи"),
    ):
        hits = library.search(query, query_lang="en", correct=False)
        assert (query, found) in [pair for hit in hits for pair in hit.because]


def test_a_listed_word_whose_only_translation_is_ruled_out_is_guessed(russian):
    russian.terms.block("bumblebee", "шмель", lang="en")
    assert russian.search("bumblebee", query_lang="en", correct=False)[0].guessed
