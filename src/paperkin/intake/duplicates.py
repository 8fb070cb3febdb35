"""Pairs that are probably one paper, but not surely enough to be merged unasked."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from paperkin.intake import likeness
from paperkin.papers import Hit, Paper
from paperkin.progress import Progress
from paperkin.text.spelling import name_keys

_NEIGHBOURS = 3
# On the default method's scale, where a faithful translation comes close to 1.
_TRANSLATION_SCORE = 0.85
_VOUCHED_SCORE = 0.4

Translations = Callable[[str, int], Sequence[Hit]]
"""That many of a paper's nearest neighbours in other languages."""


class Duplicate(NamedTuple):
    """`first` was added earlier."""

    first: str
    second: str
    kind: Literal["duplicate", "translation"]
    reason: str


def find_duplicates(
    papers: Sequence[Paper], neighbours: Translations, progress: Progress
) -> list[Duplicate]:
    order = {paper.id: position for position, paper in enumerate(papers)}
    found: dict[tuple[str, str], Duplicate] = {}
    for one, other, reason in (*_copies(papers), *_translations(papers, neighbours, progress)):
        first, second = sorted((one.id, other.id), key=order.__getitem__)
        is_copy = one.lang == other.lang
        pair = Duplicate(first, second, "duplicate" if is_copy else "translation", reason)
        found.setdefault((first, second), pair)
    return sorted(found.values(), key=lambda pair: (pair.kind, order[pair.first]))


def _copies(papers: Sequence[Paper]) -> Iterator[tuple[Paper, Paper, str]]:
    """Only neighbours within a sorted group are compared, so the work stays near linear."""
    groups: dict[tuple[str, str], list[Paper]] = defaultdict(list)
    for paper in papers:
        keys = {
            "doi": {paper.doi.lower()},
            "title": likeness.title_keys(paper),
            "abstract": likeness.abstract_keys(paper),
            "author": {
                key for name in paper.authors[:1] for key in name_keys(likeness.surname(name))
            },
        }
        for shared, values in keys.items():
            for value in filter(None, values):
                groups[shared, value].append(paper)
    for group in (group for group in groups.values() if len(group) > 1):
        titles = {paper.id: likeness.title_key(paper.title) for paper in group}
        pairs = {
            (one.id, other.id): (one, other)
            for step in (1, -1)  # A slip may be at either end of a title.
            for one, other in pairwise(sorted(group, key=lambda paper: titles[paper.id][::step]))
        }
        for one, other in pairs.values():
            if reason := _why_copies(one, other):
                yield one, other, reason


def _why_copies(one: Paper, other: Paper) -> str:
    titles = likeness.titles_agree(one, other)
    same_doi = likeness.same_doi(one, other)
    same_abstract = likeness.abstracts_agree(one, other)
    if not (titles or same_abstract or (same_doi and titles is None)):
        return ""
    authors = likeness.authors_agree(one, other)
    same_title = likeness.title_keys(one) & likeness.title_keys(other)
    if not same_doi and not (same_title and same_abstract):
        is_short = len(likeness.title_key(one.title)) < 15
        if authors is False or (is_short and not (same_abstract and authors)):
            return ""
        if not titles and not (authors and likeness.shared_wording(one, other) > 0.9):
            return ""  # Chapters may all have their book's abstract.
    facts = {
        "same DOI": same_doi,
        "same title" if same_title else "similar title": titles,
        "same abstract": same_abstract,
        "shared author": authors,
    }
    return _listed(facts, one, other)


def _translations(
    papers: Sequence[Paper], neighbours: Translations, progress: Progress
) -> Iterator[tuple[Paper, Paper, str]]:
    """Of two papers in different languages, one at least is not in the commonest: ask for those."""
    by_id = {paper.id: paper for paper in papers}
    commonest = [lang for lang, _ in Counter(paper.lang for paper in papers).most_common(1)]
    asked = [paper for paper in papers if paper.lang not in commonest]

    def counterpart(paper: Paper) -> Paper | None:
        hits = (hit for hit in neighbours(paper.id, _NEIGHBOURS) if hit.id in by_id)
        return next(
            (by_id[h.id] for h in hits if h.score >= _least_score(paper, by_id[h.id])), None
        )

    for done, paper in enumerate(asked, 1):
        if (other := counterpart(paper)) and counterpart(other) is paper:
            authors = likeness.authors_agree(paper, other)
            facts = {"nearest across languages": True, "shared author": authors}
            yield paper, other, _listed(facts, paper, other)
        progress("Looking for translations", done, len(asked))


def _least_score(one: Paper, other: Paper) -> float:
    """The more that names and years speak for a translation, the less the words need to."""
    authors = likeness.authors_agree(one, other)
    if (
        authors is False
        or (authors and len(one.authors) != len(other.authors))
        or (one.year and other.year and abs(one.year - other.year) > 1)
        or likeness.titles_agree(one, other) is False
    ):
        return math.inf
    return _VOUCHED_SCORE if authors and one.year == other.year else _TRANSLATION_SCORE


def _listed(facts: Mapping[str, object], one: Paper, other: Paper) -> str:
    reasons = [fact for fact, holds in facts.items() if holds]
    if one.year and other.year:
        years = sorted((one.year, other.year))
        reasons.append("same year" if one.year == other.year else "years {} and {}".format(*years))
    return ", ".join(reasons)
