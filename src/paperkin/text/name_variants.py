"""What else a word of a name may stand for: another romanisation, or its nominative."""

import re
from collections.abc import Container
from functools import lru_cache
from itertools import islice, product

from paperkin.text.names import GIVEN_NAMES, PATRONYMIC
from paperkin.text.spelling import fold, name_keys, name_spellings, name_words, romanise

# How French, German and Polish spelling, and the names of those languages, depart from the usual
# romanisation of Cyrillic. A name's key cannot absorb these: Sakharov is not Zakharov.
_FOREIGN = (
    r"^dzh>j,dj,g dzh>dj,j sh(?=[tp])>s,ch sh>ch,sz ch>cz,tsch zh>j k?h>ch t[sz]>z c>z,tc "
    r"(?<=.)z>s (?<=[^aeiou])iu>u,iou u>ou ai(?=[^aeiou])>ei ^g(?=[aou])>h g(?=[ei])>gu kv>qu "
    r"k(?=[aoult])>c k(?=r)>c,ch in$>ine"
)
_USUAL = (
    r"ts?ch>ch tc>c cz>ch sz>sh ch>sh,h ou>u (?<=[aeiou])s(?=[aeioumn])>z z(?!h)>c "
    r"j(?=[aeiou])>zh,dzh gu(?=[ei])>g st(?=ein)>sht c(?=[aoult])>k ine$>in"
)
_SHORTEST = 5
"""Chen, Shen and Zhen are different names."""
_MOST_RESPELLINGS = 300

# Each case ending of Russian and Ukrainian names, and the nominative endings that it may replace.
_CASES = tuple(
    (ending, replaced.split(","))
    for endings, replaced in (
        ("ой", "ая,а"),
        ("ую", "ая"),
        ("ого ому ым им ых их", "ий,ый,ой,"),
        ("ом", ",ий,ой"),
        ("а ы", ",а"),
        ("у", ",а"),
        ("е", ",а,й,ь,я"),
        ("я ю ем", "й,ь,я,"),
        ("и ей", "а,я"),
        ("ої ою ій", "а"),
    )
    for ending in endings.split()
)
_SHORTEST_STEM = 3
_CYRILLIC = re.compile("[\u0400-\u04ff]")


class _Choices:
    def __init__(self, table: str) -> None:
        rules = [rule.rsplit(">", 1) for rule in table.split()]
        self._place = re.compile("|".join(f"({pattern})" for pattern, _ in rules))
        self._others = [others.split(",") for _, others in rules]

    def spellings(self, word: str) -> list[str]:
        parts, end = [], 0
        for found in self._place.finditer(word):
            others = self._others[(found.lastindex or 0) - 1]
            parts += [[word[end : found.start()]], [found[0], *others]]
            end = found.end()
        return list(map("".join, islice(product(*parts, [word[end:]]), _MOST_RESPELLINGS)))


_TO_FOREIGN, _TO_USUAL = _Choices(_FOREIGN), _Choices(_USUAL)


def is_cyrillic(text: str) -> bool:
    return bool(_CYRILLIC.search(text))


@lru_cache(maxsize=1 << 12)
def respellings(word: str, shortest: int = _SHORTEST) -> frozenset[str]:
    """The word's key, and those of its foreign spellings: Loukachevitch for Лукашевич, and back."""
    latin = "".join(name_words(word))
    spellings = [latin]
    if len(latin) >= shortest:
        spellings += _TO_FOREIGN.spellings(latin)
        if is_cyrillic(word):
            spellings += name_words(fold(word).replace("э", "а"))  # Мэннинг is Manning.
        else:
            spellings += _TO_USUAL.spellings(latin)
    return frozenset(filter(None, name_spellings(spellings)))


def nominatives(word: str) -> list[str]:
    """The names of which the word may be a case: Ляшевская for Ляшевской, Smith for Smith's."""
    word = fold(word)
    if word.endswith(("'s", "’s")):
        return [word[:-2]]
    if word.isascii():
        return []
    found = (
        word.removesuffix(ending) + other
        for ending, replaced in _CASES
        if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_STEM
        for other in replaced
    )
    return [name for name in dict.fromkeys(found) if name != word]


def keys_meant(word: str, known: Container[str]) -> list[str]:
    """The known keys of the word's spellings or, if there are none, of its nominatives'."""
    own = [key for key in name_keys(word) if key in known]
    # Whoever types Latin letters has seen the name so spelled, if anyone is called so.
    if own and not is_cyrillic(word):
        return own
    for forms in ([word], nominatives(word)):
        if keys := {key for form in forms for key in respellings(form) if key in known}:
            return sorted(keys)
    return own


@lru_cache(maxsize=1 << 12)
def is_given_name(word: str) -> bool:
    """Whether it is a common Russian one, in any case."""
    return any(key in GIVEN_NAMES for form in (word, *nominatives(word)) for key in name_keys(form))


@lru_cache(maxsize=1 << 12)
def is_patronymic(word: str) -> bool:
    return any(PATRONYMIC.search(romanise(form)) for form in (word, *nominatives(word)))
