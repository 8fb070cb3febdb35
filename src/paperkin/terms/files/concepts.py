"""From a concept's names in a file to pairs of a term and its translation."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from paperkin.errors import UnreadableError
from paperkin.terms.entries import TermEntry

_BRACKETED = re.compile(r" \(([^()]*)\)(?= |$)")
_SYNONYM_MARK = re.compile("[;|]")


class Designation(NamedTuple):
    lang: str
    text: str
    is_preferred: bool = True


def spellings(text: str) -> list[str]:
    """Each synonym, without its gloss in brackets. An abbreviation in brackets is a synonym."""
    asides = [aside for aside in _BRACKETED.findall(text) if _abbreviates(aside, text)]
    parts = map(str.strip, _SYNONYM_MARK.split(_BRACKETED.sub("", text)))
    return [part for part in dict.fromkeys([*parts, *asides]) if any(map(str.isalpha, part))]


def _abbreviates(aside: str, text: str) -> bool:
    """`(USA)` after `Tuition` only says where the word is used."""
    return aside.isupper() and aside.isalnum() and aside[0] == text[0].upper()


def pairs_of(concept: Iterable[Designation]) -> Iterator[TermEntry]:
    """Two names that are both not preferred may mean different things: apples and груши."""
    names = [(name, term) for name in concept for term in spellings(name.text)]
    for (first, term), (second, translation) in combinations(names, 2):
        if first.lang != second.lang and (first.is_preferred or second.is_preferred):
            yield TermEntry(term, first.lang, translation, second.lang, "imported")


def pairs_of_all(path: Path, concepts: Sequence[Sequence[Designation]]) -> Iterator[TermEntry]:
    """Refuses a file that gives none."""
    is_empty = True
    for concept in concepts:
        for entry in pairs_of(name for name in concept if name.lang):
            is_empty = False
            yield entry
    if is_empty:
        found = {name.lang for concept in concepts for name in concept if spellings(name.text)}
        raise UnreadableError(f"{path} has no term with a translation: {_why_none(found)}.")


def _why_none(languages: set[str]) -> str:
    if not languages:
        return "it names no concept"
    if "" in languages:
        return "its terms do not say which language they are in"
    if len(languages) == 1:
        return f"all its terms are in one language, {min(languages)}"
    return "no concept is named in two languages"
