"""Plain text and Markdown: one paper a file."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.papers import Paper
from paperkin.readers import fields, limits
from paperkin.readers.content import read_text
from paperkin.readers.documents import labels
from paperkin.readers.documents.blocks import Block
from paperkin.readers.documents.bylines import is_surely_names
from paperkin.readers.documents.imprint import imprint_of
from paperkin.readers.documents.outline import document_record, outline
from paperkin.readers.entries import entry_record
from paperkin.readers.records import Item, ReadOptions, Record

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(\w+:.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_PROPERTY = re.compile(r"^(\w+):[ \t]*(?:[|>][-+]?)?(.*(?:\n[ \t-].*)*)", re.M)
_PROPERTIES = {
    "title": "title", "abstract": "abstract", "author": "authors", "authors": "authors",
    "keywords": "keywords", "tags": "keywords", "date": "year", "year": "year", "doi": "doi",
    "lang": "lang", "language": "lang", "journal": "venue", "venue": "venue", "url": "url",
}  # fmt: skip
_CODE = re.compile(r"^```.*\n(?:(?!```).*\n)*+```[ \t]*$", re.M)
_UNDERLINED = re.compile(r"^(\S.*)\n(?:(=)={2,}|-{3,})[ \t]*$", re.M)
_LINK = re.compile(r"!\[[^\[\]]*+\]\([^()]*+\)|\[([^\[\]]*+)\]\([^()]*+\)")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|`)(?=\S)([^*_`\n]++)(?<=\S)\1(?![\w*])")
_HEADING = re.compile(r"(#{1,6})[ \t]+(.*)")
_LABELS = (labels.ABSTRACT, labels.KEYWORDS, labels.CITATION, labels.ASIDE)
_LONGEST_TITLE = 250


def read_plain_text(path: Path, options: ReadOptions) -> Iterator[Item]:
    text = read_text(path)
    if text.count("\0") > len(text) / 100:
        raise UnreadableError("binary data, not text")
    yield text_record(text, path)


def text_record(text: str, path: Path) -> Record:
    if len(text) > limits.MAX_RECORD_CHARS:
        raise UnreadableError(limits.RECORD_TOO_LARGE)
    _, stated, text = front_matter_of(text)
    blocks = list(_blocks(without_markdown(text)))
    if title := next((each.title for each in stated.texts if each.title), ""):
        blocks.insert(0, Block(title, size=2.0, bold=True))
    found = outline(blocks, title)
    doi, year = imprint_of(blocks, ())
    paper = replace(
        stated,
        texts=(*stated.texts, *found.texts),
        authors=stated.authors or found.authors,
        doi=stated.doi or doi,
        year=stated.year or year,
    )
    return document_record(paper, path)


def front_matter_of(text: str) -> tuple[str, Paper, str]:
    """Markdown's front matter, what it states, and the text after it."""
    front = _FRONT_MATTER.match(text)
    written, rest = (front[1], text[front.end() :]) if front else ("", text)
    return written, entry_record(_properties(written), "").paper, rest


def _properties(front_matter: str) -> dict[str, list[str]]:
    """The flat part of YAML, which is all that a paper's front matter uses."""
    entry: dict[str, list[str]] = {}
    for name, value in _PROPERTY.findall(front_matter):
        if field := _PROPERTIES.get(name.lower()):
            items = re.findall(r"^[ \t]*- +(?:name: *)?(.*)", value, re.M)
            if not items and value.strip().startswith("[") and field in ("authors", "keywords"):
                items = re.findall(r"\"[^\"]*\"|'[^']*'|[^\s,\[\]][^,\]]*", value)
            elif not items and field == "authors":
                items = list(fields.split_names(_unquoted(value)))
            entry[field] = [_unquoted(item) for item in items or [value]]
    return entry


def _unquoted(value: str) -> str:
    value = value.strip()
    return value[1:-1] if value[:1] in "\"'" and value[:1] == value[-1:] else value


def without_markdown(text: str) -> str:
    """Headings stay, as `#` lines."""
    text = _UNDERLINED.sub(lambda m: ("# " if m[2] else "## ") + m[1], _CODE.sub("", text))
    return _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", text))


def _blocks(text: str) -> Iterator[Block]:
    lines = [line.strip() for line in text.strip().split("\n")]
    # Where lines are not wrapped, each is a paragraph.
    wrapped = max(map(len, lines)) < 200
    paragraph: list[str] = []
    for number, line in enumerate([*lines, ""]):
        heading = _HEADING.fullmatch(line)
        if paragraph and (heading or not wrapped or _parts(paragraph, line, number)):
            yield _block("\n".join(paragraph), is_first=number == len(paragraph))
            paragraph = []
        if heading:
            yield Block(heading[2].rstrip("# "), 2.0 - 0.15 * len(heading[1]), bold=True)
        elif line:
            paragraph.append(line)


def _parts(paragraph: list[str], line: str, number: int) -> bool:
    """Besides a blank line, a label or a heading ends a paragraph, and so does a first line."""
    if not line or labels.REFERENCES.match(paragraph[-1]) or is_surely_names(paragraph[-1]):
        return True
    if line[0].islower():
        return False
    is_title = number == 1 and not (line.isupper() and paragraph[0].isupper())
    return is_title or any(label.match(line) for label in (*_LABELS, labels.REFERENCES))


def _block(raw: str, *, is_first: bool) -> Block:
    """With no type to go by, a short first paragraph is taken for a heading."""
    return Block(raw, size=1.5 if is_first and len(raw) < _LONGEST_TITLE else 1.0)
