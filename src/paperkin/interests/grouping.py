"""A reader's papers grouped by subject, whatever language each is in."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from paperkin.arrays import Floats
from paperkin.papers import Paper, Text
from paperkin.ranking.query import Example, ExampleQuery
from paperkin.text.words import content_words, split_words

if TYPE_CHECKING:
    from paperkin.ranking.bridge.querying.ranker import BridgeRanker

MOST_INTERESTS = 20
MOST_GROUPED = 1000
"""Of more papers than this, an even sample stands for all."""
_LEAST_COSINE = 0.1
# A little over the root of 2, at which Ward's method joins two papers that share nothing.
_WARD_LIMIT = 1.5


class Interests:
    def __init__(self, papers: Sequence[Example], ranker: "BridgeRanker") -> None:
        self._ranker = ranker
        places = np.linspace(0, len(papers) - 1, min(len(papers), MOST_GROUPED)).astype(int)
        self._papers = [papers[place] for place in places]
        self._vectors = self._vectors_of(self._papers)
        self._members = _groups((self._vectors @ self._vectors.T).toarray())
        self.groups = [tuple(self._papers[at] for at in members) for members in self._members]
        """Largest first."""

    def examples(self, group: int) -> tuple[Example, ...]:
        """What to ask the ranker for. Titles help by the words that they share."""
        papers = self.groups[group]
        if len(papers) == 1:
            return papers
        subject = _recurring_words(papers)
        copies = (len(papers) + 1) // 2 if subject else 0
        return (*_with_titles(papers), *[Example(Paper("", subject))] * copies)

    def closest(self, group: int, other: Example, count: int) -> list[Example]:
        """Of the group's papers, those most like another: any but the first, only if nearly so."""
        members = self._members[group]
        if len(members) == 1:
            return list(self.groups[group])
        cosines = (self._vectors[members] @ self._vectors_of([other]).T).toarray()[:, 0]
        order = np.argsort(-cosines, kind="stable")[:count]
        return [self._papers[members[at]] for at in order if cosines[at] >= cosines.max() * 2 / 3]

    def _vectors_of(self, papers: Sequence[Example]) -> csr_array:
        """Each paper's terms with their translations, as a row of unit length."""
        plans = (self._ranker.planner.plan(ExampleQuery(_with_titles([paper]))) for paper in papers)
        terms, weights = zip(*((plan.terms, plan.weights) for plan in plans), strict=True)
        values = np.concatenate([each / (np.linalg.norm(each) or 1) for each in weights])
        starts = np.cumsum([0, *map(len, terms)])
        shape = len(papers), len(self._ranker.dictionary.document_frequencies)
        return csr_array((values, np.concatenate(terms), starts), shape=shape)


def _with_titles(papers: Sequence[Example]) -> tuple[Example, ...]:
    """The papers, and each one's titles once more: they name the subject, and not the method."""
    titles = (tuple(Text(t.lang, t.title) for t in each.paper.texts if t.title) for each in papers)
    pairs = zip(papers, titles, strict=True)
    return (*papers, *(Example(Paper("", texts)) if texts else each for each, texts in pairs))


def _recurring_words(papers: Sequence[Example]) -> tuple[Text, ...]:
    """In each language, the words of a third of the titles, as often as they occur."""
    titles: dict[str, list[set[str]]] = {}
    for text in (text for each in papers for text in each.paper.texts if text.title):
        words = content_words(split_words(text.title), text.lang)
        titles.setdefault(text.lang, []).append(set(words))
    texts = []
    for lang, each in titles.items():
        counts = Counter(word for title in each for word in title)
        words = sorted(w for w in counts.elements() if counts[w] >= max(2, len(each) / 3))
        texts += [Text(lang, " ".join(words))] if words else []
    return tuple(texts)


def _groups(cosines: Floats) -> list[list[int]]:
    """Papers stay together only if both Ward's method and average linkage keep them so.

    Splitting one interest costs little, as both halves are served; joining two starves one. Ward's
    method parts large groups whatever a field's usual cosine is, and the other parts a lone paper.
    """
    apart = squareform(np.maximum(1 - cosines, 0), checks=False)
    tree = linkage(np.sqrt(2 * apart), "ward")
    labels = len(cosines) * fcluster(tree, _WARD_LIMIT, "distance")
    labels += fcluster(linkage(apart, "average"), 1 - _LEAST_COSINE, "distance")
    if len(np.unique(labels)) > MOST_INTERESTS:
        labels = fcluster(tree, MOST_INTERESTS, "maxclust")
    groups = [np.flatnonzero(labels == label).tolist() for label in np.unique(labels)]
    return sorted(groups, key=lambda members: (-len(members), members[0]))
