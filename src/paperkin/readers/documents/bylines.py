"""The authors' names in the lines beside a title."""

import re

from paperkin.readers.documents import labels
from paperkin.text.cleaning import clean

_SEPARATOR = re.compile(
    r"[,;()\[\]|\n\t·•&\d*∗†‡§¶#♠♣♦♥⋆©¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉ✉\x80-\x9f\ue000-\uf8ff]+|\s[–—-]\s"
    r"|\b(?:and|AND|[Bb]y|и|і|та|et|und)\s|\s[ey]\s(?=\S+ \S)"
)
_PARTICLES = frozenset(
    "van von der den de del della da das do dos di du la le bin al el ter ten zu y e "
    "оглы кызы".split()
)
_DEGREES = (
    r"Ph\.?\s?D|M\.?Sc|B\.?Sc|D\.?Sc|Dr\.?P\.?H|Pharm\.?D|Psy\.?D|Ed\.?D|DPhil|MPhil|MBBS|MBChB|MPH"
    r"|MBA|MHS|MSN|DDS|DVM|FRC[A-Z]{1,4}|FACP|FACS"
)
# What stands in a byline and is no part of a name.
_EXTRAS = re.compile(
    rf"""
      (?:[Ee]-?mail:?\s*)?(?:\{{[^{{}}]{{1,200}}\}}|(?<![\w.+-])[\w.+-]{{1,64}})@[\w.-]+
    | https?://\S+ | (?i:orcid|spin(?:-код)?)(?:\ ?i[dD])?:?(?=[\s\d]) | \biD\b
    | (?:©|\(c\)|Copyright\b)[\s,©]*(?:\d{{4}}\s*(?:г\b\.?|\.)?)? | \b\d{{4}}\s*г\b\.?
    | ^\s*(?i:authors?|author\(s\)|авторы?|auteurs?|autor(?:es|en)?)\s*:
    | \b(?:et\ al|и\ др)\b\.? | \b(?:{_DEGREES})\b\.?
    | (?<=,)\s?(?:M\.?D|R\.?N|M\.?S|M\.?A|B\.?S|B\.?A)\b\.?(?=\s*(?:[,;\d*\t]|and\b|$))
    | (?:(?:Senior|Student|Life|Graduate|Associate)\s)*(?:Member|Fellow),?\s(?:IEEE|ACM|OSA)
    | \b(?:Prof(?:essor)?|Dr|Dipl|Assoc|Mrs?|Ms)\b\.?(?:-Ing\.|\ (?:med|phil|rer\.\ nat)\.)?
    | \b(?:[кд]\.\s?|(?i:канд|докт|д-р)\w*\.?\s)(?:[а-я]+[.-]{{0,2}}\s?){{1,3}}?(?:наук|н\.)
    | \b(?i:академик|чл\.-корр?\.|член-корреспондент)(?:\sРА\w+)?
    | \b(?:[Пп]рофессор|[Дд]оцент|[Аа]спирант|[Мм]агистрант|[Сс]тудент)(?:ка)?\b
    | \b(?:проф|доц|асп)\.
    """,
    re.X | re.M,
)
_SURE_SIGN = re.compile(r"(?<!\w)[^\W\d_]h?\.|(?i:[ое]вич|[ое]вна|ична|ьич)(?![^\W\d])")
_NAME_WORD = re.compile(r"(?:[^\W\d_]+[-'’.]*)+")
_FOOTNOTE_LETTER = re.compile(r"(?<=[^\W\d_]{2}) [a-h]$")
# An institution or a street may be named after a person, and a town has its `г.`.
_NAMED_AFTER = re.compile(r"(?:\bим\.|\bимени|\bnamed after|\bул\.)\s*$", re.I)
_CITED = re.compile(r"//|(?<![\d-])(?:1[5-9]|20)\d\d(?![\d-])")


def names_in(byline: str) -> list[str]:
    """Empty unless the lines start with names. Past an affiliation, only sure names count."""
    names: list[str] = []
    previous, is_listing = "", True
    for line in _EXTRAS.sub(",", byline[:5000]).split("\n"):
        parts = _parts(line)
        if not parts:
            continue
        if not (names or _is_name(parts[0])):
            break
        for part in parts:
            is_listing &= _is_name(parts[0]) and not labels.INSTITUTION.search(part)
            is_sure = _SURE_SIGN.search(part) and not _NAMED_AFTER.search(previous)
            is_beside_place = part is not parts[0] and labels.INSTITUTION.search(line)
            if _is_name(part) and (is_sure or (is_listing and not is_beside_place)):
                names.append(part)
            previous = part
        is_listing &= not labels.INSTITUTION.search(line)
    return list(dict.fromkeys(names))


def is_surely_names(line: str) -> bool:
    """By an initial or a patronymic. Capitalised words alone could as well be a title."""
    if len(line) > 200 or not _SURE_SIGN.search(line):
        return False
    parts = _parts(_EXTRAS.sub(",", line))
    return bool(parts) and all(map(_is_name, parts)) and any(map(_SURE_SIGN.search, parts))


def is_signed(block: str) -> bool:
    """It opens with a sure name, which a post or an affiliation may follow, and cites no work."""
    line = block.partition("\n")[0]
    if is_surely_names(line):
        return True
    plain = _EXTRAS.sub(",", block[:1000])
    first = _parts(plain.partition("\n")[0])[:1]
    is_placed = labels.INSTITUTION.search(block[:300]) and not _CITED.search(plain)
    return bool(first and is_placed) and is_surely_names(first[0])


def _parts(line: str) -> list[str]:
    parts = (_FOOTNOTE_LETTER.sub("", clean(part)) for part in _SEPARATOR.split(line))
    parts = (re.sub(r"(?<=[^\W\d_]{3})\.$(?<!Jr\.)", "", part).lstrip(".: ") for part in parts)
    return [part for part in parts if len(part) > 1]


def _is_name(text: str) -> bool:
    words = [word for word in text.split() if word not in _PARTICLES]
    is_joined = bool(re.fullmatch(r"(?:\w\.){1,2}\w{2,}(?:-\w+)?", text))
    return (
        len(text) < 50
        and (2 <= len(words) <= 4 + text.count(".") // 2 or is_joined)
        and any(len(word.rpartition(".")[2] or word[:-1]) > 1 for word in words)
        and all(_is_name_word(word) for word in words)
        and not labels.INSTITUTION.search(text)
        and not labels.GENRE.match(text)
    )


def _is_name_word(word: str) -> bool:
    capitalised = re.sub(r"^(?:d['’]|[ae]l-)", "", word)[:1].isupper()
    return capitalised and bool(_NAME_WORD.fullmatch(word))
