from hypothesis import given
from hypothesis import strategies as st

from paperkin import Passage
from paperkin.passages.cutting import MAX_PASSAGE_CHARS, passage_spans
from paperkin.text.cleaning import clean_body

PIECES = ["word ", "Слово. ", "речь, ", "语音。", "x" * 700, "A long sentence ends. " * 30, "\n\n"]
texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join).map(clean_body)


@given(texts)
def test_passages_are_short_lie_in_one_paragraph_and_lose_nothing(text):
    passages = [text[start:end] for start, end in passage_spans(text)]
    assert all(0 < len(each) <= MAX_PASSAGE_CHARS for each in passages)
    assert all(each == each.strip() and "\n" not in each for each in passages)
    assert "".join("".join(passages).split()) == "".join(text.split())


def test_a_long_paragraph_is_cut_evenly_at_a_sentences_end():
    text = " ".join(["This sentence has forty characters in it."] * 26)
    assert [text[start:end].count(".") for start, end in passage_spans(text)] == [13, 13]


@given(
    st.lists(st.sampled_from(["bee", "the", "end.", "пчела", "y" * 90]), min_size=1, max_size=200)
)
def test_a_shortened_passage_keeps_marks_on_their_words_with_their_glosses(words):
    text = " ".join(words)
    marks = tuple((at, at + 3) for at in range(len(text)) if text.startswith("bee", at))
    short = Passage(text, "en", "body", marks, glosses=("пчела",) * len(marks)).shortened(120)
    assert len(short.text) <= 122
    assert short.text.strip("…") in text
    assert "".join(piece for piece, _, _ in short.pieces()) == short.text
    marked = {(piece, gloss) for piece, is_marked, gloss in short.pieces() if is_marked}
    assert marked == ({("bee", "пчела")} if marks else set())
