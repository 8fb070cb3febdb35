"""`similar --by-paragraph`: a draft's paragraphs, each with its papers."""

import sys
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from paperkin.cli.console import printable, say
from paperkin.cli.hit_table import heading, hit_table, line_width
from paperkin.cli.output import print_all, writing_to
from paperkin.cli.query_options import HitFormat
from paperkin.formats import write_hits, write_reuse_report
from paperkin.papers import Paper

if TYPE_CHECKING:
    from paperkin import Cluster, Draft, DraftHit, Library, Options, ParagraphHits

_OPENING = 300
_NARROWEST_COLUMN = 30
_WIDTH_IN_A_FILE = 120


def print_paragraphs(
    library: "Library | Cluster",
    drafts: Sequence["Draft"],
    options: "Options",
    form: HitFormat,
    report: Path | None,
    report_lang: str,
    not_in: Sequence[Paper],
) -> None:
    done: list[ParagraphHits] = []
    total = sum(len(draft.paragraphs) for draft in drafts)

    def answered() -> Iterator["ParagraphHits"]:
        for draft in drafts:
            for warning in draft.warnings:
                say(f"{draft.name}: {warning}.")
            for paragraph in library.similar_by_paragraph(draft, not_in=not_in, **options):
                done.append(paragraph)
                yield paragraph
                if not sys.stdout.isatty():
                    library.progress("Answering", len(done), total)

    if form == "table":
        for paragraph in answered():
            typer.echo("".join(_lines(paragraph, library)), nl=False)
    else:
        print_all(write_hits(((each.id, each) for each in answered()), form, library.get))
    if reused := [each for each in done if any(hit.reused for hit in each)]:
        say(
            f"{len(reused):,} of {total:,} paragraphs closely follow a paper. This is evidence to "
            "read, not a verdict: up to 1 in 20 is marked wrongly, and some reuse is not found."
        )
    if report:
        title = "; ".join(draft.title or draft.name for draft in drafts)
        with writing_to(report):
            print_all([write_reuse_report(done, library.get, title, report_lang)])
        say(f"Wrote {report}.")


def _lines(paragraph: "ParagraphHits", library: "Library | Cluster") -> Iterator[str]:
    page = f"p. {paragraph.page}" if paragraph.page else ""
    yield heading(", ".join(filter(None, (paragraph.id, paragraph.section, page))))
    text = printable(paragraph.text)
    opening = (
        text
        if len(text) <= _OPENING
        else f"{text[:_OPENING].rpartition(' ')[0] or text[:_OPENING]}…"
    )
    yield textwrap.fill(opening, line_width()) + "\n\n"
    if paragraph:
        yield from hit_table(paragraph, library.get, [_standing(hit) for hit in paragraph])
    else:
        yield "No papers found.\n\n"
    for hit in paragraph:
        if hit.reused:
            yield from _side_by_side(hit)


def _standing(hit: "DraftHit") -> str:
    marks = [
        typer.style("already cited", fg="green") * hit.cited,
        typer.style("reused", fg="red", bold=True) * hit.reused,
    ]
    return "  ".join(filter(None, (f"@{printable(hit.key)}", *marks)))


def _side_by_side(hit: "DraftHit") -> Iterator[str]:
    width = max((min(line_width(), _WIDTH_IN_A_FILE) - 3) // 2, _NARROWEST_COLUMN)
    yield typer.style(f"{'The draft':<{width}} | {printable(hit.key)}", dim=True) + "\n"
    for pair in hit.sentences:
        ours, theirs = (textwrap.wrap(printable(each), width) for each in (pair.draft, pair.source))
        for row in range(max(len(ours), len(theirs))):
            left, right = ("".join(side[row : row + 1]) for side in (ours, theirs))
            yield f"{left:<{width}} | {right}".rstrip() + "\n"
        yield "\n"
