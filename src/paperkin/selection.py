"""Which papers a query may return, as conditions that every engine can test."""

import re
from dataclasses import dataclass
from typing import Literal, TypeAlias

from paperkin.papers import Filter
from paperkin.text.lookalikes import fold_letters

TextField = Literal["venue", "affiliations", "titles", "collections"]


@dataclass(frozen=True, slots=True)
class Equals:
    field: Literal["lang", "languages", "topics", "tags", "venue"]
    """`lang` is the main language, and `languages` those of all the texts. A venue is folded."""
    value: str


@dataclass(frozen=True, slots=True)
class Years:
    first: int | None
    last: int | None


@dataclass(frozen=True, slots=True)
class Contains:
    field: TextField
    text: str
    """Folded, as the field is before the test."""


@dataclass(frozen=True, slots=True)
class Wildcard:
    field: TextField
    pattern: str
    """Folded, and for the whole value: `*` is any run of characters, and `?` any one."""


@dataclass(frozen=True, slots=True)
class HasAuthor:
    name: str
    """As typed. The engine's `Register` tells whose names on papers it means."""


@dataclass(frozen=True, slots=True)
class HasPhrase:
    field: Literal["words", "title_words"]
    """Those of any of the paper's texts, or of any of its titles."""
    slots: tuple[frozenset[str], ...]
    """For each place in the phrase, the forms that may stand there, as `folded_words` has them."""


@dataclass(frozen=True, slots=True)
class Among:
    ids: frozenset[str]


@dataclass(frozen=True, slots=True)
class AnyOf:
    conditions: tuple["Condition", ...]


@dataclass(frozen=True, slots=True)
class Not:
    condition: "Condition"


Condition: TypeAlias = (
    Equals | Years | Contains | Wildcard | HasAuthor | HasPhrase | Among | AnyOf | Not
)
Selection: TypeAlias = tuple[Condition, ...]
"""The papers that are not hidden and meet every condition."""


def selection_of(where: Filter, lang: str = "any", query_lang: str = "") -> Selection:
    """`lang` is `any`, a code that the paper must have a text in, or `same` or `other`.

    Those two compare its main language with `query_lang`.
    """
    conditions: list[Condition] = []
    if lang in ("same", "other"):
        same = Equals("lang", query_lang)
        conditions.append(same if lang == "same" else Not(same))
    elif lang != "any":
        conditions.append(Equals("languages", lang))
    if where.year_from is not None or where.year_to is not None:
        conditions.append(Years(where.year_from, where.year_to))
    if whole := re.fullmatch('"(.+)"', where.venue):
        conditions.append(Equals("venue", fold_letters(whole[1])))
    elif where.venue:
        conditions.append(Contains("venue", fold_letters(where.venue)))
    if where.affiliation:
        conditions.append(Contains("affiliations", fold_letters(where.affiliation)))
    if where.author:
        conditions.append(HasAuthor(where.author.strip()))
    if where.title:
        conditions.append(_titled(fold_letters(where.title)))
    if where.topic:
        conditions.append(Equals("topics", where.topic))
    if where.tag:
        conditions.append(Equals("tags", fold_letters(where.tag)))
    if where.collection:
        conditions.append(Contains("collections", enclosed(where.collection)))
    return tuple(conditions)


def enclosed(path: str) -> str:
    """A collection's path with a slash at each end, so that only whole names are found in it."""
    return f"/{fold_letters(path).strip('/')}/"


def _titled(text: str) -> Condition:
    """Titles ask questions, so `?` may be meant as it is."""
    literal = Contains("titles", text)
    if "*" in text or "?" in text:
        return AnyOf((literal, Wildcard("titles", re.sub(r"\*+", "*", text))))
    return literal
