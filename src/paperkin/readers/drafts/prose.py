"""A draft in Markdown or plain text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from paperkin.readers.documents import labels
from paperkin.readers.documents.plain_text import front_matter_of, without_markdown
from paperkin.readers.drafts.draft import Draft, Reference
from paperkin.readers.drafts.neighbours import Neighbours
from paperkin.readers.drafts.sections import Piece, draft_of

_HEADING = re.compile(r"(#{1,6})[ \t]+(.*)")
# Pandoc's `@key` and `[see @key, p. 3; @other]`, and LaTeX's `\cite{key}`, which it passes on.
_KEY = re.compile(r"(?<![\w.@/])@(\w(?:[:.#$%&+?<>~/-]?\w)*)")
_BRACKETED = re.compile(r" ?\[[^\[\]\n]{0,100}?(?<!\w)@\w[^\[\]]{0,300}\]")
_CITE = re.compile(r"[ ~]?\\[a-z]{0,6}cite[a-z]{0,6}(?:\[[^\[\]]*+\]){0,2}\{([^{}]*+)\}")
_FOOTNOTE = re.compile(r"^\[\^[^\]\s]++\]:(.*)", re.M)
_DOI = re.compile(r"\b10\.\d{4,9}/\S+")
_NOT_PROSE = re.compile(
    r"\$\$[^$]*+\$\$|(?<![\\$\w])\$(?=\S)[^$\n]{1,200}(?<=\S)\$(?!\d)|\[\^[^\]\s]++\]|^[ \t]*+>+"
    r"|^[ \t]*+\|.*\|[ \t]*+$|<!--(?:(?!<!--|-->)(?s:.))*+-->",
    re.M,
)
_BIBLIOGRAPHY = re.compile(r"^bibliography:(.*(?:\n[ \t-].*)*)", re.M)
_LONGEST_WRAPPED = 200
_ENDS = tuple(".!?…。")


def prose_draft(text: str, neighbours: Neighbours) -> Draft:
    front, stated, text = front_matter_of(text)
    keys = _KEY.findall(text) + [k.strip() for each in _CITE.findall(text) for k in each.split(",")]
    named = re.findall(r"[^\s\"',\[\]]+\.\w+", "".join(_BIBLIOGRAPHY.findall(front)))
    references = neighbours.references(keys, named)
    references += map(Reference, _FOOTNOTE.findall(text) + _DOI.findall(text))
    for unwanted in (_FOOTNOTE, _BRACKETED, _CITE):
        text = unwanted.sub("", text)
    title = next((each.title for each in stated.texts if each.title), "")
    pieces = [Piece(f"Abstract: {each.abstract}", 0) for each in stated.texts if each.abstract]
    pieces += _pieces(_NOT_PROSE.sub("", without_markdown(text)))
    return replace(draft_of(pieces, title, references), warnings=neighbours.warnings)


def _pieces(text: str) -> Iterator[Piece]:
    lines = [line.strip() for line in text.strip().split("\n")]
    has_headings = any(map(_HEADING.fullmatch, lines))
    level = 0 if has_headings else None
    is_spaced = "" in lines

    def kind(line: str) -> str:
        return line and ("apart" if _HEADING.fullmatch(line) or _is_label(line) else "text")

    for found, group in groupby(lines, kind):
        run = list(group)
        if found == "text" and not _is_line_a_paragraph(run, is_spaced):
            yield Piece("\n".join(run), level)
        elif found:
            for line in run:
                heading = _HEADING.fullmatch(line)
                if heading:
                    yield Piece(heading[2].rstrip("# "), len(heading[1]))
                else:
                    yield Piece(line, None if found == "apart" else level)


def _is_label(line: str) -> bool:
    return not line[0].islower() and bool(labels.REFERENCES.match(line))


def _is_line_a_paragraph(lines: list[str], is_spaced: bool) -> bool:
    """As a word processor saves text. Among blank lines, only very long lines can mean that."""
    if any(line[0].islower() for line in lines[1:]):
        return False
    if is_spaced:
        return len(lines) > 1 and sum(map(len, lines)) > 1.5 * _LONGEST_WRAPPED * len(lines)
    return max(map(len, lines)) > _LONGEST_WRAPPED or all(x.endswith(_ENDS) for x in lines[1:])
