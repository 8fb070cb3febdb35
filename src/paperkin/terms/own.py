"""A library's own entries, and which of them holds where several speak of one pair."""

from collections.abc import Iterable, Sequence
from typing import Any

from paperkin.store.database import Database
from paperkin.store.term_pairs import TermPair, change_pairs, stored_pairs
from paperkin.terms.entries import TermEntry
from paperkin.text.spelling import fold

GLOSSARY = "glossary"

# From the origin that yields to the one that holds, each with its kind of entry.
_KINDS: dict[str, Any] = {
    "imported": "imported",
    GLOSSARY: "imported",
    "user": "user",
    "blocked": "blocked",
}
_RANKS = {origin: rank for rank, origin in enumerate(_KINDS)}
_OPPOSITES = {"user": "blocked", "blocked": "user"}

Identity = frozenset[tuple[str, str]]


def own_entries(database: Database) -> list[TermEntry]:
    """One for each pair, in the order added."""
    holding: dict[Identity, TermPair] = {}
    for pair in stored_pairs(database).values():
        other = holding.setdefault(identity := _identity(pair), pair)
        if _RANKS[pair.origin] > _RANKS[other.origin]:
            holding[identity] = pair
    return [_entry(pair) for pair in holding.values()]


def keep_entries(database: Database, entries: Iterable[TermEntry]) -> int:
    """Returns how many were new. To add a pair lifts its block, and the reverse."""
    with database.transaction():
        numbers = {(_identity(p), p.origin): n for n, p in stored_pairs(database).items()}
        removed: list[int] = []
        added: dict[tuple[Identity, str], TermPair] = {}
        for entry in entries:
            identity = _identity(entry)
            opposite = identity, _OPPOSITES.get(entry.kind, "")
            added.pop(opposite, None)
            if opposite in numbers:
                removed.append(numbers.pop(opposite))
            if (identity, entry.kind) not in numbers:
                added.setdefault((identity, entry.kind), TermPair(*entry))
        change_pairs(database, removed, list(added.values()))
    return len(added)


def drop_entries(database: Database, entries: Iterable[TermEntry]) -> int:
    """Take back `keep_entries`. Returns how many were there."""
    unwanted = {(_identity(entry), entry.kind) for entry in entries}
    with database.transaction():
        pairs = stored_pairs(database).items()
        removed = [number for number, pair in pairs if (_identity(pair), pair.origin) in unwanted]
        change_pairs(database, removed, [])
    return len(removed)


def forget_term(database: Database, term: str, translation: str) -> list[TermEntry]:
    """With a `translation`, only that pair goes; and if it is blocked, only the block."""
    wanted = {fold(term), fold(translation)} if translation else set()
    with database.transaction():
        found = {
            number: pair
            for number, pair in stored_pairs(database).items()
            if fold(term) in (sides := {fold(pair.term), fold(pair.translation)})
            and sides == (wanted or sides)
        }
        blocks = {number: pair for number, pair in found.items() if pair.origin == "blocked"}
        found = blocks if translation and blocks else found
        change_pairs(database, list(found), [])
    return [_entry(pair) for pair in found.values()]


def replace_glossary(database: Database, entries: Sequence[TermEntry]) -> None:
    """Blocks in the file are the owner's, and outlive it."""
    pairs = [TermPair(*entry[:4], GLOSSARY) for entry in entries if entry.kind != "blocked"]
    with database.transaction():
        earlier = {n: p for n, p in stored_pairs(database).items() if p.origin == GLOSSARY}
        if pairs != list(earlier.values()):
            change_pairs(database, list(earlier), pairs)
        keep_entries(database, [entry for entry in entries if entry.kind == "blocked"])


def _identity(pair: TermPair | TermEntry) -> Identity:
    sides = (pair.term_lang, fold(pair.term)), (pair.translation_lang, fold(pair.translation))
    return frozenset(sides)


def _entry(pair: TermPair) -> TermEntry:
    return TermEntry(*pair[:4], _KINDS[pair.origin])
