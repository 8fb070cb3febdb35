"""The XML exports of EndNote (and Mendeley), PubMed and OJS, each a table of paths."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from paperkin.readers import fields
from paperkin.readers.entries import TEXT_FIELDS, entry_record
from paperkin.readers.records import Item
from paperkin.readers.xml.tree import Element, find_all, name_of, raw_text, text_at, text_of


@dataclass(frozen=True, slots=True)
class Export:
    records: str
    """The tags of one record."""
    author: str
    """The paths to each author, of which the first that finds any serves."""
    paths: Mapping[str, str]
    """Each field's paths, best first."""

    def read(self, root: Element, source: str) -> Iterator[Item]:
        for record in root.iter(*("{*}" + tag for tag in self.records.split())):
            yield entry_record(self._entry(record), f"{source}, line {record.sourceline}")

    def _entry(self, record: Element) -> dict[str, list[str]]:
        entry: dict[str, list[str]] = defaultdict(list)
        for field, paths in self.paths.items():
            for element in (each for path in paths.split() for each in find_all(record, path)):
                lang = element.get("locale") or element.getparent().get("locale")
                name = f"{field}:{lang}" if lang and field in TEXT_FIELDS else field
                entry[name].append(_value(element))
        lists = (find_all(record, path) for path in self.author.split())
        entry["authors"] = [_name(author) for author in next(filter(None, lists), [])]
        if name_of(record) == "PubmedBookArticle":
            _mend_book(entry, record)
        entry["year"].append(record.get("date_published", ""))
        return entry


def _value(element: Element) -> str:
    """EndNote names a type in an attribute, and PubMed gives an abstract in sections."""
    if name_of(element) == "ArticleTitle":  # A translation stands in brackets.
        return re.sub(r"^\[([^\[\]]*)\]\.?$", r"\1", text_of(element))
    sections = find_all(element, "AbstractText") or [element]
    return element.get("name") or " ".join(map(raw_text, sections))


def _name(author: Element) -> str:
    family = text_at(author, "LastName", "familyname", "lastname")
    given = text_at(author, "ForeName", "givenname", "firstname")
    group = fields.organisation(text_at(author, "CollectiveName"))
    return fields.person(family, given) or group or text_of(author)


def _mend_book(entry: dict[str, list[str]], record: Element) -> None:
    """The book's title is a chapter's venue, or else the record's own."""
    is_chapter = bool(entry["title"])
    entry["type"] = ["incollection" if is_chapter else "book"]
    entry["venue" if is_chapter else "title"] = [text_at(record, "*/Book/BookTitle")]


ENDNOTE = Export(
    "record",
    "contributors/authors/author",
    {
        "type": "ref-type", "key": "label", "title": "titles/title titles/translated-title",
        "abstract": "abstract", "keywords": "keywords/keyword", "lang": "language",
        "editor": "contributors/secondary-authors/author", "affiliations": "auth-address",
        "venue": "titles/secondary-title periodical/full-title",
        "year": "dates/year dates/pub-dates/date", "doi": "electronic-resource-num",
        "url": "urls/related-urls/url urls/web-urls/url", "files": "urls/pdf-urls/url",
        "volume": "volume", "number": "number issue", "pages": "pages", "publisher": "publisher",
        "address": "pub-location", "notes": "notes",
    },
)  # fmt: skip
PUBMED = Export(
    "PubmedArticle PubmedBookArticle",
    "*/Article/AuthorList/Author BookDocument/AuthorList[@Type='authors']/Author "
    "*/Book/AuthorList[@Type='authors']/Author BookDocument/AuthorList/Author",
    {
        "id": "*/PMID", "type": ".//PublicationType", "lang": ".//Language",
        "title": ".//ArticleTitle .//VernacularTitle", "abstract": ".//Abstract .//OtherAbstract",
        "keywords": ".//Keyword", "affiliations": ".//Affiliation", "venue": ".//Journal/Title",
        "year": ".//PubDate/Year .//PubDate/MedlineDate .//ArticleDate/Year "
        "*/ContributionDate/Year",
        "publisher": "*/Book/Publisher/PublisherName", "isbn": "*/Book/Isbn",
        "doi": "*/ArticleIdList/ArticleId[@IdType='doi'] .//ELocationID[@EIdType='doi']",
        "volume": ".//Volume", "number": ".//Issue", "pages": ".//MedlinePgn", "issn": ".//ISSN",
    },
)  # fmt: skip
OJS = Export(
    "publication",
    "authors/author",
    {
        "title": "title", "abstract": "abstract", "keywords": "keywords/keyword",
        "affiliations": "authors/author/affiliation", "doi": "id[@type='doi']", "pages": "pages",
        "year": "issue_identification/year", "volume": "issue_identification/volume",
        "number": "issue_identification/number",
    },
)  # fmt: skip
