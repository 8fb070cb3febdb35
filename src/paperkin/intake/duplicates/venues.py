"""Whether two databases mean the same journal."""

import re
from functools import lru_cache
from itertools import product

from paperkin.intake import likeness

_FILLERS = frozenset(
    likeness.words_of("the of and in for on a an de la des du et und fur der y e и")
)
# What follows a colon or stands in brackets may be a subtitle, a place or the name's translation.
_PARTS = re.compile(r"[:;=/()\[\]]")
_PREPRINTS = re.compile(
    r"rxiv|\bcorr\b|ssrn|preprint|research square|working paper|препринт"
    r"|^10\.(?:48550|2139|21203|20944|312(?:19|34|35))/|^10\.1101/\d",
    re.IGNORECASE,
)


def is_preprint(venue: str, doi: str) -> bool:
    return bool(_PREPRINTS.search(venue) or _PREPRINTS.search(doi))


@lru_cache(maxsize=1 << 16)
def venues_agree(first: str, second: str) -> bool | None:
    """Whether one is the other, abbreviated or cut short. None if one is missing."""
    ours, theirs = _names(first), _names(second)
    if not (ours and theirs):
        return None
    pairs = (*product(ours[:1], theirs), *product(ours, theirs[:1]))
    return any(_same_name(*sorted(pair, key=len)) for pair in pairs)


def _names(venue: str) -> list[list[str]]:
    parts = map(likeness.words_of, _PARTS.split(venue[:300]))
    names = ([w for w in words if w not in _FILLERS and not w.isdigit()] for words in parts)
    return [name for name in names if name]


def _same_name(short: list[str], long: list[str]) -> bool:
    if short == ["".join(word[0] for word in long)] or "".join(short) == "".join(long):
        return True
    return all(_abbreviates(*sorted(pair, key=len)) for pair in zip(short, long, strict=False))


def _abbreviates(short: str, long: str) -> bool:
    """As Natl does National: by its first letter and some of the others, in order."""
    letters = iter(long)
    return short[0] == long[0] and all(letter in letters for letter in short)
