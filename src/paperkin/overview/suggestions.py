"""Completing what a visitor has begun to type."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, chain, islice, zip_longest
from typing import TypeAlias

from paperkin.overview.collection import Suggestion
from paperkin.people.identity.completion import NameCompleter
from paperkin.store.browsing import PhraseKind
from paperkin.text.spelling import fold

_WORD = re.compile(r"\w+")

Completer: TypeAlias = "Phrases | NameCompleter"


class Phrases:
    """Phrases in order of preference, searched as one string so that a scan runs in C."""

    def __init__(self, phrases: Sequence[str]) -> None:
        distinct: dict[str, str] = {}
        for phrase in phrases:
            distinct.setdefault(f"{spaced_words(phrase)}\n", phrase)
        self._phrases = list(distinct.values())
        self._text = "".join(distinct)
        self._ends = list(accumulate(map(len, distinct)))

    def completing(self, typed: str) -> Iterator[str]:
        """The phrases that have the typed words in a row; the last may be unfinished."""
        wanted, start = spaced_words(typed), 0
        while wanted and (found := self._text.find(wanted, start)) >= 0:
            number = bisect_right(self._ends, found)
            yield self._phrases[number]
            start = self._ends[number]


def complete(phrases: Mapping[PhraseKind, Completer], typed: str, count: int) -> list[Suggestion]:
    """Taken from each kind in turn, and then grouped by kind."""
    by_kind = [
        [Suggestion(text, kind) for text in islice(each.completing(typed), count)]
        for kind, each in phrases.items()
    ]
    in_turn = islice(filter(None, chain.from_iterable(zip_longest(*by_kind))), count)
    return sorted(in_turn, key=lambda suggestion: list(phrases).index(suggestion.kind))


def spaced_words(text: str) -> str:
    return "".join(f" {word}" for word in _WORD.findall(fold(text)))
