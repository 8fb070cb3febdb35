"""The XML exports of EndNote (and Mendeley), PubMed and OJS, each a table of paths."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from paperkin.readers import fields
from paperkin.readers.entries import TEXT_FIELDS, entry_record
from paperkin.readers.records import Item
from paperkin.readers.xml.tree import Element, find_all, raw_text, text_at, text_of


@dataclass(frozen=True, slots=True)
class Export:
    record: str
    """The tag of one record."""
    author: str
    """The path to each author."""
    paths: Mapping[str, str]
    """Each field's paths, best first."""

    def read(self, root: Element, source: str) -> Iterator[Item]:
        for record in root.iter("{*}" + self.record):
            yield entry_record(self._entry(record), f"{source}, line {record.sourceline}")

    def _entry(self, record: Element) -> dict[str, list[str]]:
        entry: dict[str, list[str]] = defaultdict(list)
        for field, paths in self.paths.items():
            for element in (each for path in paths.split() for each in find_all(record, path)):
                lang = element.get("locale") or element.getparent().get("locale")
                name = f"{field}:{lang}" if lang and field in TEXT_FIELDS else field
                entry[name].append(_value(element))
        entry["authors"] = [_name(author) for author in find_all(record, self.author)]
        entry["year"].append(record.get("date_published", ""))
        return entry


def _value(element: Element) -> str:
    """EndNote names a type in an attribute, and PubMed gives an abstract in sections."""
    sections = find_all(element, "AbstractText") or [element]
    return element.get("name") or " ".join(map(raw_text, sections))


def _name(author: Element) -> str:
    family = text_at(author, "LastName", "familyname", "lastname", "CollectiveName")
    given = text_at(author, "ForeName", "givenname", "firstname")
    return fields.person(family, given) or text_of(author)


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
        "address": "pub-location",
    },
)  # fmt: skip
PUBMED = Export(
    "PubmedArticle",
    "*/Article/AuthorList/Author",
    {
        "id": "*/PMID", "type": ".//PublicationType", "lang": "*/Article/Language",
        "title": ".//ArticleTitle .//VernacularTitle", "abstract": ".//Abstract .//OtherAbstract",
        "keywords": ".//Keyword", "affiliations": ".//Affiliation", "venue": ".//Journal/Title",
        "year": ".//PubDate/Year .//PubDate/MedlineDate",
        "doi": "PubmedData/ArticleIdList/ArticleId[@IdType='doi'] .//ELocationID[@EIdType='doi']",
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
