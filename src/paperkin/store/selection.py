"""Which papers a filter lets through."""

import json
import re
from typing import Any

import numpy as np

from paperkin.arrays import Mask
from paperkin.papers import Filter
from paperkin.store.catalogue import Catalogue
from paperkin.store.database import Database
from paperkin.text.spelling import fold, name_keys


def select(database: Database, where: Filter, lang: str = "any", query_lang: str = "") -> Mask:
    """For each paper number, whether that paper exists, is not hidden and passes.

    `lang` is `any`, a code that the paper must have a text in, or `same` or `other`, which
    compare its main language with `query_lang`.
    """
    tests = ["hidden = 0"]
    values: list[Any] = []

    def require(test: str, *arguments: Any) -> None:
        tests.append(test)
        values.extend(arguments)

    if lang in ("same", "other"):
        require("lang = ?" if lang == "same" else "lang != ?", query_lang)
    elif lang != "any":
        require("number IN (SELECT paper FROM texts WHERE lang = ?)", lang)
    if where.year_from is not None:
        require("year >= ?", where.year_from)
    if where.year_to is not None:
        require("year <= ?", where.year_to)
    if where.venue:
        require("instr(fold(venue), ?)", fold(where.venue))
    if where.affiliation:
        listed = "EXISTS (SELECT 1 FROM json_each(affiliations) WHERE instr(fold(value), ?))"
        require(listed, fold(where.affiliation))
    if where.author:
        require("authors != '[]' AND has_author(authors)")
    if where.title:
        titled = "number IN (SELECT paper FROM texts WHERE fold(title) GLOB ?)"
        require(titled, _glob(where.title))
    if where.topic:
        tagged = "SELECT paper FROM tags JOIN topics ON topics.number = topic WHERE name = ?"
        require(f"number IN ({tagged})", where.topic)

    wanted = set(name_keys(where.author))

    def has_author(authors: str) -> bool:
        return bool(wanted) and any(wanted <= set(name_keys(name)) for name in json.loads(authors))

    with database.snapshot() as connection:
        connection.create_function("fold", 1, fold, deterministic=True)
        connection.create_function("has_author", 1, has_author)
        passing = (
            f"SELECT coalesce(group_concat(number), '') FROM papers WHERE {' AND '.join(tests)}"
        )
        numbers = database.rows(passing, values)[0][0]
        highest = Catalogue(database).highest_number()
    mask = np.zeros(highest + 1, dtype=bool)
    mask[np.fromstring(numbers, dtype=np.int64, sep=",")] = True
    return mask


def _glob(pattern: str) -> str:
    literal = re.sub(r"\*+", "*", fold(pattern)).replace("[", "[[]")
    return literal if "*" in pattern or "?" in pattern else f"*{literal}*"
