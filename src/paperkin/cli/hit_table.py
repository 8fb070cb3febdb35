"""Hits laid out for a person. An id is never wrapped or cut, so that it can be copied."""

import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence

import typer

from paperkin.cli.console import printable
from paperkin.cli.passage_lines import passage_lines, whereabouts
from paperkin.papers import Hit, Paper, Passage

_WIDEST = 120
_NARROWEST = 24
_OPENING = 100
_PASSAGE = 280


def hit_table(
    hits: Sequence[Hit], get: Callable[[str], Paper], remarks: Sequence[str] = ()
) -> Iterator[str]:
    """A header, and for each hit its title, its passage, its linked words, its id and source.

    Hits on one paper are its passages: they are shown whole, and the paper is named once.
    `remarks` has one more line for each hit.
    """
    by_id = {paper_id: get(paper_id) for paper_id in {hit.id for hit in hits}}
    papers = [by_id[hit.id] for hit in hits]
    is_within = len(by_id) == 1 < len(hits)
    header, *margins = _columns(
        [("#", "Score", "Lang", "Year")]
        + [
            (str(rank), f"{hit.score:.2f}", hit.lang, str(paper.year or ""))
            for rank, (hit, paper) in enumerate(zip(hits, papers, strict=True), 1)
        ]
    )
    room = max(line_width() - len(header), _NARROWEST)
    if is_within:
        yield heading(hits[0].title or hits[0].id)
    yield typer.style(header + ("Passage" if is_within else "Paper"), dim=True) + "\n"
    for at, (margin, hit, paper) in enumerate(zip(margins, hits, papers, strict=True)):
        lines = _passage(hit.passage, room) if is_within else _lines(hit, paper, room)
        yield margin + f"\n{' ' * len(margin)}".join([*lines, *remarks[at : at + 1]]) + "\n\n"


def heading(text: str) -> str:
    return typer.style(printable(text), bold=True, underline=True) + "\n"


def _columns(rows: list[tuple[str, str, str, str]]) -> list[str]:
    rank, score, lang, year = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [f"{r:>{rank}}  {s:>{score}}  {c:<{lang}}  {y:<{year}}  " for r, s, c, y in rows]


def _lines(hit: Hit, paper: Paper, room: int) -> Iterator[str]:
    title = hit.title or _opening(paper)
    for line in textwrap.wrap(printable(title), room, break_on_hyphens=False):
        yield typer.style(line, bold=True)
    if hit.passage and hit.passage.field != "title" and hit.passage.text != title:
        yield from _passage(hit.passage.shortened(_PASSAGE), room)
    for line in _fill(_reasons(hit), room):
        yield typer.style(line, fg="cyan")
    for own in hit.led_by:
        led_by = printable(f"like your: {own.title or own.id}")
        yield typer.style(textwrap.shorten(led_by, room, placeholder="..."), fg="green")
    paper_id, source = printable(hit.id), printable(_source(paper))
    if not source:
        yield paper_id
    elif len(paper_id) + 2 + len(source) <= room:
        yield f"{paper_id}  {typer.style(source, dim=True)}"
    else:
        yield paper_id
        yield typer.style(textwrap.shorten(source, room, placeholder="..."), dim=True)


def _passage(passage: Passage | None, room: int) -> Iterator[str]:
    if passage:
        yield from passage_lines(passage, room)
        if place := whereabouts(passage):
            yield typer.style(place, dim=True)


def _opening(paper: Paper) -> str:
    content = paper.texts[0].content
    return content if len(content) <= _OPENING else f"{content[:_OPENING]}..."


def _reasons(hit: Hit) -> list[str]:
    """A word that matched itself is given once, and a guess has a question mark."""
    link = "↔" if "↔".encode(sys.stdout.encoding or "utf-8", "ignore") else "<->"
    return [
        printable(asked if asked == found else f"{asked} {link} {found}")
        + "?" * ((asked, found) in hit.guessed)
        for asked, found in hit.because
    ]


def _fill(reasons: list[str], room: int) -> list[str]:
    """Lines that break between pairs, never inside one."""
    glued = ", ".join(reason.replace(" ", "\0") for reason in reasons)
    lines = textwrap.wrap(glued, room, break_long_words=False, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines]


def _source(paper: Paper) -> str:
    authors = f"{paper.authors[0]} et al." if len(paper.authors) > 2 else "; ".join(paper.authors)
    return " | ".join(filter(None, (authors, paper.venue)))


def line_width() -> int:
    """A file or a pipe gets whole lines, for `grep`."""
    return min(shutil.get_terminal_size().columns, _WIDEST) if sys.stdout.isatty() else sys.maxsize
