"""eLibrary's XML for a journal's issue, as its Articulus editor and OJS plugins write it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from paperkin.readers import fields
from paperkin.readers.entries import entry_record
from paperkin.readers.records import Item
from paperkin.readers.xml.tree import Element, find_all, language_of, raw_text, text_at, texts_at
from paperkin.text.language_codes import language_code

_TEXTS = {
    "title": "artTitles/artTitle",
    "abstract": "abstracts/abstract",
    "body": "text",
    "keywords": "keywords//keyword",
}


def read_issues(root: Element, source: str) -> Iterator[Item]:
    for article in root.iter("{*}article"):
        entry, lang = _article(article)
        # Some plugins put the articles beside their issue instead of inside it.
        issue = next(chain(article.iterancestors("{*}issue"), root.iter("{*}issue")), root)
        journal = issue if issue is root else issue.getparent()
        names = _by_language(find_all(journal, "journalInfo"))
        venues = [names[lang]] if lang in names else names.values()
        entry |= {
            "type": ["article"],
            "venue": [text_at(venue, "title") for venue in venues],
            "year": texts_at(issue, "dateUni"),
            "volume": texts_at(issue, "volume"),
            "number": texts_at(issue, "number"),
            "issn": texts_at(journal, "issn"),
        }
        yield entry_record(entry, f"{source}, line {article.sourceline}")


def _article(article: Element) -> tuple[dict[str, list[str]], str]:
    """Its fields, and the language of its first title."""
    entry: dict[str, list[str]] = defaultdict(list)
    for field, path in _TEXTS.items():
        for element in find_all(article, path):
            entry[f"{field}:{language_of(element)}"].append(raw_text(element))
    lang = next(iter(_by_language(find_all(article, _TEXTS["title"]))), "")
    for author in find_all(article, "authors/author"):
        if versions := _by_language(find_all(author, "individInfo")):
            person = versions.get(lang, next(iter(versions.values())))
            name = fields.person(text_at(person, "surname"), text_at(person, "initials"))
            entry["authors"].append(name)
            entry["affiliations"] += text_at(person, "orgName").split(";")
    entry["doi"] = texts_at(article, "codes/doi")
    entry["pages"] = texts_at(article, "pages")
    entry["files"] = texts_at(article, "files/file")
    entry["url"] = texts_at(article, "files/furl") + entry["files"]
    return entry, lang


def _by_language(elements: list[Element]) -> dict[str, Element]:
    return {language_code(language_of(each)): each for each in elements if text_at(each, ".")}
