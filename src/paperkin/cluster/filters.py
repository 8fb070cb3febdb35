"""A selection's conditions as OpenSearch queries."""

import re

from paperkin.cluster.client import Json
from paperkin.cluster.documents import key_term
from paperkin.cluster.schema import NAME_GAP
from paperkin.errors import UsageError
from paperkin.selection import (
    Condition,
    Contains,
    Equals,
    HasAuthor,
    Not,
    Selection,
    Wildcard,
    Years,
)

SHOWN: Json = {"term": {"hidden": False}}

# Lucene compiles a pattern into an automaton, whose size it limits.
_PATTERN_CHARACTERS = 400


def passing(selection: Selection) -> list[Json]:
    return [SHOWN, *map(_query, selection)]


def with_any_key(*keys: str) -> Json:
    return {"terms": {"keys": list(map(key_term, keys))}}


def none_of(test: Json) -> Json:
    return {"bool": {"must_not": test}}


def _query(condition: Condition) -> Json:
    match condition:
        case Equals(field, value):
            return {"term": {field: value}}
        case Years(first, last):
            return {"range": {"year": {"gte": first, "lte": last}}}
        case Contains(field, text):
            literal = re.sub(r"[*?\\]", r"\\\g<0>", text)
            return _matching(field, f"*{literal}*")
        case Wildcard(field, pattern):
            return _matching(field, pattern.replace("\\", "\\\\"))
        case HasAuthor(keys):
            # A phrase that is loose enough for any order, and too tight to span two authors.
            words = " ".join(sorted(keys))
            return {"match_phrase": {"authors": {"query": words, "slop": NAME_GAP // 2}}}
        case Not(negated):
            return none_of(_query(negated))


def _matching(field: str, pattern: str) -> Json:
    if len(pattern) > _PATTERN_CHARACTERS:
        raise UsageError(f"A filter on the cluster takes at most {_PATTERN_CHARACTERS} characters.")
    return {"wildcard": {field: {"value": pattern}}}
