import bm25s
import pytest
from hypothesis import given
from hypothesis import strategies as st
from Stemmer import Stemmer
from support import put_papers

from paperkin import Library, Paper, Text

WORDS = "parser parsers parsing corpus speech tagged tagging tree trees glacier enzyme".split()
sentences = st.lists(st.sampled_from(WORDS), min_size=1, max_size=12).map(" ".join)


def library_of(folder, *papers):
    """Each paper is a list of (language, words); its id is its place."""
    return put_papers(
        Library.open(folder),
        [
            Paper(str(place), tuple(Text(lang, abstract=words) for lang, words in texts))
            for place, texts in enumerate(papers)
        ],
    )


@given(st.lists(sentences, min_size=1, max_size=8), sentences)
def test_scores_are_those_of_bm25s(tmp_path_factory, texts, query):
    def stems(strings):
        return bm25s.tokenize(strings, stemmer=Stemmer("en"), return_ids=False, show_progress=False)

    peer = bm25s.BM25()
    peer.index(stems(texts), show_progress=False)
    expected = {str(i): s for i, s in enumerate(peer.get_scores(stems([query])[0])) if s > 0}
    with library_of(tmp_path_factory.mktemp("bm25"), *([("en", t)] for t in texts)) as library:
        hits = library.search(query, method="bm25")
    assert {hit.id: hit.score for hit in hits} == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("lang", "text", "query", "pair"),
    [
        ("en", "Fast parsers", "the parser", ("parser", "parsers")),
        ("ru", "Разметка корпусов", "корпуса", ("корпуса", "корпусов")),
        ("ru", "Учёные спорят", "ученый", ("ученый", "учёные")),
        ("ru", "Обучение embeddings для слов", "embedding", ("embedding", "embeddings")),
        ("en", "Training word2vec", "Word2Vec", ("word2vec", "word2vec")),
        ("zh", "神经机器翻译", "翻译", ("翻译", "翻译")),
        ("uk", "Розмітка корпусів", "корпусів", ("корпусів", "корпусів")),
    ],
)
def test_a_hit_names_the_words_that_matched(tmp_path, lang, text, query, pair):
    with library_of(tmp_path, [("en", "the glacier")], [(lang, text)]) as library:
        hits = library.search(query, method="bm25")
    assert [(hit.id, hit.because) for hit in hits] == [("1", (pair,))]


def test_the_rarer_word_is_named_first(tmp_path):
    with library_of(tmp_path, [("en", "corpus glacier")], [("en", "corpus")]) as library:
        first = library.search("corpus glacier", method="bm25")[0]
    assert [word for word, _ in first.because] == ["glacier", "corpus"]


def test_a_second_text_adds_no_weight_and_takes_no_place(tmp_path):
    both = [("en", "BERT parser"), ("ru", "BERT анализатор")]
    with library_of(tmp_path, both, both, both[:1]) as library:
        hits = library.search("BERT", method="bm25", top=3)
    assert [hit.id for hit in hits] == ["0", "1", "2"]
    assert len({hit.score for hit in hits}) == 1


@pytest.mark.parametrize(
    ("lang", "words", "word"),
    [
        ("zh", "机器翻译的质量", "翻译"),
        ("lo", "ການແປພາສາລາວ", "ພາສາ"),
        ("km", "ការបកប្រែភាសាខ្មែរ", "ភាសា"),
    ],
)
def test_a_word_is_found_in_a_script_without_spaces(tmp_path, lang, words, word):
    with library_of(tmp_path, [(lang, words)], [("en", "parsing")]) as library:
        assert [hit.id for hit in library.search(word, method="bm25", query_lang=lang)] == ["0"]
