"""A record made from named values, as bibliographies, tagged exports and sheets all give them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from paperkin.papers import ORGANISATIONS, Paper, Text
from paperkin.readers import fields
from paperkin.readers.attachments import split_attachments
from paperkin.readers.entry_types import bibtex_type
from paperkin.readers.placeholders import is_missing, is_stated
from paperkin.readers.records import Record
from paperkin.text.cleaning import clean, clean_body
from paperkin.text.language_codes import language_code, script_of
from paperkin.text.names import split_name

Entry = Mapping[str, Sequence[str]]
"""Each field's values, in order. A text field may name its language: `title:en`.

A value of `authors` or `editor` is one name, an organisation's if a comma ends it, and
 one of `keywords` may be a list.
"""

TEXT_FIELDS = ("title", "abstract", "body", "keywords")
CITATION_FIELDS = (
    "key", "type", "volume", "number", "pages", "publisher", "address", "editor", "series",
    "edition", "issn", "isbn",
)  # fmt: skip
# Zotero has no DOI field for a chapter, and keeps it among the notes.
_NOTED_DOI = re.compile(r"^doi(?: ?[:-]| ) *(\S+)", re.I | re.M)
_TWO_TITLES = re.compile(r"([^\[\]]{10,500}?)(;?) \[([^\[\]]{4,500})\]")


def entry_record(entry: Entry, place: str, extra: Mapping[str, str] | None = None) -> Record:
    """`extra` holds further fields for the paper's citation."""

    def first(name: str) -> str:
        return next(filter(None, map(fields.stated, entry.get(name, ()))), "")

    def verbatim(name: str) -> list[str]:
        """Not cleaned, but for the half of a character that a JSON escape can spell."""
        return [value.encode(errors="ignore").decode() for value in entry.get(name, ())]

    entry = {
        name: () if len(values) == 1 and name != "key" and is_missing(values[0]) else values
        for name, values in entry.items()
    }
    entry = _with_parted_title(entry, first("title"), first("lang"))
    citation = {name: first(name) for name in CITATION_FIELDS if name in entry}
    citation["type"] = bibtex_type(first("type"))
    editors = fields.distinct(map(fields.author_name, entry.get("editor", ())))
    citation["editor"] = " and ".join(editors)
    citation[ORGANISATIONS] = "; ".join(_organisations(entry.get("authors", ())))
    citation["pages"] = first("pages") or fields.page_range(first("first_page"), first("last_page"))
    urls = [url for value in verbatim("url") if (url := fields.parse_url(value))]
    noted = _NOTED_DOI.findall("\n".join(verbatim("notes")))
    dois = (*map(fields.parse_doi, (*verbatim("doi"), *noted)), *map(fields.linked_doi, urls))
    paper = Paper(
        first("id") or first("key"),
        texts_of(entry, first("lang")),
        authors=tuple(filter(None, map(fields.author_name, entry.get("authors", ())))),
        affiliations=fields.distinct(entry.get("affiliations", ())),
        venue=first("venue"),
        year=next(filter(None, map(fields.parse_year, entry.get("year", ()))), None),
        doi=next(filter(None, dois), ""),
        url=urls[0] if urls else "",
        citation=fields.citation_of({**citation, **(extra or {})}),
    )
    files = (path for value in verbatim("files") for path in split_attachments(value))
    return Record(paper, place, files=tuple(dict.fromkeys(files)))


def _organisations(authors: Sequence[str]) -> Iterator[str]:
    for name in (fields.author_name(a) for a in authors if a.endswith(",") and a.count(",") == 1):
        # A name with initials is a person's, whatever comma an exporter left after it.
        if re.search(r"[^\W\d_]{3}", split_name(name).given):
            yield name


def _with_parted_title(entry: Entry, title: str, declared: str) -> Entry:
    """Scopus gives `English title; [Original title]`, and then an English abstract."""
    found = _TWO_TITLES.fullmatch(title) if title.endswith("]") else None
    if not found or script_of(found[1].lower()) != "en":
        return entry
    english, semicolon, original = found.groups()
    is_foreign = script_of(original.lower()) != "en" or language_code(declared) not in ("", "en")
    # A note such as `[Электронный ресурс]` is shorter than a title.
    is_title = semicolon or (len(original.split()) > 2 and 2 * len(original) > len(english))
    if not (is_foreign and is_title):
        return entry
    in_english = {f"{name}:en": entry.get(name, ()) for name in ("abstract", "keywords")}
    rest = {name: values for name, values in entry.items() if name not in ("abstract", "keywords")}
    return {"title:en": [english]} | in_english | rest | {"title": [original, *entry["title"][1:]]}


def texts_of(entry: Entry, declared: str = "") -> tuple[Text, ...]:
    """A title shares a text with its abstract, the best sign of a short title's language."""
    parts: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for field in TEXT_FIELDS:
        for name, values in entry.items():
            if values and name.partition(":")[0] == field:
                parts[name[len(field) + 1 :] or declared][field] += values
    return tuple(text for lang, part in parts.items() for text in _in_language(lang, part))


def _in_language(lang: str, part: Entry) -> Iterator[Text]:
    abstracts = filter(is_stated, map(clean_body, part["abstract"]))
    rows = zip_longest(
        fields.distinct(part["title"]), abstracts, map(clean_body, part["body"]), fillvalue=""
    )
    yield Text(lang, *next(rows, ("", "", "")), _keywords(part["keywords"]))
    yield from (Text(lang, title, abstract, body) for title, abstract, body in rows)


def _keywords(values: Sequence[str]) -> tuple[str, ...]:
    """Where each keyword has a value of its own, a comma is part of it: `Aged, 80 and over`."""
    if len(values) == 1:
        return fields.split_keywords(values[0])
    lines = (line for value in values for line in value.split("\n"))
    return fields.distinct(part for line in lines for part in clean(line).split(";"))
