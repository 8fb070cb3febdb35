import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperkin import Text
from paperkin.text.lookalikes import plain_letters, twins
from paperkin.text.stems import count_stems
from paperkin.text.words import split_words, tokenize

_MIXED = st.text("aocBHdzаосВНджοΒα 2-²ｗ𝐛™")


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("кoрпуc", "корпус"),
        ("Hовый cлoвapь", "Новый словарь"),
        ("соrрus of ВЕRТ", "corpus of BERT"),
        ("мiж", "між"),
        ("зáмок", "замок"),
        ("wοrd", "word"),
        ("ｗｉｄｅ 𝐛𝐨𝐥𝐝 ﬁne CO₂", "wide bold fine CO2"),
    ],
)
def test_letters_are_made_plain(text, plain):
    assert text != plain
    assert plain_letters(text) == plain
    assert split_words(text) == split_words(plain)
    assert count_stems(Text("ru", text))[0] == count_stems(Text("ru", plain))[0]


@pytest.mark.parametrize("text", ["SQLзапрос", "сор и cop", "Widget™ № 5…", "TGFβ", "λόγος οίκος"])
def test_what_is_written_on_purpose_stays(text):
    assert plain_letters(text) == text


def test_a_word_has_a_twin_only_if_every_letter_has():
    assert (twins("ACE"), twins("АСЕ"), twins("ACL")) == ({"АСЕ"}, {"ACE"}, set())


@given(_MIXED)
def test_plain_letters_stay_plain_and_tokens_are_still_the_words(text):
    assert plain_letters(plain_letters(text)) == plain_letters(text)
    assert [token.word for token in tokenize(text)] == split_words(text)
