"""A text cut into passages."""

from collections.abc import Iterator

MAX_PASSAGE_CHARS = 1000
_BREAKS = (". ", "。", "? ", "! ", "; ", ", ", " ")

Span = tuple[int, int]


def passage_spans(text: str) -> list[Span]:
    """Its paragraphs. A long one is cut into like parts, at sentences' ends where it has any."""
    if len(text) <= MAX_PASSAGE_CHARS and "\n" not in text:
        return [(0, len(text))] if text else []
    spans: list[Span] = []
    start = 0
    for paragraph in text.split("\n\n"):
        spans += _parts(text, start, start + len(paragraph))
        start += len(paragraph) + 2
    return spans


def _parts(text: str, start: int, end: int) -> Iterator[Span]:
    while end - start > MAX_PASSAGE_CHARS:
        even = (end - start) // -(-(end - start) // MAX_PASSAGE_CHARS)
        cut = _cut(text, start + even // 2, start + even, start + MAX_PASSAGE_CHARS)
        yield start, cut - (text[cut - 1] == " ")
        start = cut
    if start < end:
        yield start, end


def _cut(text: str, earliest: int, best: int, latest: int) -> int:
    """The place after the strongest kind of break there is, as near to `best` as can be."""
    for sign in _BREAKS:
        after, before = text.find(sign, best, latest), text.rfind(sign, earliest, best + 1)
        if after >= 0 and (before < 0 or after - best <= best - before):
            return after + len(sign)
        if before >= 0:
            return before + len(sign)
    return best
