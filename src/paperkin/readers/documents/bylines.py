"""The authors' names in the lines beside a title."""

import re

from paperkin.readers.documents import labels
from paperkin.text.cleaning import clean

_SEPARATOR = re.compile(
    r"[,;()\n\t·•&\d*∗†‡§¶♠♣♦♥⋆©¹²³⁴✉\x80-\x9f\ue000-\uf8ff]+|\b(?:and|AND|[Bb]y|и|et|und)\s"
)
_PARTICLES = frozenset("van von der den de del della da das do dos di du la le bin al ter".split())
_ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w.-]+")
_SURE_SIGN = re.compile(r"(?<!\w)[^\W\d_]h?\.|(?i:[ое]вич|[ое]вна|ична|ьич)(?![^\W\d])")
_NAME_WORD = re.compile(r"(?:[^\W\d_]+[-'’.]*)+")


def names_in(byline: str) -> list[str]:
    """Empty unless the lines start with names, or what follows the names is an affiliation."""
    names: list[str] = []
    for line in _ADDRESS.sub(",", byline).split("\n"):
        parts = [part for part in map(clean, _SEPARATOR.split(line)) if len(part) > 1]
        found = [part for part in parts if _is_name(part)]
        if not parts or parts[0] not in found:
            break
        if labels.INSTITUTION.search(line):
            return names or parts[:1]
        names += found
    return list(dict.fromkeys(names))


def is_surely_names(line: str) -> bool:
    """By an initial or a patronymic. Capitalised words alone could as well be a title."""
    if len(line) > 150 or not _SURE_SIGN.search(line):
        return False
    parts = [part for part in map(str.strip, _SEPARATOR.split(line)) if len(part) > 1]
    return bool(parts) and all(map(_is_name, parts)) and any(map(_SURE_SIGN.search, parts))


def _is_name(text: str) -> bool:
    words = [word for word in text.split() if word not in _PARTICLES]
    return (
        len(text) < 50
        and (2 <= len(words) <= 4 or bool(re.fullmatch(r"(?:\w\.){1,2}\w{2,}", text)))
        and all(word[0].isupper() and _NAME_WORD.fullmatch(word) for word in words)
        and not labels.INSTITUTION.search(text)
        and not labels.GENRE.match(text)
    )
