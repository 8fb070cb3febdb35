"""A library's papers with their rows of the index, a block of numbers at a time."""

from collections import defaultdict

import numpy as np

from paperkin.cluster.documents import Entry
from paperkin.cluster.row_bytes import layout_of
from paperkin.methods.indexes import Built
from paperkin.overview.keys import doi_key, url_key
from paperkin.papers import Labels
from paperkin.ranking.bridge.index.rows import Rows
from paperkin.store.browsing import former_addresses
from paperkin.store.catalogue import Catalogue
from paperkin.store.labels import paper_labels
from paperkin.store.topics import topics_of


class PaperEntries:
    def __init__(self, catalogue: Catalogue, built: Built) -> None:
        self._catalogue = catalogue
        self._hidden = catalogue.hidden()
        # The delta segment's rows of a paper stand in place of the base's.
        self._parts = [Rows.from_arrays(index.arrays) for index in reversed(built) if index]
        self.layout = layout_of(self._parts)

    def numbered(self, numbers: range) -> list[Entry]:
        papers = self._catalogue.fetch(numbers)
        aliases = self._catalogue.aliases(numbers)
        topics = topics_of(self._catalogue.database, [paper.id for paper in papers.values()])
        labels = paper_labels(self._catalogue.database, numbers)
        former_keys: dict[str, set[str]] = defaultdict(set)
        for paper_id, doi, url, _ in former_addresses(self._catalogue.database, numbers):
            former_keys[paper_id].update(filter(None, (doi_key(doi), url_key(url))))
        return [
            Entry(
                *(number, paper, paper.id in self._hidden),
                *(aliases.get(number, []), topics.get(paper.id, [])),
                *(self._rows(number), self.layout),
                *(labels.get(number, Labels()), sorted(former_keys[paper.id])),
            )
            for number, paper in papers.items()
        ]

    def _rows(self, number: int) -> Rows:
        for rows in self._parts:
            # Bounds of another type would have NumPy convert the whole array.
            start, end = rows.numbers.searchsorted(
                np.array([number, number + 1], rows.numbers.dtype)
            )
            if start < end:
                break
        return rows.take(np.arange(start, end))
