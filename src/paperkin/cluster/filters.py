"""A selection's conditions as OpenSearch queries."""

import re

from paperkin.arrays import blocks
from paperkin.cluster.client import Json
from paperkin.cluster.documents import key_term
from paperkin.errors import UsageError
from paperkin.people.identity.register import Register
from paperkin.selection import (
    Among,
    AnyOf,
    Condition,
    Contains,
    Equals,
    HasAuthor,
    HasPhrase,
    Not,
    Selection,
    Wildcard,
    Years,
)

SHOWN: Json = {"term": {"hidden": False}}

# Lucene compiles a pattern into an automaton, whose size it limits.
_PATTERN_CHARACTERS = 400
_FORMS_IN_PATTERN = 20


def passing(selection: Selection, register: Register) -> list[Json]:
    return [SHOWN, *(_query(condition, register) for condition in selection)]


def with_any_key(*keys: str) -> Json:
    return {"terms": {"keys": list(map(key_term, keys))}}


def none_of(test: Json) -> Json:
    return {"bool": {"must_not": test}}


def any_of(tests: list[Json]) -> Json:
    return {"bool": {"should": tests, "minimum_should_match": 1}} if tests else {"match_none": {}}


def _query(condition: Condition, register: Register) -> Json:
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
        case HasAuthor(name):
            return {"terms": {"authors": register.spellings(name)}}
        case HasPhrase(field, slots):
            in_a_row = {"intervals": list(map(_any_form, slots)), "ordered": True, "max_gaps": 0}
            return {"intervals": {f"phrases.{field}": {"all_of": in_a_row}}}
        case Among(ids):
            return with_any_key(*(f"id:{paper_id}" for paper_id in ids))
        case AnyOf(conditions):
            return any_of([_query(each, register) for each in conditions])
        case Not(negated):
            return none_of(_query(negated, register))


def _any_form(forms: frozenset[str]) -> Json:
    """A pattern counts as one clause of a query's 1,024, however many forms it lists."""
    literals = sorted(f'"{form}"' for form in forms)  # A word has no quote to end the literal.
    patterns = ("|".join(literals[block]) for block in blocks(len(literals), _FORMS_IN_PATTERN))
    return {"any_of": {"intervals": [{"regexp": {"pattern": pattern}} for pattern in patterns]}}


def _matching(field: str, pattern: str) -> Json:
    if len(pattern) > _PATTERN_CHARACTERS:
        raise UsageError(f"A filter on the cluster takes at most {_PATTERN_CHARACTERS} characters.")
    return {"wildcard": {field: {"value": pattern}}}
