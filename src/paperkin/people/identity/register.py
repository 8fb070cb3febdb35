"""The people of a library, worked out on demand from the names that share a word."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations

from paperkin.memos import memoised
from paperkin.people.identity.name_parts import first_letters
from paperkin.people.identity.signatures import (
    Signature,
    given_names_agree,
    lookup_keys,
    may_be_one,
    same_family,
    signature_of,
)
from paperkin.people.identity.typed_names import TypedName
from paperkin.text.name_variants import respellings

NameIndex = Callable[[Collection[str]], Mapping[str, Mapping[str, int]]]
"""Under at least the `lookup_keys` asked, the names and how many shown papers each has."""

_MOST_KEYS_HELD = 200_000
_NONE = "-"
"""In place of the first letter of a given name that is missing."""


@dataclass(frozen=True, slots=True)
class Person:
    """An author. People whose names are written alike are not told apart."""

    name: str
    """The commonest of the spellings."""
    spellings: tuple[str, ...]
    """Each way that papers write the name, commonest first."""
    paper_count: int


class Register:
    """Of one state of a library. Several threads may call at once."""

    def __init__(self, index: NameIndex) -> None:
        self._index = index
        self._filed: dict[str, Mapping[str, int]] = {}
        self._namesakes = memoised(self._find_namesakes, 1 << 12)
        self._alike = memoised(self._find_alike, 1 << 16)
        self._is_ambiguous = memoised(self._fits_two_people, 1 << 16)
        self._person = memoised(self._find_person, 1 << 16)

    def people(self, names: Iterable[str]) -> dict[str, Person]:
        """The person behind each name that some paper has, exactly so written."""
        keys = {name: _family_keys(signature_of(name)) for name in names}
        filed = self._under({key for each in keys.values() for key in each})
        return {name: self._person(name) for name in keys if name in filed}

    def find(self, typed: str) -> list[Person]:
        """Whom a typed name may mean, the most published first. In quotes, it is a spelling."""
        if typed.startswith('"') and typed.endswith('"') and (exact := self.people([typed[1:-1]])):
            return list(exact.values())
        asked = TypedName(typed)
        fitting = asked.among(map(signature_of, self._under(asked.keys)))
        # `Kibrik A. E.` does not ask for `Kibrik A.` while there is a `Kibrik A. A.` too.
        sure = [
            name
            for name, given in fitting.items()
            if not (given.says_more(signature_of(name)) and self._is_ambiguous(name))
        ]
        # Someone who signs both `A.` and `A. A.` is not `A. E.`.
        meant = {
            person
            for name, person in self.people(sure or fitting).items()
            if all(fitting[name].agrees(signature_of(each)) for each in person.spellings)
        }
        return sorted(meant, key=lambda person: (-person.paper_count, person.name))

    def bearers(self, name: str) -> list[Person]:
        """All who may have signed so. `Kibrik A.` may be either of two Kibriks."""
        alike = self.people(other.written for other in self._alike(name))
        return list(dict.fromkeys(alike.values())) or self.find(name)

    def spellings(self, typed: str) -> list[str]:
        """Every name on a paper that the author filter lets through."""
        return [name for person in self.find(typed) for name in person.spellings]

    def _under(self, keys: Collection[str]) -> dict[str, int]:
        if len(self._filed) > _MOST_KEYS_HELD:
            self._filed = {}
        filed = self._filed
        if missing := [key for key in keys if key not in filed]:
            found = self._index(missing)
            filed.update({key: found.get(key, {}) for key in missing})
        return {name: count for key in keys for name, count in filed[key].items()}

    def _find_namesakes(self, bare: Signature) -> Mapping[str, dict[Signature, int]]:
        """Those of that family name, by their first letters. The empty key has them all."""
        by_letter: dict[str, dict[Signature, int]] = defaultdict(dict)
        for name, count in self._under(_family_keys(bare)).items():
            if same_family(bare, other := signature_of(name)):
                for letter in ("", *(first_letters(other.given[0]) if other.given else [_NONE])):
                    by_letter[letter][other] = count
        return dict(by_letter)

    def _find_alike(self, name: str) -> dict[Signature, int]:
        """The names that may be the same person's, with their counts of papers."""
        own = signature_of(name)
        namesakes = self._namesakes(Signature("", own.family, ()) if own.family else own)
        return {
            other: count
            for letter in ((*first_letters(own.given[0]), _NONE) if own.given else [""])
            for other, count in namesakes.get(letter, {}).items()
            if given_names_agree(own.given, other.given)
        }

    def _fits_two_people(self, name: str) -> bool:
        return not all(may_be_one(*pair) for pair in combinations(self._alike(name), 2))

    def _find_person(self, name: str) -> Person:
        own, is_ambiguous = signature_of(name), self._is_ambiguous(name)
        counts = {
            other.written: count
            for other, count in self._alike(name).items()
            if (
                _says_the_same(own, other)
                if is_ambiguous
                else not self._is_ambiguous(other.written)
            )
        }
        spellings = sorted(counts, key=lambda each: (-counts[each], -len(each), each)) or [name]
        return Person(spellings[0], tuple(spellings), sum(counts.values()))


def _family_keys(signature: Signature) -> frozenset[str]:
    words = [part.text for part in signature.family if not part.is_initial]
    return respellings(max(words, key=len)) if words else frozenset(lookup_keys(signature.written))


def _says_the_same(one: Signature, other: Signature) -> bool:
    return [part.is_initial for part in one.given] == [part.is_initial for part in other.given]
