"""BibTeX and BibLaTeX."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

from bibtexparser import model
from bibtexparser.splitter import Splitter

from paperkin.errors import UnreadableError
from paperkin.papers import Skipped
from paperkin.readers import limits
from paperkin.readers.citations.bibtex_names import people_in
from paperkin.readers.citations.bibtex_values import resolve, with_counted_braces
from paperkin.readers.citations.latex import from_latex, unescape
from paperkin.readers.content import read_text
from paperkin.readers.entries import entry_record
from paperkin.readers.records import Item, Notice, ReadOptions, Record
from paperkin.text.language_codes import language_code

logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # Each failure becomes a `Skipped`.

# Each of our fields, with the BibTeX fields that give it, best first.
_SOURCES = {
    "title": "title origtitle",
    "abstract": "abstract",
    "keywords": "keywords keyword author_keywords",
    "affiliations": "affiliation affiliations",
    "venue": "journal journaltitle booktitle eventtitle school institution",
    "year": "year date earlyaccessdate issue_date eventdate origdate",
    "notes": "note",
    "lang": "langid language hyphenation",
    "number": "number issue",
    "address": "address location",
}
_CITED = (
    "volume pages publisher series edition issn isbn month chapter note school institution "
    "organization howpublished eprint archiveprefix eprinttype primaryclass"
).split()
_VERBATIM = {"doi": "doi", "url": "url howpublished ee link"}
_TRANSLATED = re.compile(r"(title|abstract|keywords)[-_:]([a-z]+)")
_NOT_INHERITED = frozenset("title subtitle origtitle abstract keywords doi url file pdf".split())
_STRAY_FIELD = re.compile(r"^[ \t]*(?:(@?\w+[ \t]*[{(]|@\w+).*,|\w+[ \t]*=[ \t]*[{\"\d])", re.M)
_SHORT_FIELDS = ("title", "author", "journal", "booktitle", "year")
_NEXT_FIELD = re.compile(rf",\s*(?:{'|'.join(_SHORT_FIELDS)}|date)\s*=\s*[{{\"\d]", re.I)
# BibTeX allows a space after the `@`, and bibtexparser does not.
_SPACED_TYPE = re.compile(r"^[ \t]*@[ \t]+(?=\w+[ \t]*[{(][^\s,]*,)", re.M)
_KEY = re.compile(r"@\w*\s*[{(]\s*([^\s,={}]{1,100})\s*,")

_Fields = dict[str, list[str]]


@dataclass(frozen=True, slots=True)
class _BibtexEntry:
    key: str
    kind: str
    fields: _Fields
    place: str


def read_bibtex(path: Path, options: ReadOptions) -> Iterator[Item]:
    found = list(_entries(read_text(path), str(path)))
    by_key = {each.key.lower(): each for each in reversed(found) if isinstance(each, _BibtexEntry)}
    for each in found:
        if not isinstance(each, _BibtexEntry):
            yield each
        elif each.kind not in ("xdata", "set"):
            yield _record(each, _with_inherited(each, by_key))


def _entries(text: str, source: str) -> Iterator[_BibtexEntry | Skipped | Notice]:
    strings: dict[str, str] = {}
    previous = None
    blocks = Splitter(with_counted_braces(_SPACED_TYPE.sub("@", text))).split().blocks
    for parsed, following in zip_longest(blocks, blocks[1:]):
        # A repeated key or field is an error to bibtexparser, which still hands over the block.
        block: Any = parsed
        while getattr(block, "ignore_error_block", None):
            block = block.ignore_error_block
        place = f"{source}, line {(block.start_line or 0) + 1}"
        try:
            if isinstance(block, model.String):
                strings[block.key.lower()] = resolve(block.value, strings)
            elif isinstance(block, model.Entry):
                if _is_cut_short(block, following):
                    raise UnreadableError("its braces do not match")
                yield _BibtexEntry(block.key, block.entry_type, _fields(block, strings), place)
            elif isinstance(block, model.ParsingFailedBlock):
                raise UnreadableError("its braces, quotes or commas do not match")
            elif isinstance(block, model.ImplicitComment):
                yield from _stray_text(block.comment, place, previous)
        except UnreadableError as error:
            key = _KEY.match(block.raw or "")
            yield Skipped(place, f"broken entry{' ' + key[1] if key else ''}: {error}")
        previous = block


def _is_cut_short(entry: Any, following: object) -> bool:
    """A stray brace has closed the entry within a line, or has hidden fields in a value."""
    if isinstance(following, model.ImplicitComment):
        first = following.comment.partition("\n")[0]
        is_same_line = following.start_line == entry.start_line + entry.raw.count("\n")
        if is_same_line and not first.startswith("%") and _NEXT_FIELD.search(first):
            return True
    short = (field.value for field in entry.fields if field.key.lower() in _SHORT_FIELDS)
    return any(_NEXT_FIELD.search(value) for value in short if "=" in value)


def _stray_text(comment: str, place: str, previous: object) -> Iterator[Skipped | Notice]:
    """BibTeX takes whatever stands between entries for a comment, even the rest of an entry."""
    if stray := _STRAY_FIELD.search(comment):
        if stray[1] and "=" in comment:
            yield Skipped(place, "broken entry: it does not start with `@type{key,`")
        elif not isinstance(previous, model.ParsingFailedBlock):
            yield Notice(place, "fields outside any entry were not read; check the braces above")


def _fields(entry: Any, strings: dict[str, str]) -> _Fields:
    fields: _Fields = {}
    for field in entry.fields:
        # A `%` comment on the lines above arrives as a part of the name.
        name = field.key.rpartition("\n")[2].strip().lower()
        if not name.startswith("%"):
            try:
                if value := resolve(field.value, strings).strip():
                    fields.setdefault(name, []).append(value)
            except UnreadableError as error:
                raise UnreadableError(f"{name[:40]}: {error}") from error
    return fields


def _with_inherited(entry: _BibtexEntry, by_key: dict[str, _BibtexEntry]) -> _Fields:
    fields = entry.fields
    lineage = [entry]
    for child in lineage:
        names = ",".join(child.fields.get("crossref", []) + child.fields.get("xdata", []))
        for name in filter(None, names.lower().split(",")):
            parent = by_key.get(name.strip())
            if parent and parent not in lineage and len(lineage) <= limits.MAX_NESTING:
                lineage.append(parent)
                shared = {k: v for k, v in parent.fields.items() if k not in _NOT_INHERITED}
                fields = {"booktitle": parent.fields.get("title", []), **shared, **fields}
    return fields


def _record(entry: _BibtexEntry, fields: _Fields) -> Record:
    def raw(names: str) -> list[str]:
        return [value for name in names.split() if name in fields for value in fields[name]]

    def plain(names: str) -> list[str]:
        return [from_latex(value) for value in raw(names)]

    values = defaultdict(list, {ours: plain(theirs) for ours, theirs in _SOURCES.items()})
    values |= {ours: list(map(unescape, raw(theirs))) for ours, theirs in _VERBATIM.items()}
    values |= {"authors": people_in(raw("author")), "editor": people_in(raw("editor"))}
    values |= {"key": [entry.key], "files": raw("file pdf local-url")}
    # In BibTeX a line ends wherever the editor wrapped it.
    values["keywords"] = [" ".join(value.split()) for value in values["keywords"]]
    values["affiliations"] = [part for value in values["affiliations"] for part in value.split(";")]
    if values["title"] and (subtitle := plain("subtitle")):
        values["title"][0] += ": " + subtitle[0]
    for name in fields:
        if (translated := _TRANSLATED.fullmatch(name)) and language_code(translated[2]):
            values[f"{translated[1]}:{language_code(translated[2])}"] += plain(name)
    extra = {name: from_latex(fields[name][0]) for name in _CITED if name in fields}
    if "pages" in extra:
        extra["pages"] = extra["pages"].replace("–", "-")
    return entry_record(values, entry.place, {**extra, "type": entry.kind})
