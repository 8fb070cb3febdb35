import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperkin import Text
from paperkin.text.sentences import sentences


@pytest.mark.parametrize(
    "cut",
    [
        "We parse. |Does it work? |Yes!",
        "Стихи А. С. Пушкина. |Их ритм.",
        "Some (e.g. BERT) score 0.5 vs. others.",
        "我们分析。|结果很好。",
        "A heading\n\n|a line that\nwraps",
    ],
)
def test_where_sentences_end(cut):
    found = sentences(Text(abstract=cut.replace("|", "")))
    assert list(found) == [" ".join(piece.split()) for piece in cut.split("|")]


def test_a_title_and_the_keywords_are_a_sentence_each():
    text = Text("en", "Title", "Abstract", "Body", ("one", "two"))
    assert list(sentences(text)) == ["Title", "Abstract", "one, two", "Body"]


@given(st.text("Aaя .!。\n"))
def test_nothing_but_space_is_lost(text):
    assert "".join(sentences(Text(body=text))).replace(" ", "") == "".join(text.split())
