"""The people whose name someone has begun to type, in either script."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, islice

from paperkin.people.identity.name_parts import NamePart, given_agree, parts_of
from paperkin.people.identity.register import Register
from paperkin.people.identity.signatures import keys_by_word, signature_of
from paperkin.text.name_variants import respellings
from paperkin.text.spelling import name_words

_MOST_PARTS = 5
_SHORTEST_RESPELLED = 3
_NAMES_AT_ONCE = 16


class NameCompleter:
    def __init__(self, names: Sequence[str], register: Callable[[], Register]) -> None:
        """The names are in order of preference. They are searched as one string, a line each."""
        self._names, self._register = names, register
        words = [name_words(name) for name in names]
        keys = keys_by_word(words)
        # Half of a word may be respelled otherwise than the whole, so both forms are kept.
        self._lines = ["".join(f" {w} {keys[w]}" for w in each) + "\n" for each in words]
        self._text = "".join(self._lines)
        self._ends = list(accumulate(map(len, self._lines)))

    def completing(self, typed: str) -> Iterator[str]:
        """Each person once, by their usual spelling."""
        names, offered = self._fitting(parts_of(typed)), set()
        while batch := list(islice(names, _NAMES_AT_ONCE)):
            for person in self._register().people(batch).values():
                if person not in offered:
                    offered.add(person)
                    yield person.name

    def _fitting(self, parts: Sequence[NamePart]) -> Iterator[str]:
        words = [part for part in parts if not part.is_initial]
        if not words or len(parts) > _MOST_PARTS:
            return
        beginnings = {word: _beginning(word) for word in words}
        found = {self._line_at(at) for each in beginnings.values() for at in self._places(each)}
        for number in sorted(found):
            line, name = self._lines[number], self._names[number]
            rest = [p for p in parts if p.is_initial or not beginnings[p].search(line)]
            if not rest or _are_given_names(rest, name):
                yield name

    def _places(self, beginning: re.Pattern[str]) -> Iterator[int]:
        return (found.start() for found in beginning.finditer(self._text))

    def _line_at(self, place: int) -> int:
        return bisect_right(self._ends, place)


def _beginning(word: NamePart) -> re.Pattern[str]:
    # Among Latin names, `Chen` must not offer Shen.
    keys = respellings(word.text, _SHORTEST_RESPELLED) if word.is_cyrillic else {word.key}
    starts = {word.latin, *(key for key in keys if word.is_cyrillic or len(key) > 3)}
    return re.compile(f" (?:{'|'.join(map(re.escape, sorted(filter(None, starts))))})")


def _are_given_names(parts: Sequence[NamePart], name: str) -> bool:
    given = signature_of(name).given
    return len(parts) <= len(given) and all(map(given_agree, parts, given))
