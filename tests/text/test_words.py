import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperkin.text.lemmas import lemmatise
from paperkin.text.spelling import name_keys
from paperkin.text.words import content_words, split_words, tokenize


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Word2Vec, part-of-speech", "word2vec part of speech"),
        ("COVID-19 in 2020-2021", "covid covid19 in 2020 2021"),
        ("Ёлки и за́мки", "елки и замки"),
        ("snake_case «в кавычках»", "snake case в кавычках"),
        ("机器翻译 BLEU", "机器 器翻 翻译 bleu"),
        ("हिन्दी कविता।", "हिन्दी कविता"),
        ("The WHO and IT", "the who and it WHO IT"),
        ("BACKGROUND AND AIMS: none", "background and aims none"),
    ],
)
def test_splitting(text, words):
    assert split_words(text) == words.split()


@given(st.text(st.characters(min_codepoint=32, max_codepoint=126)))
def test_the_quick_path_for_ascii_splits_as_the_general_one_does(text):
    assert split_words(f"é {text}")[1:] == split_words(text)


@pytest.mark.parametrize(
    ("text", "spelled"),
    [
        ("Word2Vec, part-of-speech", "Word2Vec part of speech"),
        ("COVID-19 in 2020-2021", "COVID COVID-19 in 2020 2021"),
        ("Ёлки и за́мки, Straße", "Ёлки и за́мки Straße"),
        ("机器翻译 snake_case", "机器 器翻 翻译 snake case"),
        ("The WHO", "The WHO WHO"),
    ],
)
def test_tokens_know_where_they_stand(text, spelled):
    assert [text[start:end] for _, start, end in tokenize(text)] == spelled.split()


@given(st.text("aAbWHO 19-–_.,éёЖß\u0301机器"))
def test_tokens_are_the_words(text):
    assert [token.word for token in tokenize(text)] == split_words(text)


def test_function_words_and_single_letters_are_no_content():
    assert content_words(["the", "x", "parser", "и", "字"], "en") == ["parser", "字"]


@pytest.mark.parametrize(
    ("lang", "words", "lemma"),
    [
        ("ru", "ролями", "роль"),
        ("ru", "статей статья статьями", "статья"),
        ("en", "parsers", "parser"),
        ("pt", "crianças", "criança"),
        ("xx", "words", "words"),
    ],
)
def test_lemmas(lang, words, lemma):
    assert lemmatise(words.split(), lang)[0] == lemma


def test_the_collections_own_words_mend_a_dictionarys_slips():
    words = ["labelling", "developed", "gan", "planes"]
    lemmas = lemmatise(words, "en", attested={"label", "develop", "plan"})
    assert lemmas == ["label", "develop", "gan", "plane"]


@pytest.mark.parametrize(
    "spellings",
    [
        "Сёмин Semin Syomin Sjomin",
        "Хохлова Khokhlova Hohlova",
        "Щукин Shchukin Schukin",
        "Дмитрий Dmitry Dmitrii Dmitrij",
        "Цветков Tsvetkov Cvetkov",
        "Алексеев Alexeev Alekseyev",
        "Müller Muller",
    ],
)
def test_a_name_has_one_key_in_every_spelling(spellings):
    assert len(set(name_keys(spellings))) == 1
