"""OAI-PMH records in Dublin Core, from a saved response or from a harvest."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile

from paperkin.errors import UnreadableError
from paperkin.papers import Paper, Skipped, Text
from paperkin.readers import fields
from paperkin.readers.documents.bylines import names_in
from paperkin.readers.entries import texts_of
from paperkin.readers.entry_types import bibtex_type
from paperkin.readers.harvest.addresses import repository_name
from paperkin.readers.records import Item, Record, Withdrawn, checked
from paperkin.readers.xml.datestamps import deletions_last, moment
from paperkin.readers.xml.jats import jats_record
from paperkin.readers.xml.subjects import keywords_in
from paperkin.readers.xml.tree import Element, find_all, language_of, name_of, text_at, text_of
from paperkin.text.language_codes import language_code

_Values = dict[str, list[tuple[str, str]]]
"""For each Dublin Core element, its values with their declared languages."""

_TEXT_ELEMENTS = {
    "title": "title",
    "alternative": "title",
    "description": "abstract",
    "abstract": "abstract",
    "subject": "keywords",
}
_OWN_DOI = re.compile(r"(?:doi:?\s*|info:doi/|info:eu-repo/\S+/doi/|\S*doi\.org/)?10\.", re.I)
_NOT_A_VENUE = re.compile(
    r"(?:e?issn:?\s*)?\d{4}-?\d{3}[\dx]|(?:doi:\s*)?10\.\d+/\S+|http\S+", re.I
)
_VOLUME = re.compile(r"\b(?:vol(?:ume)?|том|т|v|bd)\b\.?\s*(\d+)", re.I)
_NUMBER = re.compile(r"(?:\b(?:no|nr|n|núm|issue|вып(?:уск)?)\b\.?|№)\s*(\d[\d./-]*)", re.I)
_ISSUE_YEAR = re.compile(
    r"\((?:[^()\d]{0,30} )?((?:1[6-9]|20)\d\d)(?:[-–/]\d{2,4})?(?: ?г\.?)?\)"
    r"|(?:^|, )((?:19|20)\d\d)(?=$|,)"
)
_MOST_YEARS_AHEAD = 3
_PAGES = re.compile(r";\s*(\d+\s*[-–]\s*\d+)$")


def read_response(root: Element, source: str) -> Iterator[Item]:
    """The records of a saved response, or of any XML that holds OAI `<record>` elements."""
    for error in find_all(root, "error"):
        if error.get("code") != "noRecordsMatch":
            raise UnreadableError(f"an OAI-PMH error: {error.get('code')} {text_of(error)}")
    name = repository_name(text_at(root, "request"))
    records = [record for record in root.iter("{*}record") if find_all(record, "header")]
    yield from deletions_last(
        oai_record(record, name, place=f"{source}, line {record.sourceline}") for record in records
    )
    if not records:
        for metadata in root.iter("{*}dc"):
            place = f"{source}, line {metadata.sourceline}"
            yield checked(Record(_dublin_core(metadata, ""), place))


def oai_record(
    record: Element, repository: str, url: str = "", place: str = ""
) -> Record | Withdrawn | Skipped:
    """One `<record>` of a repository. Its place defaults to `url` and its identifier."""
    identifier = text_at(record, "header/identifier")
    place = place or f"{url}, record {identifier}"
    # Journals can share identifiers, so the repository is part of the name.
    origin = f"{repository} {identifier}".strip() if identifier else ""
    datestamp = moment(text_at(record, "header/datestamp"))
    if any(header.get("status") == "deleted" for header in find_all(record, "header")):
        if not origin:
            return Skipped(place, "deleted, and unnamed")
        return Withdrawn(origin, place, datestamp)
    metadata = next(iter(find_all(record, "metadata/*")), None)
    if metadata is None:
        return Skipped(place, "the record has no metadata")
    if name_of(metadata) == "article":
        paper = jats_record(metadata, identifier, place).paper
    else:
        paper = _dublin_core(metadata, identifier)
    return checked(Record(paper, place, origin=origin, datestamp=datestamp))


def _dublin_core(metadata: Element, identifier: str) -> Paper:
    values: _Values = defaultdict(list)
    for element in metadata.iterfind("*"):
        if text := fields.stated(text_of(element)):
            values[name_of(element)].append((language_code(language_of(element)), text))

    def every(*names: str) -> list[str]:
        return [text for name in names for _, text in values[name]]

    def first(*names: str) -> str:
        return next(iter(every(*names)), "")

    texts = _texts(values)
    main = texts[0] if texts else Text()
    # `dc:source` and `dc:relation` hold the DOIs of the issue and of other works.
    identifiers = every("identifier", "doi", "uri")
    sources = values["source"] + values["bibliographicCitation"]
    sources = [source for source in sources if not _NOT_A_VENUE.fullmatch(source[1])]
    source = next(iter(_in_one_language(sources, main)), "")
    creators = [name for text in _in_one_language(values["creator"], main) for name in _names(text)]
    citation = {
        "type": "inproceedings" if "inproceedings" in map(bibtex_type, every("type")) else "",
        "volume": first("volume") or _part(_VOLUME, source),
        "number": first("issue") or _part(_NUMBER, source),
        "pages": first("pages") or _part(_PAGES, source),
        "publisher": next(iter(_in_one_language(values["publisher"], main)), ""),
    }
    return Paper(
        identifier,
        texts,
        authors=fields.distinct(fields.without_transliterations(creators, main.title)),
        venue=source.partition(";")[0].strip(),
        year=_year(every("issued")) or _issue_year(sources, _year(every("date", "created"))),
        doi=next((fields.parse_doi(text) for text in identifiers if _OWN_DOI.match(text)), ""),
        url=next(filter(None, map(fields.parse_url, identifiers)), ""),
        citation=fields.citation_of(citation),
    )


def _texts(values: _Values) -> tuple[Text, ...]:
    languages = {language_code(name) for _, name in values["language"]}
    entry: dict[str, list[str]] = defaultdict(list)
    for element, field in _TEXT_ELEMENTS.items():
        for lang, text in values[element]:
            if not (field == "abstract" and text.startswith("Comment: ")):  # arXiv's page counts.
                entry[f"{field}:{lang}"].append(text)
    for name in [name for name in entry if name.startswith("keywords")]:
        entry[name] = ["; ".join(keywords_in(entry[name])), ""]  # Two values: commas stay.
    return texts_of(entry, languages.pop() if len(languages) == 1 else "")


def _names(creator: str) -> list[str]:
    """After a semicolon, OJS 2 gives the author's affiliation, and others give more authors."""
    first, *rest = map(str.strip, creator.split(";"))
    names = [first, *takewhile(lambda part: names_in(part.replace(",", " ", 1)), rest)]
    return list(map(fields.author_name, names))


def _in_one_language(values: list[tuple[str, str]], main: Text) -> list[str]:
    """OJS repeats a value once per language. Keep the fullest list, the title's if tied."""
    groups: dict[str, list[str]] = defaultdict(list)
    for lang, text in values:
        groups[lang].append(text)
    best = max(groups, key=lambda lang: (len(groups[lang]), lang == main.lang), default="")
    return groups[best]


def _year(dates: list[str]) -> int | None:
    """The earliest: repositories also list the days of deposit and of each revision."""
    return min(filter(None, map(fields.parse_year, dates)), default=None)


def _issue_year(sources: list[tuple[str, str]], uploaded: int | None) -> int | None:
    """OJS dates a back issue's articles by their upload, and names the issue in `dc:source`."""
    for _, source in sources:
        # The issue's title follows a colon, and may speak of any year.
        issue = re.split("[;:]", source.partition(";")[2] or source)[0].strip()
        years = [int(found[1] or found[2]) for found in _ISSUE_YEAR.finditer(issue)]
        # An issue's running number stands in brackets too, before its year.
        if years := [year for year in years if year <= (uploaded or year) + _MOST_YEARS_AHEAD]:
            return years[-1]
    return uploaded


def _part(pattern: re.Pattern[str], source: str) -> str:
    found = pattern.search(source, max(source.find(";"), 0))
    return found[1] if found else ""
