"""A selection's conditions in SQL."""

import json
from typing import Any

import numpy as np

from paperkin.arrays import Mask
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
from paperkin.store.catalogue import Catalogue
from paperkin.store.database import Database
from paperkin.text.lookalikes import fold_letters

# For each field, SQL that holds if any of its values passes a test, and that value's name.
_FIELDS = {
    "lang": ("{}", "lang"),
    "languages": ("number IN (SELECT paper FROM texts WHERE {})", "lang"),
    "topics": (
        "number IN (SELECT paper FROM tags JOIN topics ON topics.number = topic WHERE {})",
        "name",
    ),
    "venue": ("{}", "fold(venue)"),
    "affiliations": ("EXISTS (SELECT 1 FROM json_each(affiliations) WHERE {})", "fold(value)"),
    "titles": ("number IN (SELECT paper FROM texts WHERE {})", "fold(title)"),
    "tags": ("number IN (SELECT paper FROM labels WHERE kind = 'tags' AND {})", "fold(name)"),
    "collections": (
        "number IN (SELECT paper FROM labels WHERE kind = 'collections' AND {})",
        "'/' || fold(name) || '/'",
    ),
}


def select(database: Database, selection: Selection = ()) -> Mask:
    """For each paper number, whether that paper exists and is selected."""
    # The plus makes SQLite look the ids up, rather than go through every shown paper for them.
    shown = "+hidden = 0" if any(isinstance(each, Among) for each in selection) else "hidden = 0"
    tests = [(shown, []), *(_sql(condition, database) for condition in selection)]
    where = " AND ".join(f"({test})" for test, _ in tests)
    with database.snapshot() as connection:
        connection.create_function("fold", 1, fold_letters, deterministic=True)
        passing = f"SELECT coalesce(group_concat(number), '') FROM papers WHERE {where}"
        numbers = database.rows(passing, [value for _, values in tests for value in values])[0][0]
        highest = Catalogue(database).highest_number()
    mask = np.zeros(highest + 1, dtype=bool)
    mask[np.fromstring(numbers, dtype=np.int64, sep=",")] = True
    return mask


def _sql(condition: Condition, database: Database) -> tuple[str, list[Any]]:
    match condition:
        case Equals(field, value):
            return _any_value(field, "{} = ?"), [value]
        case Years(first, last):
            return "year >= coalesce(?, year) AND year <= coalesce(?, year)", [first, last]
        case Contains(field, text):
            return _any_value(field, "instr({}, ?)"), [text]
        case Wildcard(field, pattern):
            return _any_value(field, "{} GLOB ?"), [pattern.replace("[", "[[]")]
        case HasAuthor(name):
            from paperkin.store.authors import register_of

            among = "value IN (SELECT value FROM json_each(?))"
            names = json.dumps(register_of(database).spellings(name))
            return f"EXISTS (SELECT 1 FROM json_each(authors) WHERE {among})", [names]
        case HasPhrase():
            raise ValueError("A phrase takes an index to find: see `engines.selector`.")
        case Among(ids):
            return "id IN (SELECT value FROM json_each(?))", [json.dumps(list(ids))]
        case AnyOf(conditions):
            tests = [_sql(each, database) for each in conditions]
            either = " OR ".join(f"({test})" for test, _ in tests) or "0"
            return either, [value for _, values in tests for value in values]
        case Not(negated):
            test, values = _sql(negated, database)
            return f"({test}) IS NOT TRUE", values


def _any_value(field: str, test: str) -> str:
    scope, value = _FIELDS[field]
    return scope.format(test.format(value))
