"""The options that every kind of query takes, and their checks."""

from typing import TypedDict

from paperkin.errors import UsageError
from paperkin.methods.registry import DEFAULT_METHOD
from paperkin.papers import Filter
from paperkin.selection import Selection, selection_of
from paperkin.text.language_codes import known_language_code

_RELATIVE = ("any", "same", "other")
_NO_FILTER = Filter()


class Options(TypedDict, total=False):
    """What `search`, `similar` and `neighbours` all take."""

    top: int
    """How many hits at most; 10 by default."""
    offset: int
    """How many hits to pass over first. Pages are slices of one order."""
    lang: str
    """`any` (the default), `same` or `other` than the query's, or a code such as `ru`."""
    where: Filter
    min_score: float | None
    method: str
    query_lang: str
    """The query's language, when it should not be detected."""
    passages: bool
    """False leaves out each hit's passage, which saves time on a long list."""


def slice_of(options: Options) -> tuple[int, int]:
    offset, top = options.get("offset", 0), options.get("top", 10)
    if top < 1:
        raise UsageError("The number of results must be at least 1.")
    if offset < 0:
        raise UsageError("The offset cannot be negative.")
    return offset, top


def is_narrowed(options: Options) -> bool:
    lang, where = options.get("lang", "any"), options.get("where") or _NO_FILTER
    return lang.lower() != "any" or where != _NO_FILTER


def method_of(options: Options) -> str:
    return options.get("method") or DEFAULT_METHOD


def stated_lang(options: Options) -> str:
    given = options.get("query_lang")
    return known_language_code(given) if given else ""


def chosen_papers(options: Options, detected: str) -> tuple[Selection, str]:
    """Which papers may be hits, and the language to show them in. `detected` is the query's."""
    if unknown := options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    lang = options.get("lang", "any").lower()
    if lang not in _RELATIVE:
        lang = known_language_code(lang)
    query_lang = stated_lang(options) or detected
    if lang in ("same", "other") and not query_lang:
        raise UsageError(f"Without words, lang is any or a code such as ru, not {lang!r}.")
    selection = selection_of(options.get("where") or _NO_FILTER, lang, query_lang)
    return selection, query_lang if lang in _RELATIVE else lang
