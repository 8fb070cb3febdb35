"""JATS articles, with their translated titles, abstracts and sub-articles."""

import re
from collections.abc import Iterator

from paperkin.papers import Paper, Text
from paperkin.readers import fields
from paperkin.readers.records import Item, Record, checked
from paperkin.readers.xml.tree import (
    Element,
    find_all,
    language_of,
    name_of,
    raw_text,
    text_at,
    text_of,
)
from paperkin.text.cleaning import clean_body
from paperkin.text.language_codes import language_code

_ASIDES = frozenset(
    "xref fn label object-id ref-list table tex-math annotation disp-formula email "
    "institution-id".split()
)
_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
_FILE = re.compile(r"/download/|\.(?:pdf|xml|epub|docx?)$", re.I)
_OJS_GALLEY = re.compile(r"/article/(?:download|view)/([^/]+)/\d+(?:/\d+)?$")


def read_articles(root: Element, source: str) -> Iterator[Item]:
    for article in root.iter("{*}article"):
        yield checked(jats_record(article, "", f"{source}, line {article.sourceline}"))


def jats_record(article: Element, name: str, place: str) -> Record:
    meta = next(iter(find_all(article, "front/article-meta")), article)
    translations = [
        part
        for part in find_all(article, "sub-article")
        if part.get("article-type") == "translation"
    ]
    texts = tuple(text for part in (article, *translations) for text in _texts(part))
    lang = language_code(texts[0].lang) if texts else ""
    dates = find_all(meta, "pub-date")
    years = (text_at(date, "year") or date.get("iso-8601-date") or text_of(date) for date in dates)
    links = [link.get(_XLINK_HREF, "") for link in find_all(meta, "self-uri")]
    journal = text_at(article, "front/journal-meta//journal-title")
    conference = text_at(article, "front//conf-name")
    citation = {
        "type": "article" if journal or not conference else "inproceedings",
        "volume": text_at(meta, "volume"),
        "number": text_at(meta, "issue"),
        "pages": fields.page_range(text_at(meta, "fpage"), text_at(meta, "lpage")),
        "issn": text_at(article, "front/journal-meta/issn"),
        "publisher": text_at(article, "front/journal-meta/publisher/publisher-name"),
    }
    paper = Paper(
        name,
        texts,
        authors=tuple(
            filter(None, (fields.author_name(_name(author, lang)) for author in _authors(meta)))
        ),
        affiliations=fields.distinct(map(_affiliation, find_all(meta, ".//aff"))),
        venue=journal or conference,
        year=min(filter(None, map(fields.parse_year, years)), default=None)
        or fields.parse_year(text_at(meta, ".//copyright-year")),
        doi=fields.parse_doi(text_at(meta, "article-id[@pub-id-type='doi']")),
        url=_landing_page(meta),
        citation=fields.citation_of(citation),
    )
    files = tuple(link for link in links if link.lower().endswith(".pdf") and "://" not in link)
    return Record(paper, place, files=files)


def _landing_page(meta: Element) -> str:
    """OJS lists the article's files before its page, whose address theirs continue."""
    pages = [
        (link.get("content-type", "html").endswith("html") and not _FILE.search(url), url)
        for link in find_all(meta, "self-uri")
        if (url := fields.parse_url(link.get(_XLINK_HREF, "")))
    ]
    urls = [url for is_page, url in pages if is_page] or [url for _, url in pages]
    shortest = min((url for url in urls if urls[0].startswith(url)), key=len, default="")
    return _OJS_GALLEY.sub(r"/article/view/\1", shortest)


def _texts(article: Element) -> Iterator[Text]:
    for meta in find_all(article, "front/article-meta") + find_all(article, "front-stub"):
        for title in find_all(meta, "title-group//article-title"):
            yield _title(title, "subtitle")
        for title in find_all(meta, "title-group//trans-title"):
            yield _title(title, "trans-subtitle")
        abstracts = find_all(meta, "abstract") + find_all(meta, "trans-abstract")
        # A teaser or a graphical abstract has a type; it serves only where there is no other.
        plain = {language_of(each) for each in abstracts if not each.get("abstract-type")}
        for abstract in abstracts:
            if not abstract.get("abstract-type") or language_of(abstract) not in plain:
                yield Text(language_of(abstract), abstract=fields.stated(_abstract(abstract)))
        for group in find_all(meta, "kwd-group"):
            keywords = fields.distinct(map(text_of, find_all(group, ".//kwd")))
            yield Text(language_of(group), keywords=keywords)
    for body in find_all(article, "body"):
        yield Text(language_of(body), body=clean_body(raw_text(body, _ASIDES)))


def _title(title: Element, subtitle_tag: str) -> Text:
    lang = language_of(title)
    subtitles = [e for e in find_all(title.getparent(), subtitle_tag) if language_of(e) == lang]
    parts = (text_of(part, _ASIDES) for part in (title, *subtitles[:1]))
    return Text(lang, title=": ".join(filter(None, map(fields.stated, parts))))


def _abstract(abstract: Element) -> str:
    text, heading = text_of(abstract, _ASIDES), text_at(abstract, "title")
    return text.removeprefix(heading).strip()


def _authors(meta: Element) -> list[Element]:
    return [
        contributor
        for group in find_all(meta, "contrib-group")
        for contributor in find_all(group, "contrib")
        if _is_author(contributor.get("contrib-type"), group.get("content-type", ""))
    ]


def _is_author(role: str | None, group: str) -> bool:
    return role.lower().startswith("author") if role else "editor" not in group.lower()


def _name(author: Element, lang: str) -> str:
    names = find_all(author, "name") + find_all(author, "name-alternatives/name")
    if not names:
        others = find_all(author, ".//string-name") + find_all(author, ".//collab")
        return text_of(others[0], _ASIDES | {"contrib-group"}) if others else ""
    name = max(names, key=lambda name: language_code(language_of(name)) == lang)
    return fields.person(text_at(name, "surname"), text_at(name, "given-names"))


def _affiliation(affiliation: Element) -> str:
    if original := text_at(affiliation, "institution[@content-type='original']"):
        return original
    if any(text.strip() for text in affiliation.xpath("text()")):
        return text_of(affiliation, _ASIDES | {"sup"})
    parts = (part for part in affiliation.iterfind("*") if name_of(part) not in _ASIDES | {"sup"})
    return ", ".join(fields.distinct(text_of(part, _ASIDES) for part in parts))
