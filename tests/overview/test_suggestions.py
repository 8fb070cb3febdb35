from hypothesis import given
from hypothesis import strategies as st

from paperkin.overview.suggestions import Phrases

words = st.lists(st.text("abя", min_size=1, max_size=3), min_size=1, max_size=3).map(" ".join)


@given(st.lists(words, unique=True), words)
def test_it_finds_what_a_plain_scan_finds(phrases, typed):
    expected = [phrase for phrase in phrases if f" {typed}" in f" {phrase}"]
    assert list(Phrases(phrases).completing(typed.upper())) == expected


def test_spellings_of_one_phrase_are_offered_once():
    assert list(Phrases(["Word sense", "word-sense", "WORD SENSE."]).completing("se")) == [
        "Word sense"
    ]
