"""A name as it stands on a paper, and what else may be written for the same person."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from paperkin.people.identity.name_parts import NamePart, given_agree, parts_of, same_word
from paperkin.text.names import split_name
from paperkin.text.spelling import name_keys, name_spellings, name_words


class Signature(NamedTuple):
    written: str
    family: tuple[NamePart, ...]
    """Empty for an organisation."""
    given: tuple[NamePart, ...]


@lru_cache(maxsize=1 << 16)
def signature_of(written: str) -> Signature:
    name = split_name(written)
    family = () if name.is_organisation else parts_of(name.family.lower())
    return Signature(written, family, parts_of(name.given, joined=True))


def lookup_keys(written: str) -> list[str]:
    """What a name is filed under. One that has no word is filed under the empty key."""
    return list(dict.fromkeys(name_keys(written))) or [""]


def file_names(counts: Mapping[str, int]) -> dict[str, dict[str, int]]:
    """Names with their counts under their `lookup_keys`."""
    words = {name: name_words(name) or [""] for name in counts}
    keys = keys_by_word(words.values())
    filed: dict[str, dict[str, int]] = {}
    for name, each in words.items():
        for word in each:
            filed.setdefault(keys[word], {})[name] = counts[name]
    return filed


def refile_names(
    filed: Mapping[str, dict[str, int]], before: Mapping[str, int], now: Mapping[str, int]
) -> dict[str, dict[str, int]]:
    """`file_names(now)`, made of what it gave for `before`, which others may still be reading."""
    changed = {name: now.get(name, 0) for name, _ in before.items() ^ now.items()}
    refiled = dict(filed)
    for key, names in file_names(changed).items():
        counted = sorted((refiled.pop(key, {}) | names).items())
        if kept := {name: count for name, count in counted if count}:
            refiled[key] = kept
    return refiled


def keys_by_word(names: Iterable[list[str]]) -> dict[str, str]:
    """The key of each of the names' words. They are much quicker to spell all at once."""
    distinct = list({word for words in names for word in words})
    return dict(zip(distinct, name_spellings(distinct), strict=True))


def may_be_one(one: Signature, other: Signature) -> bool:
    return same_family(one, other) and given_names_agree(one.given, other.given)


def same_family(one: Signature, other: Signature) -> bool:
    if not one.family or len(one.family) != len(other.family):
        return one.written == other.written
    return all(map(same_word, one.family, other.family))


def given_names_agree(ours: Sequence[NamePart], theirs: Sequence[NamePart]) -> bool:
    """What only one of them gives, such as a patronymic, is no disagreement."""
    return all(map(given_agree, ours, theirs))
