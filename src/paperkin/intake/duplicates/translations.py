"""Papers that are each other's translation."""

import math
from collections.abc import Callable, Iterator, Sequence

from paperkin.intake import likeness
from paperkin.intake.duplicates.coauthors import worth_asking
from paperkin.papers import Hit, Paper
from paperkin.progress import Progress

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
    asked = worth_asking(papers)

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
