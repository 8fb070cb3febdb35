"""Which of the library's papers a draft already cites, and by what key."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import accumulate

from paperkin.errors import NotFoundError
from paperkin.papers import Paper
from paperkin.readers.drafts.draft import Reference
from paperkin.text.spelling import fold
from paperkin.writers.bibtex import citation_key

# A colon is not among them: `Deep learning` is not the paper `Deep learning: a review`.
_STOPS = re.compile(r"[.,;?!/()\[\]“”„\"«»]+")
_NOT_COMPARED = re.compile(r"[^\w|]+")
_SHORTEST_TITLE = 12


class Citations:
    def __init__(self, references: Sequence[Reference], get: Callable[[str], Paper]) -> None:
        self._references = references
        self._keys = {each.key.casefold(): each.key for each in references if each.key}
        self._by_id: dict[str, str] = {}
        for key in self._keys.values():
            # The key may be an id that a merge has since retired.
            with suppress(NotFoundError):
                self._by_id[get(key).id] = key
        parts = [_comparable(each.text) for each in references]
        self._printed, self._ends = "".join(parts), list(accumulate(map(len, parts)))
        self._known: dict[str, tuple[str, bool]] = {}

    def of(self, paper: Paper) -> tuple[str, bool]:
        """The key to cite it by, the draft's own if it has one, and whether it is cited."""
        if paper.id not in self._known:
            self._known[paper.id] = self._find(paper)
        return self._known[paper.id]

    def _find(self, paper: Paper) -> tuple[str, bool]:
        key = citation_key(paper)
        if own := self._keys.get(key.casefold()) or self._by_id.get(paper.id):
            return own, True
        names = (paper.doi, *(text.title for text in paper.texts)) if self._printed else ()
        for name in map(_comparable, filter(None, names)):
            if len(name) >= _SHORTEST_TITLE and (at := self._printed.find(name)) >= 0:
                return self._references[bisect_right(self._ends, at)].key or key, True
        return key, False


def _comparable(text: str) -> str:
    """Its letters, with a bar at each stop and end: a title must fill the room between two."""
    text = re.sub(r"(?<![\w.])(?=10\.\d{4,9}/)", ".", f".{fold(text)}.")
    return re.sub(r"\|+", "|", _NOT_COMPARED.sub("", _STOPS.sub("|", text)))
