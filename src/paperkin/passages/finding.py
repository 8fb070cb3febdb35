"""The best passage of each paper that a query found."""

import threading
from collections import OrderedDict
from collections.abc import Hashable, Iterable, Mapping, Sequence

import numpy as np

from paperkin.arrays import Floats
from paperkin.papers import Paper, Passage
from paperkin.passages.asking import Asking
from paperkin.passages.marking import Marker
from paperkin.passages.paper_index import PaperIndex
from paperkin.passages.scoring import PassageScores, QueryTerms
from paperkin.ranking.bridge.querying.plan import Plan
from paperkin.ranking.method import SharedTerm

CACHE_BYTES = 1 << 27
"""For the passages of full texts, which are cut and read once: about 1,800 articles."""
_READER_PREFERENCE = 2.0

Shared = dict[int, Sequence[SharedTerm]]


class PassageFinder:
    """The papers of one version, read with one dictionary."""

    def __init__(self, marker: Marker, version: Hashable) -> None:
        self.marker, self.version = marker, version
        self._kept: OrderedDict[int, PaperIndex] = OrderedDict()
        self._bytes = 0
        self._guard = threading.Lock()

    def best_passages(
        self, shared: Shared, plan: Plan, asking: Asking
    ) -> tuple[dict[int, tuple[Paper, bool]], dict[int, Passage | None]]:
        """`shared` has each paper's terms, and is narrowed to a passage's where one is chosen."""
        bodies, spoken, dictionary = asking.shown.bodies, asking.spoken, self.marker.dictionary
        indexes = self._recall(shared) if bodies and self._kept else {}
        rest = [number for number in shared if number not in indexes]
        papers = dict(asking.source.front_matter(rest)) if rest else {}
        if bodies and (unread := [number for number, (_, has_body) in papers.items() if has_body]):
            indexes |= self.indexes(unread, asking)
        papers |= {number: (index.paper, True) for number, index in indexes.items()}
        for number, (paper, _) in papers.items():
            if not shared[number] and number not in indexes:
                indexes[number] = PaperIndex.of(paper, dictionary, bodies=False)
        whole = dict(shared)
        passages = self._from_indexes(indexes, shared, plan, asking) if indexes else {}
        for number, (paper, _) in papers.items():
            if not ((found := passages.get(number)) and found.marks):
                front = self.marker.in_front_matter(
                    paper, whole[number], spoken, asking.reader_lang
                )
                passages[number] = front if front and front.marks else found or front
        return papers, passages

    def indexes(self, numbers: Sequence[int], asking: Asking) -> dict[int, PaperIndex]:
        dictionary = self.marker.dictionary
        if not asking.shown.bodies:
            fronts = asking.source.front_matter(numbers).items()
            return {n: PaperIndex.of(paper, dictionary, bodies=False) for n, (paper, _) in fronts}
        found = self._recall(numbers)
        if missing := [number for number in numbers if number not in found]:
            for number, paper in asking.source.fetch(missing).items():
                found[number] = self._keep(number, PaperIndex.of(paper, dictionary))
        return found

    def _from_indexes(
        self, indexes: Mapping[int, PaperIndex], shared: Shared, plan: Plan, asking: Asking
    ) -> dict[int, Passage | None]:
        scored = PassageScores(QueryTerms(plan), list(indexes.values()))
        files, spoken = files_of(indexes, asking), asking.spoken
        passages: dict[int, Passage | None] = {}
        for position, (number, index) in enumerate(indexes.items()):
            if index.places:
                at = int(for_reader(scored.of(position), index, asking).argmax())
                place = index.places[at]
                file = files.get(number, {}).get(place.text.lang)
                shared[number] = scored.shared(position, at)
                passages[number] = self.marker.passage(place, shared[number], spoken, file)
        return passages

    def _recall(self, numbers: Iterable[int]) -> dict[int, PaperIndex]:
        with self._guard:
            found = {number: self._kept[number] for number in numbers if number in self._kept}
            for number in found:
                self._kept.move_to_end(number)
        return found

    def _keep(self, number: int, index: PaperIndex) -> PaperIndex:
        with self._guard:
            if number not in self._kept and any(text.body for text in index.paper.texts):
                self._kept[number] = index
                self._bytes += index.size
                while self._bytes > CACHE_BYTES:
                    self._bytes -= self._kept.popitem(last=False)[1].size
        return index


def for_reader(scores: Floats, index: PaperIndex, asking: Asking) -> Floats:
    if len(index.paper.texts) == 1 or asking.shown.any_language:
        return scores
    lang = asking.reader_lang
    factors = [1 if text.lang == lang else 1 / _READER_PREFERENCE for text in index.paper.texts]
    preferred: Floats = scores * np.array(factors)[index.languages]
    return preferred


def files_of(indexes: Mapping[int, PaperIndex], asking: Asking) -> Mapping[int, Mapping[str, str]]:
    if not (asking.shown.files and asking.shown.bodies):
        return {}
    return asking.source.files({number: index.paper for number, index in indexes.items()})
