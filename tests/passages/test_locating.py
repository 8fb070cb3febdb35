import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperkin import Library, Paper, Text
from paperkin.passages.locating import TermLocator, without_overlaps
from paperkin.text.words import tokenize

WORDS = {
    "en": "mouse mice bee Bees beetle GPT-2 gpt2 COVID-19 WHO who Straße İzmir naïve n_gram 2020",
    "ru": "человек люди ёлка Елки пчела пчёл ПО по за\u0301мок замок GPT-2 речь речи",
    "zh": "语音识别 识别 系统",
}


@pytest.fixture(scope="module")
def dictionary(tmp_path_factory):
    with Library.open(tmp_path_factory.mktemp("forms")) as library:
        library.add(Paper(lang, (Text(lang, abstract=words),)) for lang, words in WORDS.items())
        yield library._engine.bridge().dictionary


@pytest.mark.parametrize("lang", WORDS)
@given(data=st.data())
def test_the_quick_search_finds_what_cutting_into_words_does(dictionary, lang, data):
    pieces = st.tuples(
        st.sampled_from(WORDS[lang].split()), st.sampled_from([" ", ", ", " (", "/"])
    )
    text = "".join(map("".join, data.draw(st.lists(pieces, min_size=1, max_size=12))))
    tokens = tokenize(text)
    found = dictionary.occurrences([token.word for token in tokens], lang)
    expected = {(tokens[at].start, term) for term, at in zip(found.terms, found.first, strict=True)}
    own = {dictionary.offset + word for word in dictionary.vocabulary.forms[lang].values()}
    terms = range(dictionary.offset, dictionary.offset + len(dictionary.vocabulary))
    own |= {term for term in terms if own.issuperset(dictionary.words_in(term))}
    located = TermLocator(dictionary).locate(text, lang, own)
    if not any(word in text for word in ("WHO", "ПО")):
        assert {(start, term) for start, _, term in located} == expected
    assert {(start, term) for start, _, term in located} >= expected


def test_marks_are_whole_words_in_any_form(dictionary):
    def marked(text, lang, word):
        term = dictionary.offset + dictionary.vocabulary.forms[lang][word]
        spans, _ = without_overlaps(TermLocator(dictionary).locate(text, lang, [term]))
        return [text[start:end] for start, end in spans]

    assert marked("Bees, a beetle, a bumblebee, a bee", "en", "bee") == ["Bees", "bee"]
    assert marked("Straße: mice and a mouse", "en", "mouse") == ["mice", "mouse"]
    assert marked("GPT-2 is gpt2, not GPT-3", "en", "gpt2") == ["GPT-2", "gpt2"]
    assert marked("who asks the WHO", "en", "WHO") == ["WHO"]
    assert marked("Люди и человек", "ru", "человек") == ["Люди", "человек"]
    assert marked("语音识别系统", "zh", "识别") == ["识别"]
