"""A passage laid out for a terminal."""

import re
import sys
import textwrap
from collections.abc import Iterator

import typer

from paperkin.cli.console import printable
from paperkin.papers import Passage

# `printable` takes control characters out of the text, so these stand only for our own marks.
_OPEN, _CLOSE = "\x01", "\x02"
_MARKED = re.compile(f"{_OPEN}([^{_CLOSE}]*){_CLOSE}")


def passage_lines(passage: Passage, room: int) -> Iterator[str]:
    """Marked words are coloured or, for a file or a pipe, between asterisks."""
    glossed: set[tuple[str, str]] = set()
    pieces = []
    for text, is_marked, gloss in passage.pieces():
        text = printable(text)
        pieces.append(_OPEN + text.replace(" ", "\xa0") + _CLOSE if is_marked else text)
        if gloss and (text.lower(), gloss) not in glossed:
            glossed.add((text.lower(), gloss))
            pieces.append(f" [{printable(gloss)}]")
    for line in textwrap.wrap("".join(pieces), room, break_on_hyphens=False):
        yield _MARKED.sub(_styled, line).replace(_OPEN, "").replace(_CLOSE, "")


def whereabouts(passage: Passage) -> str:
    """The page and the file, whole, so that it can be opened."""
    if passage.field == "note":
        return "from your notes"
    page = f"p. {passage.page}" if passage.page else ""
    return printable(", ".join(filter(None, (page, passage.file))))


def _styled(found: re.Match[str]) -> str:
    words = found[1].replace("\xa0", " ")
    return typer.style(words, fg="yellow", bold=True) if sys.stdout.isatty() else f"*{words}*"
