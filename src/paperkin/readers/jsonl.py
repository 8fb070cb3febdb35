"""JSON Lines: one paper a line, under Paperkin's own field names."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from paperkin.papers import Paper, Skipped, Text
from paperkin.readers import fields
from paperkin.readers.json_lines import read_json_lines
from paperkin.readers.placeholders import is_missing, is_stated
from paperkin.readers.records import Item, Notice, ReadOptions, Record, checked
from paperkin.text.cleaning import clean, clean_body

_TEXT_FIELDS = frozenset(("title", "abstract", "body", "keywords", "page_starts"))
_FIELDS = _TEXT_FIELDS | {*"id lang authors affiliations venue year doi url citation texts".split()}
_EXPORTED = frozenset(("id", "lang", "citation", "texts"))
_UNFIT_FOR_ID = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")
_MOST_UNKNOWN_FIELDS = 20


class _BadFieldError(Exception):
    pass


def read_jsonl(path: Path, options: ReadOptions) -> Iterator[Item]:
    warned: set[str] = set()
    for line in read_json_lines(path):
        if isinstance(line, Skipped):
            yield line
        else:
            yield from read_object(line.values, line.place, warned)


def read_paper(paper: Paper, place: str) -> Iterator[Item]:
    """A paper made in Python, checked and cleaned as a line is."""
    try:
        texts = tuple(_text(text.lang, _attributes(text)) for text in paper.texts)
        yield _record(_paper(_attributes(paper) | {"citation": dict(paper.citation)}, texts), place)
    except _BadFieldError as error:
        yield Skipped(place, str(error))


def _attributes(value: Paper | Text) -> dict[str, Any]:
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


def _record(paper: Paper, place: str, *, is_export: bool = False) -> Item:
    return checked(Record(paper, place, has_user_id=bool(paper.id), is_export=is_export))


def read_object(values: dict[str, Any], place: str, warned: set[str]) -> Iterator[Item]:
    """One record. An unknown field that is not yet among the `warned` gets a notice."""
    if not values.keys() <= _FIELDS:
        values = {name.strip().lower(): value for name, value in values.items()}
        yield from _unknown(values.keys() - _FIELDS, place, warned)
    try:
        paper = _paper(values, _texts(values))
    except _BadFieldError as error:
        yield Skipped(place, str(error))
        return
    for text in (values.get("texts") or {}).values():
        yield from _unknown((text or {}).keys() - _TEXT_FIELDS, place, warned)
    for name, kept in (("year", paper.year), ("doi", paper.doi)):
        if not kept and values.get(name) and _string(values, name) and name not in warned:
            warned.add(name)
            yield Notice(place, f"{values[name]!r:.50} is not a {name}; such values are left out")
    yield _record(paper, place, is_export=values.keys() >= _EXPORTED)


def _unknown(names: set[str], place: str, warned: set[str]) -> Iterator[Notice]:
    for name in sorted(names - warned)[: max(0, _MOST_UNKNOWN_FIELDS - len(warned))]:
        warned.add(name)
        yield Notice(place, f"the field {name[:50]!r} is unknown, and is ignored")


def _paper(values: Mapping[str, Any], texts: tuple[Text, ...]) -> Paper:
    paper_id = _string(values, "id")
    if _UNFIT_FOR_ID.search(paper_id):
        raise _BadFieldError("the id holds a control character")
    doi, year = _string(values, "doi"), _string(values, "year")
    citation = _object(values, "citation")
    return Paper(
        paper_id if paper_id.strip() else "",
        texts,
        _list(values, "authors"),
        _list(values, "affiliations"),
        _given(clean(_string(values, "venue"))),
        _year(year) if year else None,
        fields.parse_doi(_verbatim(doi)) if doi else "",
        _given(_verbatim(_string(values, "url"))),
        {_verbatim(name): value for name in citation if (value := clean(_string(citation, name)))},
    )


def _texts(values: Mapping[str, Any]) -> tuple[Text, ...]:
    """Where the top-level fields and `texts` both give the main language's, the former win."""
    lang = _string(values, "lang")
    by_language = _object(values, "texts")
    if not by_language:
        return (_text(lang, values),)
    top = {name: values[name] for name in _TEXT_FIELDS if values.get(name)}
    texts = {code: _object(by_language, code) for code in by_language}
    if top or lang in texts:
        texts = {lang: {}} | texts | {lang: {**texts.get(lang, {}), **top}}
    return tuple(_text(code, text) for code, text in texts.items())


def _text(lang: str, values: Mapping[str, Any]) -> Text:
    title, abstract = clean(_string(values, "title")), clean_body(_string(values, "abstract"))
    body = _given(clean_body(_string(values, "body")))
    # A title may be anything where the paper has nothing else.
    abstract = _given(abstract)
    title = _given(title) if abstract or body else title
    return Text(lang, title, abstract, body, _list(values, "keywords"), _pages(values, body))


def _given(value: str) -> str:
    return value if is_stated(value) and not is_missing(value) else ""


def _pages(values: Mapping[str, Any], body: str) -> tuple[int, ...]:
    if not (starts := values.get("page_starts")):
        return ()
    is_numbers = isinstance(starts, list | tuple) and all(type(each) is int for each in starts)
    if not is_numbers or starts[0] != 0 or list(starts) != sorted(starts):
        raise _BadFieldError("'page_starts' must be a list of places that rise from 0")
    return tuple(min(start, len(body)) for start in starts) if body else ()


def _string(values: Mapping[str, Any], name: str) -> str:
    value = values.get(name, "")
    if isinstance(value, str):
        return value
    if type(value) in (int, float):
        return "" if str(value) == "nan" else str(value).removesuffix(".0")
    if value is None or value in ([], {}):
        return ""
    raise _BadFieldError(f"{name[:50]!r} must be a string")


def _object(values: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    value = values.get(name) or {}
    if not isinstance(value, dict):
        raise _BadFieldError(f"{name[:50]!r} must be an object")
    return value


def _list(values: Mapping[str, Any], name: str) -> tuple[str, ...]:
    value = values.get(name)
    if not value or (isinstance(value, str | float) and is_missing(str(value))):
        return ()
    if isinstance(value, str):
        if name == "affiliations":
            return fields.distinct(value.split(";"))
        return fields.split_names(value) if name == "authors" else fields.split_keywords(value)
    if isinstance(value, list | tuple) and all(isinstance(item, str | None) for item in value):
        # Two authors may share a name, so repeats stay.
        read = fields.author_name if name == "authors" else clean
        return tuple(filter(None, map(read, filter(None, value))))
    raise _BadFieldError(f"{name!r} must be a list of strings")


def _year(value: str) -> int | None:
    is_plain = len(value) == 4 and value.isdecimal() and value[0] != "0"
    return int(value) if is_plain else fields.parse_year(value)


def _verbatim(value: str) -> str:
    """For addresses, in which `&copy;` is no entity."""
    return _UNFIT_FOR_ID.sub("", value).strip()
