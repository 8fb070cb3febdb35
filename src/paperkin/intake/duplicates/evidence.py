"""What speaks for two papers being copies, and what against."""

import re
from dataclasses import dataclass, replace
from itertools import chain, product
from typing import Self

from paperkin.intake import likeness
from paperkin.intake.duplicates.titles import Role, bare_titles, names_no_subject, role_of
from paperkin.intake.duplicates.venues import is_preprint, venues_agree
from paperkin.papers import Paper

_NOBODY = re.compile(
    r"anonym|unknown|^anon\b|\b(?:group|investigators|committee|collaborat\w+|consortium)\b", re.I
)
_NUMBER = re.compile(r"\d+")
_SHORT_TITLE_LETTERS = 15
_TELLING_WORDS = 6
_SAME_WORDING, _SHARED_WORDING = 0.9, 0.6


@dataclass(slots=True)
class PaperTraits:
    """A paper as it is compared."""

    paper: Paper
    """Without authors who are no person."""
    titles: list[str]
    keys: list[str]
    """One for each title."""
    words: frozenset[str]
    """Of all its titles."""
    abstracts: set[str]
    role: Role
    is_recurring: bool
    """Its title says nothing of which paper it is."""

    @classmethod
    def of(cls, paper: Paper) -> Self:
        if any(map(_NOBODY.search, paper.authors[:3])):
            people = tuple(name for name in paper.authors if not _NOBODY.search(name))
            paper = replace(paper, authors=people)
        titles = [bare for text in paper.texts if text.title for bare in bare_titles(text.title)]
        words = list(map(likeness.words_of, titles))
        keys, abstracts = list(map("".join, words)), likeness.abstract_keys(paper)
        role = role_of(titles[0]) if titles else ""
        is_recurring = bool(titles) and names_no_subject(titles[0], paper.venue)
        return cls(paper, titles, keys, frozenset(chain(*words)), abstracts, role, is_recurring)

    @property
    def place(self) -> list[str]:
        """Its volume, issue and first page. Papers that go by a number all start on page 1."""
        stated = (self.paper.citation.get(name, "") for name in ("volume", "number", "pages"))
        volume, issue, page = ("".join(_NUMBER.findall(value)[:1]).lstrip("0") for value in stated)
        return [volume, issue, "" if page == "1" else page]


def evidence_of_copies(one: PaperTraits, other: PaperTraits) -> list[str]:
    """The facts that make them copies, or none if they are not."""
    first, second = one.paper, other.paper
    same_doi = likeness.same_doi(first, second)
    same_abstract = not one.abstracts.isdisjoint(other.abstracts)
    same_title = any(key and key in other.keys for key in one.keys)
    titles = same_title or _titles_agree(one, other)
    is_untitled = same_doi and likeness.titles_agree(first, second) is None
    if not (titles or same_abstract or is_untitled) or contradict(one, other):
        return []
    authors = likeness.authors_agree(first, second)
    if one.is_recurring or other.is_recurring:
        is_placed = one.place == other.place and any(one.place[1:]) and first.year == second.year
        is_enough = same_doi or (same_abstract and authors) or (is_placed and _venues(one, other))
    elif same_doi or (same_title and same_abstract):
        is_enough = True
    elif titles:
        is_enough = _imprints_fit(one, other, same_title, authors) or (same_abstract and authors)
    else:  # Chapters may all have their book's abstract.
        is_enough = authors and likeness.shared_wording(first, second) > _SAME_WORDING
    facts = {
        "same DOI": same_doi,
        "same title" if same_title else "similar title": titles,
        "same abstract": same_abstract,
        "shared author": authors,
    }
    return [fact for fact, holds in facts.items() if holds and is_enough]


def contradict(one: PaperTraits, other: PaperTraits) -> bool:
    """Whether they are two papers, however like each of them a third may be."""
    first, second = one.paper, other.paper
    if one.role != other.role:
        return True
    if likeness.same_doi(first, second):
        return one.is_recurring and _placed_apart(one, other)
    if not one.abstracts.isdisjoint(other.abstracts) and one.keys[:1] == other.keys[:1]:
        return one.is_recurring and first.year != second.year
    if likeness.authors_agree(first, second) is False:
        return True
    if is_preprint(first.venue, first.doi) != is_preprint(second.venue, second.doi):
        return False
    venues, gap = _venues(one, other), _gap(first, second)
    if first.doi and second.doi and (gap or venues is False or one.keys[:1] != other.keys[:1]):
        return True
    return _placed_apart(one, other) or (venues is not None and gap > venues)


def _titles_agree(one: PaperTraits, other: PaperTraits) -> bool:
    size = min(len(each.words) // max(len(each.titles), 1) for each in (one, other))
    if size > 2 and 2 * len(one.words & other.words) < size:
        return False
    for titles in product(one.titles, other.titles):
        few, many = sorted(map(likeness.words_of, titles), key=len)
        # A database may cut a title short, or go on with the name of the trial's team.
        is_cut = len(few) >= _TELLING_WORDS and few == many[: len(few)]
        is_part = any(map(likeness.NUMERAL.fullmatch, many[len(few) : len(few) + 2]))
        if (is_cut and not is_part and _venues(one, other)) or likeness.nearly_same(*titles):
            return True
    return False


def _imprints_fit(
    one: PaperTraits, other: PaperTraits, same_title: bool, authors: bool | None
) -> bool:
    """The less that the titles prove, the more the authors, the venue and the year must."""
    venues = _venues(one, other)
    if min(len(one.keys[0]), len(other.keys[0])) < _SHORT_TITLE_LETTERS:
        return bool(authors and venues and not _gap(one.paper, other.paper))
    if same_title:
        return True
    has_abstracts = one.abstracts and other.abstracts and one.paper.lang == other.paper.lang
    return venues is not False and not (
        has_abstracts and likeness.shared_wording(one.paper, other.paper) < _SHARED_WORDING
    )


def _venues(one: PaperTraits, other: PaperTraits) -> bool | None:
    if any(is_preprint(each.paper.venue, "") for each in (one, other)):
        return None
    return venues_agree(one.paper.venue, other.paper.venue)


def _gap(first: Paper, second: Paper) -> int:
    return abs(first.year - second.year) if first.year and second.year else 0


def _placed_apart(one: PaperTraits, other: PaperTraits) -> bool:
    """Databases often disagree on an issue's number, so only a recurring title's counts."""
    volume, issue, page = (
        bool(a and b and a != b) for a, b in zip(one.place, other.place, strict=True)
    )
    return volume or page or (issue and one.is_recurring)
