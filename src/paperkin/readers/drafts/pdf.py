"""A draft in PDF."""

import re
from bisect import bisect_right
from dataclasses import replace
from pathlib import Path

from paperkin.readers.documents.blocks import usual_size
from paperkin.readers.documents.outline import outline
from paperkin.readers.documents.pdf import read_blocks
from paperkin.readers.documents.sections import find_references
from paperkin.readers.drafts.draft import Draft, Paragraph, Reference
from paperkin.text.cleaning import clean

# A page's headings, captions, formulas and table cells are blocks as its paragraphs are.
_SHORTEST_PARAGRAPH = 60
_LEAST_LETTERS = 0.6
_CAPTION = re.compile(
    r"(?:Fig(?:ure|ura|\.)|Table|Tabela|Рис(?:унок|\.)|Табл(?:ица|\.)) ?\d+ ?[.:–—-]"
)


def pdf_draft(path: Path) -> Draft:
    blocks, _, metadata = read_blocks(path)
    paper = outline(blocks, metadata.get("Title", ""))
    headings = {block.text for block in blocks if block.bold and len(block.raw) < 120}
    paragraphs = [Paragraph(text.abstract, "Abstract") for text in paper.texts if text.abstract]
    # The first lines of a draft with no title may be taken for one.
    title = paper.title
    if len(title) > _SHORTEST_PARAGRAPH and title.endswith("."):
        paragraphs.insert(0, Paragraph(title, page=1))
        title = ""
    for text in paper.texts:
        at, section = 0, ""
        for words in text.body.split("\n\n"):
            if words in headings:
                section = words
            elif words[:1].islower() and paragraphs and not paragraphs[-1].text.endswith("."):
                # It goes on after a caption, a formula or the turn of a column.
                paragraphs[-1] = replace(paragraphs[-1], text=f"{paragraphs[-1].text} {words}")
            elif _is_prose(words) and not _CAPTION.match(words):
                paragraphs.append(Paragraph(words, section, bisect_right(text.page_starts, at)))
            at += len(words) + 2
    # An entry's lines often fall into several blocks, so the list is kept whole.
    listed = clean("\n".join(blocks[at].raw for at in find_references(blocks, usual_size(blocks))))
    return Draft("", title, tuple(paragraphs), (Reference(listed),) if listed else ())


def _is_prose(words: str) -> bool:
    is_long = len(words) >= _SHORTEST_PARAGRAPH or (words.endswith(".") and words.count(" ") > 4)
    return is_long and sum(map(str.isalpha, words)) > _LEAST_LETTERS * len(words)
