"""Papers that are each other's translation."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from paperkin.intake import likeness
from paperkin.papers import Hit, Paper
from paperkin.progress import Progress
from paperkin.text.spelling import name_keys

_NEIGHBOURS = 3
# On the default method's scale, where a faithful translation comes close to 1.
_TRANSLATION_SCORE = 0.85
_VOUCHED_SCORE = 0.4

Neighbours = Callable[[str, int], Sequence[Hit]]
"""That many of a paper's nearest neighbours in other languages."""


def find_translations(
    papers: Sequence[Paper], neighbours: Neighbours, progress: Progress
) -> Iterator[tuple[Paper, Paper, list[str]]]:
    """Each must be the other's nearest neighbour across languages, so it is enough to ask one."""
    by_id = {paper.id: paper for paper in papers}
    asked = _worth_asking(papers)

    def counterpart(paper: Paper) -> Paper | None:
        hits = (hit for hit in neighbours(paper.id, _NEIGHBOURS) if hit.id in by_id)
        return next(
            (by_id[h.id] for h in hits if h.score >= _least_score(paper, by_id[h.id])), None
        )

    for done, paper in enumerate(asked, 1):
        if (other := counterpart(paper)) and counterpart(other) is paper:
            authors = likeness.authors_agree(paper, other)
            yield paper, other, ["nearest across languages", *["shared author"] * bool(authors)]
        progress("Looking for translations", done, len(asked))


def _worth_asking(papers: Sequence[Paper]) -> list[Paper]:
    """A query costs more the larger the library, and names and years rule out most beforehand.

    Of two papers in different languages, one at least is not in the commonest.
    """
    languages = Counter(paper.lang for paper in papers)
    if len(languages) < 2:
        return []
    ((commonest, _),) = languages.most_common(1)
    spellings = [_spellings(paper) for paper in papers]
    wanted = {
        s for p, own in zip(papers, spellings, strict=True) if p.lang != commonest for s in own
    }
    bearers: dict[str, set[tuple[str, int, int | None]]] = defaultdict(set)
    for paper, own in zip(papers, spellings, strict=True):
        for spelling in wanted.intersection(own):
            bearers[spelling].add((paper.lang, len(paper.authors), paper.year))
    asked, unmatched, nameless = [], [], []
    for paper, own in zip(papers, spellings, strict=True):
        if paper.lang == commonest:
            nameless += [] if own else [paper]
        elif not own or any(_fits(paper, *other) for s in own for other in bearers[s]):
            asked.append(paper)
        else:
            unmatched.append(paper)
    return asked + min(unmatched, nameless, key=len)


def _spellings(paper: Paper) -> tuple[str, ...]:
    """The words of its leading authors' names, and each less one letter. None in other scripts."""
    keys = [key for name in paper.authors[:3] for key in name_keys(name)[:5]]
    return sum(map(_with_deletions, keys), ()) if "".join(keys).isascii() else ()


@lru_cache(maxsize=1 << 16)
def _with_deletions(key: str) -> tuple[str, ...]:
    return (key, *(key[:at] + key[at + 1 :] for at in range(len(key)) if 4 < len(key) < 30))


def _fits(paper: Paper, lang: str, authors: int, year: int | None) -> bool:
    is_near = not (year and paper.year) or abs(year - paper.year) <= 1
    return lang != paper.lang and authors == len(paper.authors) and is_near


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
