"""One paper's passages, and the terms in each."""

from itertools import chain, groupby
from operator import attrgetter
from typing import NamedTuple, Self

import numpy as np

from paperkin.arrays import Floats, Integers
from paperkin.papers import Paper, Text
from paperkin.passages.cutting import passage_spans
from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.text.words import split_words

# BM25's, with less of a penalty for length than whole documents get: passages differ little.
_K1, _B = 1.2, 0.3
_ABSTRACT_PRIOR = 0.5
"""An abstract has a word on everything, and the body says more of each."""
_GAP = [""] * 4
"""Between two passages' words, so that no term runs from one into the next."""
_language = attrgetter("text.lang")


class Place(NamedTuple):
    """Where a passage stands."""

    text: Text
    field: str
    start: int
    end: int

    @property
    def words(self) -> str:
        whole = getattr(self.text, self.field)
        return ", ".join(whole) if self.field == "keywords" else whole[self.start : self.end]


class PaperIndex(NamedTuple):
    paper: Paper
    places: list[Place]
    terms: Integers
    """Every occurrence, passage by passage."""
    ends: Integers
    """Where each passage's terms end."""
    saturations: Floats
    """For each passage, the count at which a term has half of its full weight."""
    priors: Floats
    languages: Integers
    """For each passage, the place of its text among the paper's."""

    @classmethod
    def of(cls, paper: Paper, dictionary: TermDictionary, *, bodies: bool = True) -> Self:
        places = [
            Place(text, field, *span)
            for text in paper.texts
            for field in (("abstract", "body") if bodies else ("abstract",))
            for span in passage_spans(getattr(text, field))
        ]
        places = places or [
            Place(text, "title", *passage_spans(text.title)[0])
            for text in paper.texts
            if text.title
        ]
        parts = [_terms(list(own), lang, dictionary) for lang, own in groupby(places, _language)]
        terms, lengths = (
            np.concatenate([np.empty(0, np.int32), *(part[at] for part in parts)], dtype=np.int32)
            for at in (0, 1)
        )
        usual = max(lengths.sum(), 1) / max(len(places), 1)
        in_full = {text.lang for text in paper.texts if text.body and bodies}
        is_summary = [p.field == "abstract" and p.text.lang in in_full for p in places]
        order = {text.lang: position for position, text in enumerate(paper.texts)}
        return cls(
            *(paper, places, terms),
            ends=lengths.cumsum(),
            saturations=_K1 * (1 - _B + _B * lengths / usual),
            priors=np.where(is_summary, _ABSTRACT_PRIOR, 1.0),
            languages=np.array([order[place.text.lang] for place in places], np.intp),
        )

    @property
    def size(self) -> int:
        """Roughly the bytes that it holds."""
        letters = sum(len(text.body) + len(text.abstract) for text in self.paper.texts)
        return 2 * letters + self.terms.nbytes + 200 * len(self.places) + 2000


def _terms(places: list[Place], lang: str, dictionary: TermDictionary) -> tuple[Integers, Integers]:
    """The terms passage by passage, and how many each has."""
    words = [split_words(place.words) + _GAP for place in places]
    found = dictionary.occurrences(list(chain.from_iterable(words)), lang)
    owners = np.cumsum(list(map(len, words))).searchsorted(found.first, side="right")
    return found.terms[owners.argsort(kind="stable")], np.bincount(owners, minlength=len(places))
