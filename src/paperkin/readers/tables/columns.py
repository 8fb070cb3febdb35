"""Which column of a sheet holds which field."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from paperkin.errors import UsageError
from paperkin.readers.entries import TEXT_FIELDS
from paperkin.text.language_codes import language_code
from paperkin.text.spelling import fold

Columns = dict[str, list[int]]
"""For each field of an `Entry`, the positions of the columns that give it, best first."""

# Each field's headers, best first. Two-letter ones are the tags of Web of Science, RIS,
# RefWorks and MEDLINE. Index terms serve where the authors gave no keywords.
_HEADERS = {
    "id": "id, идентификатор, eid, ut, ut unique wos id, pmid, publication id, lens id, central id",
    "key": "key, citation key, bibtex key, bibtexkey, citekey",
    "title": "title, article title, paper title, document title, item title, titles, ti, "
    "title primary, primary title, t1, title 题名, 题名, 篇名, "
    "название статьи, название публикации, название доклада, название работы, заглавие статьи, "
    "заголовок статьи, наименование статьи, наименование работы, название, заглавие, заголовок, "
    "наименование, тема доклада, статья, paper, article, display name, dc title, "
    "dc title alternative, original title, original foreign title, name",
    "abstract": "abstract, abstract note, abstracts, ab, аннотация, аннотация статьи, резюме, "
    "реферат, summary, annotation, notes abstract, abstract text, n2, summary 摘要, 摘要, "
    "description, описание, краткое содержание, dc description abstract",
    "body": "body, full text, text, полный текст, текст статьи, текст",
    "keywords": "keywords, keyword, author keywords, de, ключевые слова, manual tags, tags, теги, "
    "automatic tags, index keywords, dc subject, kw, k1, identifier keywords, subjects, "
    "subject terms, descriptors, keyword 关键词, 关键词",
    "index_terms": "keywords plus, mesh terms, ieee terms, mh",
    "authors": "authors, author, author s, author full names, author names, af, au, авторы, автор, "
    "автор ы, фио автора, фио авторов, авторы статьи, фио, докладчик, creator, "
    "authors primary, primary authors, first authors, a1, fau, author 作者, 作者, creators, "
    "dc creator, dc contributor author, authorships author display name, contributors, "
    "group authors, corporate author, ca",
    "affiliations": "affiliations, affiliation, author affiliations, организация, организации, "
    "аффилиация, аффилиации, место работы, author address, author addresses, organ 单位",
    "venue": "venue, journal, publication title, source title, journal book, journal name, "
    "journal title, so, журнал, название журнала, издание, сборник, periodical full, periodical, "
    "pubtitle, source title anthology title, jf, jt, secondary title, title secondary, t2, jo, "
    "source 文献来源, 文献来源, конференция, conference, conference name, conference title, "
    "proceedings title, booktitle, publication, источник, dc relation ispartof, "
    "primary location source display name, periodical abbrev, journal abbreviation, ja, source",
    "year": "year, publication year, pub year, py, год, год издания, год публикации, год выпуска, "
    "date, publication date, published, дата, дата публикации, год изд, dc date issued, "
    "published year, year published, year of publication, yr, y1, dp, date published, pub date, "
    "date of publication, cover date, issue date, year 年, pubtime 发表时间, 发表时间, "
    "early access date, ea, online date, publication date online, pub date free form, "
    "pub date free from, conference date, cy",
    "doi": "doi, item doi, di, doi link, dc identifier doi, do, digital object identifier, "
    "doi url, article doi, dl, electronic resource number",
    "url": "url, link, ссылка, ссылка на статью, article url, pdf link, dc identifier uri, ur, "
    "urls, links, document url, full text link, external url, plink, url 网址",
    "lang": "lang, language, language of original document, la, язык, язык статьи, "
    "dc language iso, article language",
    "files": "file, files, file attachments, pdf, файл",
    "type": "item type, document type, entry type, dt, type, тип, тип публикации, reference type, "
    "type of reference, ref type, publication type, content type, doc type, document identifier, "
    "ty, rt, pt",
    "volume": "volume, vol, vl, том, journal volume, vo",
    "number": "issue, is, number, выпуск, номер выпуска, номер журнала, journal issue",
    "pages": "pages, страницы, стр, pagination",
    "first_page": "page start, start page, bp, first page, sp",
    "last_page": "page end, end page, ep, last page, other pages",
    "publisher": "publisher, издательство",
    "address": "place, место издания, place of publication",
    "editor": "editor, editors",
    "series": "series",
    "edition": "edition",
    "issn": "issn",
    "isbn": "isbn",
    "notes": "extra",
}
_CONFERENCE_HEADERS = (
    "конференция conference conferencename conferencetitle proceedingstitle".split()
)
_CHOOSABLE = (*TEXT_FIELDS, *"id authors affiliations venue year doi url lang files".split())
_FILLERS = frozenset("in на языке яз".split())


def _words(header: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(header[:200]))


def _key(header: str) -> str:
    return "".join(_words(header)) or header.strip()


@cache
def _known() -> dict[str, tuple[int, str]]:
    return {
        _key(header): (rank, field)
        for field, headers in _HEADERS.items()
        for rank, header in enumerate(headers.split(", "))
    }


def check_choices(choices: Mapping[str, str]) -> None:
    for name in choices:
        field, _, lang = name.partition(":")
        if field not in _CHOOSABLE or (lang and not (field in TEXT_FIELDS and language_code(lang))):
            raise UsageError(f"--column: no field {name!r}; choose from {', '.join(_CHOOSABLE)}.")


def match_columns(headers: Sequence[str], choices: Mapping[str, str]) -> Columns:
    """Empty unless the row is a header: it has every chosen column, and one with a text."""
    chosen = {_key(header): field for field, header in choices.items()}
    if not chosen.keys() <= set(map(_key, headers)):
        return {}
    ranked: dict[str, list[tuple[int, int]]] = {}
    keys = set(map(_key, headers))
    # In Web of Science `ID` is Keywords Plus, and in RIS, which has `TY`, it is an id.
    has_keywords_plus = "ti" in keys and "ty" not in keys and bool(keys & {"ut", "pt", "de"})
    for position, header in enumerate(headers):
        if field := chosen.get(_key(header)):
            ranked.setdefault(field, []).append((0, position))
        elif has_keywords_plus and _key(header) == "id":
            ranked.setdefault("index_terms", []).append((0, position))
        elif (meaning := _meaning(header)) and meaning[1] not in choices:
            ranked.setdefault(meaning[1], []).append((meaning[0], position))
    if not any(field.startswith(("title", "abstract", "body")) for field in ranked):
        return {}
    return {field: [position for _, position in sorted(found)] for field, found in ranked.items()}


def names_conference(header: str) -> bool:
    return _key(header) in _CONFERENCE_HEADERS


def _meaning(header: str) -> tuple[int, str] | None:
    """`Title (en)`, `abstract_ru` and `Название на английском` name a language as well."""
    if meaning := _known().get(_key(header)):
        return meaning
    words = [word for word in _words(header) if word not in _FILLERS]
    for name, rest in ((words[-1], words[:-1]), (words[0], words[1:])) if words[1:] else ():
        lang = language_code(re.sub("(?<=ск)(?:ом|ое|ая)$", "ий", name))
        if lang and lang not in ("id", "no") and (meaning := _known().get("".join(rest))):
            rank, field = meaning
            # Of `Authors (ru)` and `Authors (en)`, the first that is filled in serves.
            return (rank, f"{field}:{lang}") if field in TEXT_FIELDS else (100, field)
    return None
