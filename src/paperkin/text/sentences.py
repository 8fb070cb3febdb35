"""A text cut into sentences, well enough for an encoder: a wrong cut costs little."""

import re
from collections.abc import Iterator

from paperkin.papers import Text

# Two signs must stand before the stop, so that an initial ends no sentence.
_END = re.compile(r"(?:(?<=[^\s.]{2}[.!?…؟।])|(?<=\.\)\.))\s+(?=(\S))|(?<=[。！？])|\n\s*\n")


def sentences(text: Text) -> Iterator[str]:
    """The title, the abstract's sentences, the keywords as one sentence, and the body's."""
    for part in (text.title, text.abstract, ", ".join(text.keywords), text.body):
        yield from split_sentences(part)


def split_sentences(text: str) -> Iterator[str]:
    return filter(None, (" ".join(piece.split()) for piece in _pieces(text)))


def _pieces(part: str) -> Iterator[str]:
    start = 0
    for end in _END.finditer(part):
        if not (end[1] or "").islower():
            yield part[start : end.start()]
            start = end.end()
    yield part[start:]
