"""A document's blocks sorted into titles, abstracts, keywords and a body."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from paperkin.papers import Paper
from paperkin.readers import fields
from paperkin.readers.content import plain_name
from paperkin.readers.documents import labels
from paperkin.readers.documents.blocks import Block, usual_size
from paperkin.readers.documents.pagination import page_starts
from paperkin.readers.documents.sections import find_abstracts, find_references
from paperkin.readers.documents.signatures import find_byline
from paperkin.readers.documents.titles import find_title, find_translations
from paperkin.readers.entries import texts_of
from paperkin.readers.records import Record
from paperkin.text.cleaning import clean

_LONGEST_KEYWORDS = 600
_FOOTNOTE_MARKS = "*∗†‡⋆, "


def outline(blocks: Sequence[Block], stated_title: str = "") -> Paper:
    """A paper with texts and authors only."""
    size = usual_size(takewhile(lambda block: not labels.REFERENCES.match(block.text), blocks))
    abstracts = find_abstracts(blocks, size)
    title = find_title(blocks, size, stated_title)
    titles = [] if title is None else [title, *find_translations(blocks, title, abstracts, size)]
    authors, byline = ([], []) if title is None else find_byline(blocks, title)
    keywords = _keyword_spans(blocks)
    taken = {*titles, *byline, *find_references(blocks, size)}
    taken.update(*abstracts, *keywords)
    # What stands above the first abstract is the masthead and the affiliations.
    opening = abstracts[0].start if abstracts else 0
    if sum(len(block.raw) for block in blocks[:opening]) < 2500:
        taken.update(range(opening))
    # A translated title has its own authors and affiliations, down to its abstract.
    for at in titles[1:]:
        end = next((span.start for span in abstracts if span.start > at), at)
        if sum(len(block.raw) for block in blocks[at:end]) < 1000:
            taken.update(range(at, end))
    body = [b for at, b in enumerate(blocks) if at not in taken and not _is_imprint(b)]
    parts = {
        "title": [blocks[at].text.rstrip(_FOOTNOTE_MARKS) for at in titles],
        "abstract": [_unlabelled(blocks, span, labels.ABSTRACT) for span in abstracts],
        "body": ["\n\n".join(block.raw for block in body)],
        "keywords": [keyword for span in keywords for keyword in _keywords(blocks, span)],
    }
    texts = (replace(text, page_starts=page_starts(body, text.body)) for text in texts_of(parts))
    return Paper("", tuple(texts), tuple(authors))


def document_record(paper: Paper, path: Path) -> Record:
    paper = replace(paper, id=clean(plain_name(path).stem))
    return Record(paper, str(path), files=(str(path),), document=True)


def _keyword_spans(blocks: Sequence[Block]) -> list[range]:
    spans = []
    for at, block in enumerate(blocks):
        if label := labels.KEYWORDS.match(block.raw):
            span = range(at, min(at + 1 + (label.end() == len(block.raw)), len(blocks)))
            if len(blocks[span[-1]].raw) < _LONGEST_KEYWORDS:
                spans.append(span)
    return spans


def _keywords(blocks: Sequence[Block], span: range) -> tuple[str, ...]:
    listed = _unlabelled(blocks, span, labels.KEYWORDS)
    if not re.search("[,;·•]", listed):  # One to a line, then.
        listed = labels.KEYWORDS.sub("", "\n".join(blocks[at].raw for at in span), count=1)
    return fields.split_keywords(listed.rstrip(". "))


def _unlabelled(blocks: Sequence[Block], span: range, label: re.Pattern[str]) -> str:
    raw = "\n".join(blocks[at].raw for at in span)
    found = label.match(raw)
    return clean(raw[found.end() :] if found else raw)


def _is_imprint(block: Block) -> bool:
    return len(block.raw) < 500 and any(
        label.match(block.raw) for label in (labels.CITATION, labels.ASIDE, labels.GENRE)
    )
