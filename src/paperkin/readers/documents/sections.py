"""Where a document's abstracts, keywords and references stand among its blocks."""

import re
from collections.abc import Iterator, Sequence

from paperkin.readers.documents import labels
from paperkin.readers.documents.blocks import Block, same_size

_LONGEST_ABSTRACT = 5000
_SHORTEST_UNLABELLED = 200
_OPENING_CHARS = 9000
_BLOCKS_WITHOUT_YEAR = 4
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
_ENDINGS = (labels.ABSTRACT, labels.KEYWORDS, labels.CITATION, labels.ASIDE, labels.REFERENCES)


def find_abstracts(blocks: Sequence[Block], body_size: float) -> list[range]:
    """Past the opening pages, `Summary` heads a section, unless it starts another script."""
    found: list[range] = []
    scripts: set[str] = set()
    position = 0
    for at, block in enumerate(blocks):
        if labels.ABSTRACT.match(block.raw):
            span = _labelled(blocks, at, body_size)
        elif labels.KEYWORDS.match(block.raw):
            span = _before(blocks, at, found[-1].stop if found else 0)
        elif not found and position < _OPENING_CHARS and labels.INTRODUCTION.match(block.text):
            span = _before(blocks, at, 0)
        else:
            span = range(0)
        position += len(block.raw)
        if not span or (found and span.start < found[-1].stop):
            continue
        script = blocks[span[-1]].script
        is_summary = block.text.lower().startswith(("summary", "резюме"))
        is_own = is_summary and script == blocks[at - 1].script == blocks[len(blocks) // 2].script
        if position < _OPENING_CHARS or not (script in scripts or is_own):
            found.append(span)
            scripts.add(script)
    return found or _set_apart(blocks, body_size)


def _set_apart(blocks: Sequence[Block], body_size: float) -> list[range]:
    """With no label and no landmark: the first paragraph, if its type differs from the body's."""
    for at, block in enumerate(blocks[:20]):
        if _is_prose(block) and block.text.count(",") < len(block.text) / 35:
            differs = block.bold or not same_size(block.size, body_size)
            return [range(at, at + 1)] if at and differs else []
    return []


def own_part(blocks: Sequence[Block]) -> Sequence[Block]:
    """A paper cut from a volume keeps its neighbours' ends. Each starts with its class number."""
    starts = [at for at, block in enumerate(blocks) if labels.CLASS_NUMBER.match(block.raw)]
    ends = [at for at, block in enumerate(blocks) if labels.REFERENCES.match(block.text)]
    if not starts or not ends:
        return blocks
    is_late = ends[0] < starts[0] < ends[-1] and blocks[starts[0]].page == blocks[0].page
    start = starts[0] if is_late else 0
    others = (at for at in starts if blocks[at].text != blocks[starts[0]].text)
    end = next((at for at in others if blocks[at].page == blocks[-1].page), None)
    return blocks[start : end if end and start < ends[-1] and ends[0] < end else None]


def _labelled(blocks: Sequence[Block], start: int, body_size: float) -> range:
    """It runs to its keywords or the introduction; with neither in reach, as far as its style."""
    first = start if labels.ABSTRACT.sub("", blocks[start].raw, count=1).strip() else start + 1
    if first == len(blocks) or (_ends_abstract(blocks[first]) and first > start):
        return range(0)
    length = 0
    for end in range(first + 1, len(blocks)):
        length += len(blocks[end - 1].raw)
        if length > _LONGEST_ABSTRACT:
            break
        if labels.KEYWORDS.match(blocks[end].raw):
            return range(start, end)
        if _ends_abstract(blocks[end]):
            if labels.INTRODUCTION.match(blocks[end].text) and _is_even(blocks[first:end]):
                return range(start, end)
            break
    end = first + 1
    while end < min(len(blocks), first + 10) and _goes_on(blocks[end - 1], blocks[end], body_size):
        end += 1
    return range(start, end)


def _ends_abstract(block: Block) -> bool:
    starts_text = labels.INTRODUCTION.match(block.text) and block.text.lower() != "background"
    return bool(starts_text) or any(label.match(block.raw) for label in _ENDINGS)


def _is_even(blocks: Sequence[Block]) -> bool:
    return all(same_size(block.size, blocks[0].size) for block in blocks)


def _goes_on(last: Block, block: Block, body_size: float) -> bool:
    if _ends_abstract(block) or block.script != last.script:
        return False
    if labels.ABSTRACT_SECTION.match(block.raw) or labels.ABSTRACT_SECTION.fullmatch(last.text):
        return True
    return _is_even((last, block)) and block.bold == last.bold and block.size < 0.94 * body_size


def _before(blocks: Sequence[Block], end: int, earliest: int) -> range:
    """An abstract with no label: the few long paragraphs that come before a landmark."""
    start = end
    while start > earliest and _is_prose(blocks[start - 1]) and _is_even(blocks[start - 1 : end]):
        start -= 1
        if sum(len(block.raw) for block in blocks[start:end]) > _LONGEST_ABSTRACT:
            return range(0)
    return range(start, end)


def _is_prose(block: Block) -> bool:
    return (
        len(block.raw) >= _SHORTEST_UNLABELLED
        and sum(map(str.islower, block.raw)) > 0.7 * len(block.raw)
        and "@" not in block.raw
        and not _ends_abstract(block)
    )


def find_references(blocks: Sequence[Block], body_size: float) -> Iterator[int]:
    """From their heading to an appendix, a heading in larger type or prose with no year.

    A book goes on after the references of a chapter, and after that line in its contents.
    """
    inside = False
    for at, block in enumerate(blocks):
        if labels.REFERENCES.match(block.text):
            inside = True
        elif inside and len(block.raw) < 150:
            inside = block.size <= 1.08 * body_size and not labels.APPENDIX.match(block.text)
        elif inside:
            inside = _has_year_soon(blocks[at : at + _BLOCKS_WITHOUT_YEAR])
        if inside:
            yield at


def _has_year_soon(blocks: Sequence[Block]) -> bool:
    """A short entry may lack one or be broken before it, but not several in a row."""
    if len(blocks[0].raw) > 400:
        return bool(_YEAR.search(blocks[0].raw))
    return len(blocks) < _BLOCKS_WITHOUT_YEAR or any(_YEAR.search(block.raw) for block in blocks)
