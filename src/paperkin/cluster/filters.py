"""A `Filter` as the cluster's own tests. They mirror `store/selection.py`."""

import re

from paperkin.cluster.client import Json
from paperkin.cluster.documents import key_term
from paperkin.cluster.schema import NAME_GAP
from paperkin.errors import UsageError
from paperkin.papers import Filter
from paperkin.text.spelling import fold, name_keys

SHOWN: Json = {"term": {"hidden": False}}

# Lucene compiles a pattern into an automaton, whose size it limits.
_PATTERN_CHARACTERS = 400


def passing(where: Filter, lang: str = "any", query_lang: str = "") -> list[Json]:
    """The tests that a paper must pass, the first being that it is not hidden."""
    tests = [SHOWN]
    if lang in ("same", "other"):
        same = {"term": {"lang": query_lang}}
        tests.append(same if lang == "same" else none_of(same))
    elif lang != "any":
        tests.append({"term": {"languages": lang}})
    if where.year_from is not None or where.year_to is not None:
        tests.append({"range": {"year": {"gte": where.year_from, "lte": where.year_to}}})
    if where.venue:
        tests.append(_containing("venue", where.venue))
    if where.affiliation:
        tests.append(_containing("affiliations", where.affiliation))
    if where.author:
        # A phrase that is loose enough for any order, and too tight to span two authors.
        words = " ".join(sorted(set(name_keys(where.author))))
        tests.append({"match_phrase": {"authors": {"query": words, "slop": NAME_GAP // 2}}})
    if "*" in where.title or "?" in where.title:
        pattern = re.sub(r"\*+", "*", fold(where.title)).replace("\\", "\\\\")
        tests.append(_matching("titles", pattern))
    elif where.title:
        tests.append(_containing("titles", where.title))
    if where.topic:
        tests.append({"term": {"topics": where.topic}})
    return tests


def with_any_key(*keys: str) -> Json:
    return {"terms": {"keys": list(map(key_term, keys))}}


def none_of(test: Json) -> Json:
    return {"bool": {"must_not": test}}


def _containing(field: str, text: str) -> Json:
    literal = re.sub(r"[*?\\]", r"\\\g<0>", fold(text))
    return _matching(field, f"*{literal}*")


def _matching(field: str, pattern: str) -> Json:
    if len(pattern) > _PATTERN_CHARACTERS:
        raise UsageError(f"A filter on the cluster takes at most {_PATTERN_CHARACTERS} characters.")
    return {"wildcard": {field: {"value": pattern}}}
