"""Where each page of a PDF starts in the body that was made of it."""

import re
from collections.abc import Iterator, Sequence

from paperkin.readers.documents.blocks import Block
from paperkin.text.cleaning import clean_body

# Noncharacters: cleaning leaves them in place, and no text has them.
_OPENING, _CLOSING = "\ufdd0", "\ufdd1"
_TURN = re.compile(f"{_OPENING}(\\d+){_CLOSING}")


def page_starts(blocks: Sequence[Block], body: str) -> tuple[int, ...]:
    """A page that gave the body nothing starts where the next does.

    Cleaning moves every place, so the blocks are cleaned again with a sign at each turn of a page.
    """
    if not body or not blocks[0].line_pages:
        return ()
    parts = _TURN.split(clean_body("\n\n".join(_with_turns(blocks))))
    starts: list[int] = []
    at = 0
    for before, page in zip(parts[::2], parts[1::2], strict=False):
        at += len(before)
        starts += [min(at, len(body)) if starts else 0] * (int(page) + 1 - len(starts))
    return tuple(starts)


def _with_turns(blocks: Sequence[Block]) -> Iterator[str]:
    last = -1
    for block in blocks:
        lines = block.raw.split("\n")
        for at, page in enumerate(block.line_pages[: len(lines)]):
            if page > last:
                # A word that the turn has broken stays whole, on the page where it began.
                is_broken = at > 0 and lines[at - 1].endswith(("-", "\u2010", "\xad"))
                head, space, rest = lines[at].partition(" ") if is_broken else ("", "", lines[at])
                lines[at] = f"{head}{space}{_OPENING}{page}{_CLOSING}{rest}"
                last = page
        yield "\n".join(lines)
