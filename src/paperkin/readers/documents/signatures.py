"""Which blocks name a paper's authors."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from paperkin.readers.documents import labels
from paperkin.readers.documents.blocks import Block, in_capitals, same_style
from paperkin.readers.documents.bylines import is_signed, names_in
from paperkin.readers.fields import without_transliterations
from paperkin.text.names import split_name

_REACH = 20
_LONGEST = 1000
_NOT_AN_AUTHOR = re.compile(
    r"(?:руководител\w+|консультант|рецензент\w*|редактор\w*|supervisors?|advisors?|editors?"
    r"|(?:edited|reviewed|communicated) by)\W*$",
    re.I,
)


def find_byline(blocks: Sequence[Block], title: int) -> tuple[list[str], list[int]]:
    """The authors, and the blocks that name them: beside the title, or else further on."""
    page = blocks[title].page
    above = [at for at in range(max(title - _REACH, 0), title) if blocks[at].page == page]
    signed = [at for at in above if is_signed(blocks[at].raw)]
    chosen = (
        (signed if signed and title - signed[-1] <= 5 else [])
        or _below(blocks, title)
        or [at for at in above[-1:] if _is_byline(blocks[at])]
        or list(_further_on(blocks, title))
    )
    chosen = [at for at in chosen if not (at and _NOT_AN_AUTHOR.search(blocks[at - 1].text[-60:]))]
    names = list(dict.fromkeys(name for at in chosen for name in names_in(blocks[at].raw)))
    return without_transliterations(names, blocks[title].text), chosen


def _below(blocks: Sequence[Block], title: int) -> list[int]:
    found: list[int] = []
    for at in range(title + 1, min(title + _REACH, len(blocks))):
        block = blocks[at]
        if len(block.raw) > _LONGEST or labels.ABSTRACT.match(block.raw):
            break
        if labels.KEYWORDS.match(block.raw) or labels.REFERENCES.match(block.text):
            break
        is_near = at <= title + (6 if is_signed(block.raw) else 3)
        fits = same_style(block, blocks[found[0]]) if found else is_near
        if fits and _is_in_script(block, blocks[title]) and names_in(block.raw):
            found.append(at)
    return found


def _further_on(blocks: Sequence[Block], title: int) -> Iterator[int]:
    """Below the abstract or at the foot of the first page, or else under a heading."""
    page = takewhile(
        lambda at: blocks[at].page == blocks[title].page and not _starts_references(blocks[at]),
        range(title + 1, min(title + 3 * _REACH, len(blocks))),
    )
    heading = (at for at, block in enumerate(blocks) if labels.ABOUT_AUTHORS.match(block.text))
    start = next(heading, len(blocks)) + 1
    ending = takewhile(
        lambda at: not _starts_references(blocks[at]),
        range(start, min(start + _REACH, len(blocks))),
    )
    seen: set[tuple[str, str]] = set()
    for places in (page, ending):
        for at in places:
            block = blocks[at]
            if len(block.raw) < _LONGEST and _is_in_script(block, blocks[title]):
                names = map(split_name, names_in(block.raw) if is_signed(block.raw) else ())
                people = {(name.family.casefold(), name.given[:1]) for name in names}
                if people - seen:
                    seen |= people
                    yield at
        if seen:
            return


def _starts_references(block: Block) -> bool:
    return bool(labels.REFERENCES.match(block.text))


def _is_in_script(block: Block, title: Block) -> bool:
    """By its names alone: an e-mail address is Latin in any paper."""
    return Block(" ".join(names_in(block.raw))).script == title.script


def _is_byline(block: Block) -> bool:
    is_masthead = in_capitals(block.text) or labels.PERIODICAL.search(block.text)
    return not is_masthead and bool(names_in(block.raw))
