"""A record made from named values, as bibliographies, tagged exports and sheets all give them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from paperkin.papers import Paper, Text
from paperkin.readers import fields
from paperkin.readers.attachments import split_attachments
from paperkin.readers.entry_types import bibtex_type
from paperkin.readers.records import Record
from paperkin.text.cleaning import clean, clean_body

Entry = Mapping[str, Sequence[str]]
"""Each field's values, in order. A text field may name its language: `title:en`.

A value of `authors` or `editor` is one person, and one of `keywords` may be a list.
"""

TEXT_FIELDS = ("title", "abstract", "body", "keywords")
CITATION_FIELDS = (
    "key", "type", "volume", "number", "pages", "publisher", "address", "editor", "series",
    "edition", "issn", "isbn",
)  # fmt: skip


def entry_record(entry: Entry, place: str, extra: Mapping[str, str] | None = None) -> Record:
    """`extra` holds further fields for the paper's citation."""

    def first(name: str) -> str:
        return next(filter(None, map(fields.stated, entry.get(name, ()))), "")

    citation = {name: first(name) for name in CITATION_FIELDS if name in entry}
    citation["type"] = bibtex_type(first("type"))
    citation["editor"] = " and ".join(fields.distinct(entry.get("editor", ())))
    citation["pages"] = first("pages") or fields.page_range(first("first_page"), first("last_page"))
    urls = [url for value in entry.get("url", ()) if (url := fields.parse_url(value))]
    dois = (*map(fields.parse_doi, entry.get("doi", ())), *map(fields.linked_doi, urls))
    paper = Paper(
        first("id") or first("key"),
        texts_of(entry, first("lang")),
        authors=tuple(filter(None, map(fields.stated, entry.get("authors", ())))),
        affiliations=fields.distinct(entry.get("affiliations", ())),
        venue=first("venue"),
        year=next(filter(None, map(fields.parse_year, entry.get("year", ()))), None),
        doi=next(filter(None, dois), ""),
        url=urls[0] if urls else "",
        citation=fields.citation_of({**citation, **(extra or {})}),
    )
    files = (path for value in entry.get("files", ()) for path in split_attachments(value))
    return Record(paper, place, files=tuple(dict.fromkeys(files)))


def texts_of(entry: Entry, declared: str = "") -> tuple[Text, ...]:
    """A title shares a text with its abstract, the best clue to a short title's language."""
    parts: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for field in TEXT_FIELDS:
        for name, values in entry.items():
            if values and name.partition(":")[0] == field:
                parts[name[len(field) + 1 :] or declared][field] += values
    return tuple(text for lang, part in parts.items() for text in _in_language(lang, part))


def _in_language(lang: str, part: Entry) -> Iterator[Text]:
    abstracts = filter(fields.is_stated, map(clean_body, part["abstract"]))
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
