"""Where each paper lies on the map, kept in step with the index."""

import math
import threading
from typing import Any

import numpy as np

from paperkin.arrays import Floats
from paperkin.memos import memoised
from paperkin.methods.registry import DEFAULT_METHOD
from paperkin.overview.layout import can_refine, refined_layout, rough_layout
from paperkin.ranking.bridge.index.centroids import indexed_centroids
from paperkin.store.browsing import newest_first, numbers_of
from paperkin.store.index_files import Index, read_index, write_index
from paperkin.workspace import Workspace

MOST_POINTS = 5000
MOST_NEWCOMERS = 300

_WAIT_SECONDS = 5
_NEWCOMER_DISTANCE = 0.012

Places = dict[int, tuple[float, float]]


class PaperMap:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._file = workspace.database.folder / "map.index"
        self._guard = threading.Lock()
        self._refining = threading.Thread()
        # The index's revision among the arguments is what outdates an entry.
        self._nearest = memoised(self._find_nearest, MOST_NEWCOMERS)

    def places(self) -> Places:
        """The places of the shown papers, or of an even sample of them, by number."""
        keeper = self._workspace.engine.keeper(DEFAULT_METHOD)
        built = keeper.stored() or keeper.update(self._workspace.progress)
        numbers, vectors = indexed_centroids(built.base)
        if not len(numbers):
            return {}
        kept = np.linspace(0, len(numbers) - 1, min(len(numbers), MOST_POINTS)).round().astype(int)
        layout = self._layout(
            vectors[kept], [built.base.facts[f] for f in ("revision", "settings")]
        )
        places: Places = dict(zip(numbers[kept].tolist(), map(tuple, layout.tolist()), strict=True))
        shown = set(newest_first(self._workspace.database))
        if len(kept) == len(numbers):
            for number in sorted(shown - places.keys())[-MOST_NEWCOMERS:]:
                if known := [n for n in self._nearest(number, built.revision) if n in places]:
                    places[number] = _beside(places[known[0]], number)
        return {number: place for number, place in places.items() if number in shown}

    def finish(self) -> None:
        """Wait for the refined layout, however long it takes."""
        self.places()
        if self._refining.is_alive():
            self._refining.join()

    def _layout(self, vectors: Floats, made_from: list[Any]) -> Floats:
        """The refined layout if it is ready, or soon will be. Otherwise the rough one."""

        def stored() -> Floats | None:
            kept = read_index(self._file, mapped=False)
            return kept.arrays["places"] if kept and kept.facts["from"] == made_from else None

        def refine() -> None:
            write_index(self._file, Index({"from": made_from}, {"places": refined_layout(vectors)}))

        if stored() is None and can_refine(len(vectors)):
            with self._guard:
                if not self._refining.is_alive():
                    self._refining = threading.Thread(target=refine, daemon=True)
                    self._refining.start()
                    self._refining.join(_WAIT_SECONDS)
        refined = stored()
        return rough_layout(vectors) if refined is None else refined

    def _find_nearest(self, number: int, revision: object) -> list[int]:
        found = self._workspace.catalogue.fetch([number]).values()
        ids = [
            hit.id for paper in found for hit in self._workspace.similar(paper.id, passages=False)
        ]
        numbers = numbers_of(self._workspace.database, ids)
        return [numbers[paper_id] for paper_id in ids if paper_id in numbers]


def _beside(place: tuple[float, float], angle: float) -> tuple[float, float]:
    step = _NEWCOMER_DISTANCE * np.array([math.cos(angle), math.sin(angle)])
    x, y = np.add(place, step).clip(0, 1)
    return float(x), float(y)
