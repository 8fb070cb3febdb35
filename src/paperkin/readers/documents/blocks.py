"""A document as the paragraphs and headings that a reader sees."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from paperkin.text.cleaning import clean
from paperkin.text.language_codes import script_of


@dataclass(frozen=True)
class Block:
    raw: str
    """Lines end in `\\n`, and a tab stands for a wide gap."""
    size: float = 1.0
    bold: bool = False
    page: int = 0
    """Of its first line, counted from 0."""
    line_pages: tuple[int, ...] = ()
    """Each line's page, if it is of a PDF."""

    @cached_property
    def text(self) -> str:
        return clean(self.raw)

    @cached_property
    def script(self) -> str:
        return script_of(self.raw[:500].lower())


def usual_size(blocks: Iterable[Block]) -> float:
    """The size that most of the text is set in."""
    letters: Counter[float] = Counter()
    for block in blocks:
        letters[block.size] += len(block.raw)
    return max(letters, key=letters.__getitem__, default=1.0)


def same_size(one: float, other: float) -> bool:
    return abs(one - other) <= 0.06 * max(one, other)


def same_style(one: Block, other: Block) -> bool:
    return same_size(one.size, other.size) and one.bold == other.bold


def in_capitals(text: str) -> bool:
    return sum(map(str.isupper, text)) > max(3, 4 * sum(map(str.islower, text)))


def letters_of(text: str) -> str:
    """For comparing two settings of the same words."""
    return re.sub(r"[\W\d_]", "", text.casefold())
