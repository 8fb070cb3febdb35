"""A title without what databases add to it, and what it says of the kind of paper."""

import re
from typing import Literal

from paperkin.intake import likeness
from paperkin.text.function_words import FUNCTION_WORDS

Role = Literal["", "erratum", "comment", "reply"]
"""Such a piece repeats the title of the paper that it is about."""

_BREAK = r"""\s*(?:[:.;,(\["“«'‘]|[-–—]\s|$)"""
_NAMES: dict[Role, tuple[str, str]] = {
    # Those that never start an ordinary title, and those that do: "Correction of scoliosis".
    "erratum": (
        "errat(?:um|a)|corrigend(?:um|a)|addendum|retraction not(?:e|ice)|expression of concern"
        "|notice of (?:retraction|correction)|berichtigung|rectificatif|fe de erratas"
        "|(?:исправлени[ея]|поправк[аи]|дополнение) к|ретракция статьи",
        "(?:author |publisher(?:'s)? )?corrections?|retraction|исправлени[ея]|поправка",
    ),
    "reply": (
        "(?:the )?authors?(?:['’]s?)? (?:repl(?:y|ies)|respon(?:se|d))|(?:in |a )?reply|rejoinder",
        "(?:in |a )?response|ответ",
    ),
    "comment": (
        "(?:(?:a|editorial|invited) )?comment(?:s|ary)? (?:on|to)|рецензия на|комментарий к",
        're|(?:editorial |invited )?comment(?:s|ary)?|discussion|letter (?:by|regarding)[^"“:]*',
    ),
}
_ROLES = {
    role: re.compile(
        rf"""^\W*(?:(?:{sure})\b|(?:{also})(?: (?:to|for|in|of)(?=\s*[:"“«'‘]|\s-))?{_BREAK})"""
        rf"""|(?:[:."”»(\[–—]|\s-)\s*(?:{sure}|{also})(?: to [^:]{{1,50}}\d{{4}}\))?\W*$""",
        re.IGNORECASE,
    )
    for role, (sure, also) in _NAMES.items()
}
_CITES_ITS_PAPER = re.compile(r"\(vol\.? \d+, pg\.? \w+, \d{4}\)")  # An erratum in Web of Science.
_STATUS = re.compile(r"^\W*(?:retracted|withdrawn)(?: article)?\s*[:.\]]\s*", re.IGNORECASE)
# Ovid and EBSCO append "[Erratum appears in ...]", and "[Review] [45 refs]" or "[Russian]".
_HISTORY = re.compile(
    r"(?<=.)\[(?:corrected|(?:published )?erratum |retract|republ|reprint).*", re.I
)
_REMARK = re.compile(r"(?<=.)\[(?!(?i:errat|corri|correction))[^\[\]]{1,25}\][.\s]*$")
_TWO_TITLES = re.compile(r"(.{15,}?)[.;\s]*\[([^\[\]]{15,})\]\W*")
_GREEK = str.maketrans({"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "κ": "kappa"})
_LONGEST = 600
_FRONT_MATTER = frozenset(
    likeness.words_of(
        """editor editors editorial editorials s chief guest note notes comment comments commentary
        remarks message letter letters word column corner preface foreword introduction overview
        welcome special issue section volume contents index front back matter cover board authors
        author contributors reviewers acknowledgment acknowledgement thanks news announcements call
        papers book books review reviews received abstracts erratum errata correction corrections
        reply response discussion president report highlights brief briefs calendar
        редактора редакции главного слово колонка вступительное предисловие введение выпуска номера
        читателям содержание новости хроника"""
    )
) | {w for lang in ("en", "ru") for word in FUNCTION_WORDS[lang] for w in likeness.words_of(word)}


def bare_titles(title: str) -> list[str]:
    """The title itself and, where a database gives it in brackets, the original."""
    title = _HISTORY.sub("", _STATUS.sub("", title[:_LONGEST]))
    title = title.translate(_GREEK).replace("&", " and ")
    while found := _REMARK.search(title):
        title = title[: found.start()]
    two = _TWO_TITLES.fullmatch(title)
    return [two[1], two[2]] if two else [title]


def role_of(title: str) -> Role:
    if _CITES_ITS_PAPER.search(title):
        return "erratum"
    title = title[:_LONGEST]
    return next((role for role, pattern in _ROLES.items() if pattern.search(title)), "")


def names_no_subject(title: str, venue: str) -> bool:
    """Whether it could head a page of any issue: "Remarks from the MIS Quarterly Editor"."""
    words = set(likeness.words_of(title))
    own = words - _FRONT_MATTER
    if any(word.startswith(("editor", "redak")) for word in words):
        own -= set(likeness.words_of(venue))
    return not likeness.title_key(title) or not own
