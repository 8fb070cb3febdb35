"""Whether a paragraph copies or translates a source, and which sentences show it.

Each pair of sentences gives evidence by how far its likeness is above what sentences on one subject
have anyway, times its length in words. A sentence counts in one pair only.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from paperkin.drafts.alignment import ParagraphWords
from paperkin.papers import Paper, Passage
from paperkin.ranking.query import TextQuery
from paperkin.results import SentencePair
from paperkin.text.language_codes import UNSPACED


class _Standard(NamedTuple):
    usual_likeness: float
    least_evidence: float


# Within a language every shared word is seen, and stock phrases are shared whole.
_TRANSLATED = _Standard(0.35, 3.2)
_COPIED = _Standard(0.5, 6.0)
_LONGEST_SENTENCE = 40
_LEAST_TRIGRAMS = 2
_UNSPACED = re.compile(f"[{UNSPACED}]")
_SHOWN_SHARE = 0.75
"""Once there is evidence enough, pairs with this share of the usual likeness are shown too."""
_REACH = 600
"""How many characters around a passage are compared: a copy need not keep to its bounds."""


def reused_sentences(
    query: TextQuery, words: Callable[[], ParagraphWords], paper: Paper, passage: Passage
) -> tuple[SentencePair, ...]:
    """Empty unless the evidence is enough."""
    for source, lang in _sources(paper, passage, len(query.terms)):
        if lang == query.lang and not _shares_wording(query.terms, source):
            continue
        paragraph = words()
        sentences, likeness = paragraph.beside(source, lang)
        if not likeness.size:
            continue
        standard = _COPIED if lang == query.lang else _TRANSLATED
        nearest, peaks = likeness.argmax(axis=1).tolist(), likeness.max(axis=1).tolist()
        gains: dict[int, float] = {}
        for column, peak, size in zip(nearest, peaks, paragraph.sizes, strict=True):
            gain = (peak - standard.usual_likeness) * min(size, _LONGEST_SENTENCE)
            gains[column] = max(gains.get(column, 0.0), gain)
        if sum(gains.values()) >= standard.least_evidence:
            shown = np.flatnonzero(np.array(peaks) >= _SHOWN_SHARE * standard.usual_likeness)
            return tuple(
                SentencePair(
                    paragraph.sentences[row], sentences[nearest[row]], lang, round(peaks[row], 2)
                )
                for row in shown.tolist()
            )
    return ()


def _shares_wording(text: str, source: str) -> bool:
    """A quick test that any copy passes, however it was touched up."""
    ours, theirs = (
        set(zip(words, words[1:], words[2:], strict=False))
        for words in (text.lower().split(), source.lower().split())
    )
    return len(ours & theirs) >= _LEAST_TRIGRAMS or _UNSPACED.search(text) is not None


def _sources(paper: Paper, passage: Passage, length: int) -> list[tuple[str, str]]:
    """The passage with its surroundings, or the paper's abstracts."""
    text = paper.text_in(passage.lang)
    if passage.field != "body" or text is None:
        texts = sorted(paper.texts, key=lambda text: text.lang != passage.lang)
        return [(text.abstract, text.lang) for text in texts if text.abstract]
    body, reach = text.body, max(length - len(passage.text), 0) + _REACH // 2
    at = body.find(passage.text)
    start, end = max(at - reach, 0), at + len(passage.text) + reach
    # Out to the sentences' own ends, where they are near.
    before = max(body.rfind(sign, max(start - _REACH, 0), start) for sign in (". ", "\n\n"))
    after = [found for sign in (". ", "\n\n") if (found := body.find(sign, end, end + _REACH)) >= 0]
    start = before + 2 if before >= 0 else 0 if start < _REACH else start
    return [(body[start : min(after, default=end + _REACH) + 1], text.lang)]
