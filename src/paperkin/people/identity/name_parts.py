"""The words and initials of a name, and whether two of them may be the same."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from paperkin.text.name_variants import is_cyrillic, nominatives, respellings
from paperkin.text.names import GIVEN_NAMES
from paperkin.text.spelling import fold, name_spellings, romanise

_PART = re.compile(r"([^\W\d_]+(?:['’][^\W\d_]+)*)(\.?)((?:-[^\W\d_]+\.?)*)")
# How a name that begins with a Cyrillic letter may begin in Latin letters.
_BEGINNINGS = {
    letter: tuple(latin.split(","))
    for letter, latin in (
        pair.split(":")
        for pair in "в:v,w г:g,h е:e,ye,je,ie ж:zh,j и:i й:y,j,i к:k,c,x у:u,ou,w ф:f,ph,th "
        "х:kh,h,ch ц:ts,c,z ч:ch,tch,cz ш:sh,ch,sch,sz щ:sh,sch э:e,a ю:yu,ju,iu,yo,iou я:ya,ja,ia "
        "д:d,j".split()
    )
}
_DIGRAPHS = dict(
    pair.split(":") for pair in "ju:ю yu:ю iu:ю ja:я ya:я ia:я ye:е je:е zh:ж kh:х ts:ц".split()
)
_FLEETING_E = re.compile("(?<=[dt])er$")
"""Alexander is Александр."""
_TELLING_KEY = 5
"""Shorter keys join names that differ: Jin and Yin, Jiang and Yang."""
_TELLING_RESPELLING = 7


class NamePart(NamedTuple):
    text: str
    """Folded, and without its full stop. An initial such as `Ju.` is its Cyrillic letter."""
    is_initial: bool
    latin: str
    key: str
    is_cyrillic: bool


@lru_cache(maxsize=1 << 16)
def parts_of(name: str, *, joined: bool = False) -> tuple[NamePart, ...]:
    """`joined` makes one part of a hyphenated name: Kai-Wei is not Kai."""
    parts = []
    has_small_letters = joined or not name.isupper()
    for word, stop, rest in _PART.findall(unicodedata.normalize("NFC", name)):
        if stop or (len(word) == 1 and word < "\u2e80" and not rest[2:].isalpha()):
            parts.append(_part(_DIGRAPHS.get(word.lower(), word), len(word) <= 4))
        elif word.isupper() and len(word) <= 3 and has_small_letters and not rest:
            parts += [_part(letter, True) for letter in word]
        else:
            words = [word, *filter(None, re.split("[-.]", rest))]
            parts += [_part(each, False) for each in (["".join(words)] if joined else words)]
    return tuple(parts)


@lru_cache(maxsize=1 << 16)
def _part(word: str, is_initial: bool) -> NamePart:
    latin = romanise(word).replace("'", "").replace("’", "")
    return NamePart(fold(word), is_initial, latin, name_spellings([latin])[0], is_cyrillic(word))


def uninflected(part: NamePart) -> list[NamePart]:
    return [part, *(_part(word, False) for word in nominatives(part.text) if not part.is_initial)]


def same_word(one: NamePart, other: NamePart, *, loosely: bool = False) -> bool:
    """Two spellings in one script must be long to be taken for one name, unless `loosely`."""
    if one.is_cyrillic and other.is_cyrillic:
        return one.text == other.text or (loosely and one.key == other.key)
    loosely = loosely or one.is_cyrillic != other.is_cyrillic
    if one.key == other.key:
        return loosely or len(one.key) >= _TELLING_KEY or one.latin == other.latin
    if not loosely and min(len(one.key), len(other.key)) < _TELLING_RESPELLING:
        return False
    return (not one.is_cyrillic and one.key in respellings(other.text)) or (
        not other.is_cyrillic and other.key in respellings(one.text)
    )


@lru_cache(maxsize=1 << 16)
def given_agree(one: NamePart, other: NamePart) -> bool:
    """Whether two given names, either of which may be an initial, may be the same."""
    if not one.is_initial and not other.is_initial:
        return _same_given(one, other)
    if one.is_cyrillic and other.is_cyrillic:
        return one.text.startswith(other.text) or other.text.startswith(one.text)
    return _abbreviates(one, other) or _abbreviates(other, one)


def first_letters(part: NamePart) -> set[str]:
    """Given names that agree share one of these."""
    return {latin[:1] for latin in (*_in_latin(part), part.key)}


def _same_given(one: NamePart, other: NamePart) -> bool:
    ours, theirs = (_FLEETING_E.sub("r", part.key) for part in (one, other))
    if one.is_cyrillic != other.is_cyrillic:
        return ours == theirs or same_word(one, other)
    # Jurij is Yuri, but Lijuan is not Liyuan.
    return ours == theirs and (
        ours in GIVEN_NAMES or one.latin.count("j") == other.latin.count("j")
    )


def _abbreviates(short: NamePart, long: NamePart) -> bool:
    # `I.` is hardly ever Юрий, Яков or Евгений.
    return short.is_initial and any(
        whole.startswith(start) and not (start == "i" and long.text[0] in "юяе")
        for start in _in_latin(short)
        for whole in _in_latin(long)
    )


def _in_latin(part: NamePart) -> tuple[str, ...]:
    if beginnings := _BEGINNINGS.get(part.text[0]):
        return tuple(start + romanise(part.text[1:]) for start in beginnings)
    return (part.latin,)
