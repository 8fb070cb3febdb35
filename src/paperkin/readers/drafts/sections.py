"""Blocks of text sorted into a title, paragraphs under their headings, and references."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from paperkin.readers.documents import labels
from paperkin.readers.documents.bylines import is_surely_names
from paperkin.readers.drafts.draft import Draft, Paragraph, Reference
from paperkin.text.cleaning import clean

_WORD = re.compile(r"[^\W\d_]{2}")
_FINISHED = re.compile(r"[.!?…:;。！？؟।][»”\"')\]]*(?:\s*\[[^\[\]]*\])?$")
_INNER_STOP = re.compile(r"(?: \S+){3} [^\W\d_]{3,}\. ")
_NUMBERED = re.compile(r"^(?=\s*(?:\[\d+\]|\d+[.)]|[-*+])\s)", re.M)
_LONGEST_HEADING, _MOST_HEADING_WORDS = 200, 20
_LONGEST_ASIDE = 300


class Piece(NamedTuple):
    raw: str
    level: int | None = None
    """1 for the title and more for a heading; 0 for surely none; None if the file does not say."""


def draft_of(pieces: Iterable[Piece], title: str = "", more: Sequence[Reference] = ()) -> Draft:
    cleaned = [
        (piece, text) for piece in pieces if _WORD.search(text := clean(piece.raw)) or piece.level
    ]
    last_prose = max((at for at, (_, text) in enumerate(cleaned) if _is_prose(text)), default=-1)
    paragraphs: list[Paragraph] = []
    references = list(more)
    section, in_references = "", False
    for at, ((raw, level), text) in enumerate(cleaned):
        is_short = not _is_prose(text)
        if labels.REFERENCES.match(text):
            in_references = True
        elif in_references and not (level or labels.APPENDIX.match(text)):
            references += [Reference(clean(entry)) for entry in _NUMBERED.split(raw) if entry]
        elif level is None and not paragraphs and _is_byline(text):
            continue
        # With no markup to go by, a short unfinished line above a paragraph is a heading.
        elif level or (level is None and is_short and at < last_prose):
            in_references = False
            if at == 0 and not title and (level or 1) == 1 and not _is_label(text):
                title = text
            else:
                section = text
        elif not _is_aside(text):
            label = labels.ABSTRACT.match(text)
            if words := text[label.end() :] if label else text:
                paragraphs.append(Paragraph(words, label[0].rstrip(" .:—–-") if label else section))
    return Draft("", title, tuple(paragraphs), tuple(references))


def _is_prose(text: str) -> bool:
    is_long = len(text) >= _LONGEST_HEADING or text.count(" ") >= _MOST_HEADING_WORDS
    return is_long or bool(_FINISHED.search(text) or _INNER_STOP.search(text))


def _is_label(text: str) -> bool:
    return bool(labels.INTRODUCTION.match(text) or labels.ABSTRACT.fullmatch(text))


def _is_byline(text: str) -> bool:
    return len(text) < _LONGEST_HEADING and is_surely_names(text)


def _is_aside(text: str) -> bool:
    if labels.KEYWORDS.match(text):
        return len(text) < 2 * _LONGEST_ASIDE
    return len(text) < _LONGEST_HEADING // 2 and bool(labels.ASIDE.match(text))
