"""The passage of a paper that no query's words chose."""

from paperkin.papers import Paper, Passage
from paperkin.passages.asking import Shown
from paperkin.passages.cutting import passage_spans


def opening_of(paper: Paper, reader_lang: str, shown: Shown) -> Passage | None:
    """How its abstract begins, or else its title."""
    texts = sorted(paper.texts, key=lambda text: text.lang != reader_lang)
    for field in ("abstract", "title") if shown.passages else ():
        for text in texts:
            for start, end in passage_spans(words := getattr(text, field)):
                return Passage(words[start:end], text.lang, field)
    return None
