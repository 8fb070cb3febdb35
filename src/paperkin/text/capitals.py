"""What capital letters tell: names, abbreviations, and the long forms that define them."""

import re
from collections.abc import Iterator

from paperkin.text.spelling import romanise

# Latin, Greek and Cyrillic end there.
_CAPITAL = f"[{''.join(filter(str.isupper, map(chr, range(0x530))))}]"
_CAPITALISED = re.compile(rf"{_CAPITAL}(?<!\w.)(?:\w*{_CAPITAL}\w*|(?<=[^.!?:\n][ (].)\w+)")
_TWO_CAPITALS = re.compile(rf"\w*{_CAPITAL}\w*{_CAPITAL}\w*")
_BRACKETED = re.compile(rf"\(({_CAPITAL}\w{{1,7}})\)")
_CLAUSE_END = re.compile(r"[.,;:()\[\]«»\"“”\n]")
_WORD_START = re.compile(r"(?<![\w-])\w")
# A longer run of capitals is a word that is shouted.
_LONGEST = 6


def capitalised_words(text: str) -> list[str]:
    """Those whose capitals do not just open a sentence."""
    return [] if text.isupper() else _CAPITALISED.findall(text)


def is_abbreviation(word: str) -> bool:
    """Such as NER, RNNs or WordNet."""
    return bool(_TWO_CAPITALS.fullmatch(word)) and (len(word) <= _LONGEST or not word.isupper())


def defined_abbreviations(text: str) -> Iterator[tuple[str, str]]:
    """Each `long form (LF)` as its two parts, in any language (Schwartz and Hearst, 2003)."""
    for found in _BRACKETED.finditer(text):
        if is_abbreviation(short := found[1]):
            before = _CLAUSE_END.split(text[max(found.start() - 150, 0) : found.start()])[-1]
            if long := _long_form(before.strip(), short):
                yield long, short


def _long_form(before: str, short: str) -> str:
    """The shortest ending of `before` that opens with the first capital and has all the others."""
    first, *others = (romanise(letter) for letter in short if letter.isupper())
    starts = [found.start() for found in _WORD_START.finditer(before)]
    for start in reversed(starts[-2 * len(short) :]):
        letters = romanise(before[start:])
        if letters.startswith(first) and len(letters) > 2 * len(short):
            rest = iter(letters[1:])
            if all(letter[:1] in rest for letter in others):
                return before[start:]
    return ""
