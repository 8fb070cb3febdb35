"""The owner's corrections: from what was typed to edits, and from edits to the paper."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from paperkin.errors import UsageError
from paperkin.papers import Paper, Text
from paperkin.readers import fields, limits
from paperkin.readers.entries import CITATION_FIELDS, TEXT_FIELDS
from paperkin.store.edits import Edits
from paperkin.text.cleaning import clean, clean_body
from paperkin.text.language_codes import language_code

_FACTS = ("authors", "affiliations", "venue", "year", "doi", "url")
_FIELDS = (*TEXT_FIELDS, "lang", *_FACTS, *CITATION_FIELDS)
_SYNONYMS = {"author": "authors", "journal": "venue", "language": "lang", "issue": "number"}
_LISTS: dict[str, Callable[[str], tuple[str, ...]]] = {
    "authors": fields.split_names,
    "keywords": fields.split_keywords,
    "affiliations": lambda typed: fields.distinct(typed.split(";")),
}
_CHECKED: dict[str, tuple[Callable[[str], object], str]] = {
    "year": (fields.parse_year, "a year"),
    "doi": (fields.parse_doi, "a DOI such as 10.1000/182"),
    "url": (fields.parse_url, "a web address"),
    "lang": (language_code, "a language's code such as ru"),
}


def edited(paper: Paper, edits: Edits) -> Paper:
    """What the sources make of the paper, with the edits laid over it."""
    if not edits:
        return paper
    texts = {text.lang: text for text in paper.texts}
    for name, value in sorted(edits.items()):
        field, _, lang = name.partition(":")
        if lang:
            texts[lang] = replace(texts.get(lang, Text(lang)), **{field: value})
            if field == "body":
                texts[lang] = replace(texts[lang], page_starts=())
    main = edits.get("lang", paper.lang)
    if main not in texts:
        texts[main] = replace(texts.pop(paper.lang), lang=main)
    kept = sorted((t for t in texts.values() if t.content), key=lambda text: text.lang != main)
    citation = {**paper.citation, **{n: edits[n] for n in CITATION_FIELDS if n in edits}}
    return replace(
        paper,
        # A source may since have lost the only field that the edits left filled.
        texts=tuple(kept) or paper.texts,
        citation={name: value for name, value in citation.items() if value},
        **{name: edits[name] for name in _FACTS if name in edits},
    )


def with_changes(paper: Paper, edits: Edits, changes: Mapping[str, object]) -> Edits:
    """The paper is as its sources make it. An empty value clears a field."""
    if not changes:
        raise UsageError("Name a field and its value, as in year=2020.")
    shown = edited(paper, edits)
    changed = dict(edits)
    for typed, value in changes.items():
        name = _stored_name(typed, paper, shown)
        changed[name] = _value(name.partition(":")[0], value)
    cleared = {name for name, value in changed.items() if not value}
    filled = {f"{f}:{t.lang}" for t in paper.texts for f in TEXT_FIELDS if getattr(t, f)}
    if not any(
        name.startswith(("title", "abstract", "body")) for name in {*filled, *changed} - cleared
    ):
        raise UsageError("A paper needs a title, an abstract or a body: `remove` takes it out.")
    if limits.is_oversized(edited(paper, changed)):
        raise UsageError(f"The paper would be {limits.RECORD_TOO_LARGE}.")
    return changed


def without_fields(paper: Paper, edits: Edits, names: Iterable[str]) -> Edits:
    """The edits but for those of the named fields, or none if no field is named."""
    shown = edited(paper, edits)
    undone = {_stored_name(typed, paper, shown): typed for typed in names}
    if unedited := [typed for name, typed in undone.items() if name not in edits]:
        raise UsageError(f"{paper.id} has no edit of {unedited[0]} to undo.")
    if not edits:
        raise UsageError(f"{paper.id} has no edits to undo.")
    return {name: value for name, value in edits.items() if undone and name not in undone}


def filling_gaps(paper: Paper, edits: Edits) -> Edits:
    """Those of another paper's edits that are of fields which this one lacks."""
    values = {
        "lang": paper.lang,
        **paper.citation,
        **{name: getattr(paper, name) for name in _FACTS},
        **{f"{f}:{text.lang}": getattr(text, f) for text in paper.texts for f in TEXT_FIELDS},
    }
    return {name: value for name, value in edits.items() if not values.get(name)}


def _stored_name(typed: str, paper: Paper, shown: Paper) -> str:
    field, *rest = re.split(r"[:._-]", typed.strip().lower(), maxsplit=1)
    field = _SYNONYMS.get(field, field)
    lang = language_code(rest[0]) if rest else shown.lang
    if field not in (TEXT_FIELDS if rest else _FIELDS) or not lang:
        raise UsageError(
            f"No field {typed[:50]!r} can be edited. Choose from {', '.join(_FIELDS)}; "
            "a text's field may name its language, as in title:en."
        )
    is_relabelled = lang == shown.lang and not paper.text_in(lang) and not shown.text_in(paper.lang)
    return f"{field}:{paper.lang if is_relabelled else lang}" if field in TEXT_FIELDS else field


def _value(field: str, value: object) -> Any:
    if field in _LISTS and isinstance(value, list | tuple):
        return tuple(filter(None, (clean(str(each)) for each in value)))
    if not isinstance(value, str | int | None):
        raise UsageError(f"{field} takes text, and not a {type(value).__name__}.")
    typed = "" if value is None else str(value).encode(errors="replace").decode().strip()
    if field in _LISTS:
        return _LISTS[field](typed) if typed else ()
    if field not in _CHECKED:
        return clean_body(typed) if field in ("abstract", "body") else clean(typed)
    parse, wanted = _CHECKED[field]
    parsed = parse(typed)
    if not parsed and (typed or field == "lang"):
        raise UsageError(f"{field}: {typed[:50]!r} is not {wanted}.")
    return parsed
