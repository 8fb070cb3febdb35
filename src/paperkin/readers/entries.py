"""A record made from named values, as bibliographies, tagged exports and sheets all give them."""

from collections.abc import Iterator, Mapping, Sequence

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
        tuple(_texts(entry, first("lang"))),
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


def _texts(entry: Entry, declared: str) -> Iterator[Text]:
    for name, values in entry.items():
        field, _, lang = name.partition(":")
        if field not in TEXT_FIELDS:
            continue
        lang = lang or declared
        if field == "keywords":
            yield Text(lang, keywords=_keywords(values))
        elif field == "body":
            yield from (Text(lang, body=body) for body in map(clean_body, values) if body)
        elif field == "title":
            yield from (Text(lang, title=title) for title in fields.distinct(values))
        else:
            abstracts = (text for text in map(clean_body, values) if fields.is_stated(text))
            yield from (Text(lang, abstract=abstract) for abstract in abstracts)


def _keywords(values: Sequence[str]) -> tuple[str, ...]:
    """Where each keyword has a value of its own, a comma is part of it: `Aged, 80 and over`."""
    if len(values) == 1:
        return fields.split_keywords(values[0])
    lines = (line for value in values for line in value.split("\n"))
    return fields.distinct(part for line in lines for part in clean(line).split(";"))
