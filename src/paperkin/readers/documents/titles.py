"""Which block is the title, and which are its translations."""

import re
from collections.abc import Sequence

from paperkin.readers.documents import labels
from paperkin.readers.documents.blocks import Block, in_capitals, letters_of, same_style
from paperkin.readers.documents.bylines import is_signed, names_in

_LONGEST = 400
_FRONT_BLOCKS = 25
_NUMBERED = re.compile(r"(?:\d(?:\.\d)*\.?|[IVX]+\.) ")
_NOT_TITLES = (
    labels.ABSTRACT,
    labels.KEYWORDS,
    labels.CITATION,
    labels.ASIDE,
    labels.GENRE,
    labels.INTRODUCTION,
    labels.REFERENCES,
)


def find_title(blocks: Sequence[Block], body_size: float, stated: str) -> int | None:
    """The most prominent block before the text. The file's `stated` title only tips the scale."""
    merits: dict[int, float] = {}
    for at, block in enumerate(blocks[:_FRONT_BLOCKS]):
        starts_text = labels.ABSTRACT.match(block.raw) or labels.INTRODUCTION.match(block.text)
        if merits and (starts_text or block.page > blocks[min(merits)].page):
            break
        if _may_be_title(block):
            agrees = len(block.text) > 15 and letters_of(block.text) == letters_of(stated)
            merits[at] = _merit(blocks, at, body_size) + 0.6 * agrees - 0.02 * len(merits)
    best = max(merits, key=merits.__getitem__, default=None)
    if best is None or not _stands_out(blocks[best], body_size):
        return next((at for at in merits if at <= 3 and len(blocks[at].raw) < _LONGEST / 2), None)
    # Of a title and its translation in one style, the first is the paper's own.
    return next(at for at in merits if at == best or _is_twin(blocks[at], blocks[best]))


def find_translations(
    blocks: Sequence[Block], title: int, abstracts: Sequence[range], body_size: float
) -> list[int]:
    """A title in another language stands by the first, or shortly before its own abstract."""
    main = blocks[title]
    beside = range(title + 1, min(title + 6, abstracts[0].start if abstracts else len(blocks)))
    twins = [at for at in beside if at < len(blocks) and _is_twin(blocks[at], main)]
    found = [at for at in twins if _may_be_title(blocks[at])][:1]
    for number, abstract in enumerate(abstracts):
        script = blocks[abstract[-1]].script
        if script != main.script and any(blocks[at].script == script for at in found):
            continue
        after = abstracts[number - 1].stop if number else title + 1
        candidates = [
            at
            for at in range(max(after, abstract.start - 12), abstract.start)
            if blocks[at].script == script
            and _may_be_title(blocks[at])
            and _stands_out(blocks[at], body_size)
            and (script != main.script or (number and same_style(blocks[at], main)))
            and len(blocks[at].text) > 0.4 * len(main.text)
        ]
        if candidates:
            found.append(max(candidates, key=lambda at: _merit(blocks, at, body_size)))
    return found


def _may_be_title(block: Block) -> bool:
    return (
        len(block.raw) <= _LONGEST
        and sum(map(str.isalpha, block.text)) > max(3, len(block.text) / 2)
        and "@" not in block.text
        and not any(label.match(block.text) for label in _NOT_TITLES)
        and not is_signed(block.raw)
    )


def _stands_out(block: Block, body_size: float) -> bool:
    return block.size > 1.08 * body_size or block.bold or in_capitals(block.text)


def _merit(blocks: Sequence[Block], at: int, body_size: float) -> float:
    block = blocks[at]
    words = len(block.text.split()) if block.script != "zh" else len(block.text) // 2
    has_byline = any(names_in(each.raw) for each in blocks[at + 1 : at + 2] if len(each.raw) < 1000)
    # A section of the journal is named in a few large words above the paper's own imprint.
    is_rubric = words < 6 and any(
        labels.CLASS_NUMBER.match(each.text) or labels.GENRE.match(each.text)
        for each in blocks[at + 1 : at + 3]
    )
    return (
        min(block.size / body_size, 1.9)
        + 0.15 * block.bold
        + 0.12 * in_capitals(block.text)
        + 0.15 * has_byline
        - 0.15 * max(0, 4 - words)
        - 0.5 * bool(is_rubric or _NUMBERED.match(block.text))
        - 0.6 * bool(labels.PERIODICAL.search(block.text) and not has_byline) * (words < 10)
        - 0.2 * bool(labels.INSTITUTION.search(block.text) and not has_byline)
    )


def _is_twin(one: Block, other: Block) -> bool:
    return (
        one.script != other.script
        and same_style(one, other)
        and in_capitals(one.text) == in_capitals(other.text)
        and 0.5 < len(one.text) / len(other.text) < 2
        and not labels.INSTITUTION.search(one.text)
    )
