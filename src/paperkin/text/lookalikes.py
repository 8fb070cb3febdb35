"""Letters that only look alike, and Unicode's compatibility forms, made plain.

OCR, a switch of keyboards and PDF fonts leave a Latin `c` in a Russian word, or `ｗｉｄｅ` and
`𝐛𝐨𝐥𝐝` letters, which a reader cannot tell from the usual ones.
"""

import re
import unicodedata

from paperkin.text.spelling import fold

_LATIN = "aceijopsxykABCEËHIJKMOPSTXYë"
_CYRILLIC = "асеіјорѕхукАВСЕЁНІЈКМОРЅТХУё"
_GREEK = "οΑΒΕΖΗΙΚΜΝΟΡΤΥΧ"
_GREEK_AS_LATIN = "oABEZHIKMNOPTYX"
_TO_LATIN = str.maketrans(_CYRILLIC + _GREEK, _LATIN + _GREEK_AS_LATIN)
# An accented Latin vowel in a Russian word marks its stress.
_TO_CYRILLIC = str.maketrans(_LATIN + "áéóý" + "οΑΒΕΗΚΜΟΡΤΧ", _CYRILLIC + "аеоу" + "оАВЕНКМОРТХ")

_LATIN_LETTERS, _CYRILLIC_LETTERS = "A-Za-zÀ-ÖØ-öø-ÿ", "\u0400-\u04ff"
_LATIN_LETTER = re.compile(f"[{_LATIN_LETTERS}]")
_CYRILLIC_LETTER = re.compile(f"[{_CYRILLIC_LETTERS}]")
_LETTERS = re.compile(r"[^\W\d_]+")
_UNUSUAL_RUN = re.compile(r"[^\W\x00-\x7fА-я]+")


def _adjacent(rare: str, common: str) -> re.Pattern[str]:
    """A pattern is quick if its first letter is seldom found, so each script has its own."""
    return re.compile(f"[{rare}](?:(?<=[{common}].)|(?=[{common}]))")


_STRAY_IN_LATIN = _adjacent(_CYRILLIC_LETTERS + _GREEK, _LATIN_LETTERS + _GREEK)
_STRAY_IN_CYRILLIC = _adjacent(_LATIN_LETTERS + _GREEK, _CYRILLIC_LETTERS + _GREEK)


def plain_letters(text: str) -> str:
    """Each word in one script, if look-alikes are all that mixes it, and in NFKC.

    Signs stay as they are: `™` would otherwise become a part of its word.
    """
    if text.isascii():
        return text
    if not unicodedata.is_normalized("NFKC", text):
        text = _UNUSUAL_RUN.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    is_latin = len(text.encode(errors="ignore")) < 1.4 * len(text)
    if (_STRAY_IN_LATIN if is_latin else _STRAY_IN_CYRILLIC).search(text):
        return _LETTERS.sub(lambda word: _in_one_script(word[0]), text)
    return text


def fold_letters(text: str) -> str:
    """How papers and queries are spelled when they are compared."""
    return fold(plain_letters(text))


def twins(word: str) -> set[str]:
    """The word in each other script that can be made to look the same: `СОРА` for `COPA`."""
    return set(filter(None, _respelled(word))) - {word}


def _in_one_script(word: str) -> str:
    if word.isascii():
        return word
    latin, cyrillic = len(_LATIN_LETTER.findall(word)), len(_CYRILLIC_LETTER.findall(word))
    if not (latin or cyrillic) or len(word) in (latin, cyrillic):
        return word
    as_latin, as_cyrillic = _respelled(word)
    return (as_latin or as_cyrillic if latin > cyrillic else as_cyrillic or as_latin) or word


def _respelled(word: str) -> tuple[str, str]:
    """In Latin and in Cyrillic letters, or empty where one of them has no look-alike."""
    latin, cyrillic = word.translate(_TO_LATIN), word.translate(_TO_CYRILLIC)
    return (
        "" if _CYRILLIC_LETTER.search(latin) else latin,
        "" if _LATIN_LETTER.search(cyrillic) else cyrillic,
    )
