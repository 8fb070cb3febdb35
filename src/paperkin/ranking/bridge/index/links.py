"""Links between words that mean the same, in one language or two."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from paperkin.arrays import Floats, Integers, Mask, distinct
from paperkin.ranking.bridge.tuning import Tuning
from paperkin.terms.evidence import Evidence

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Links(NamedTuple):
    """Pairs of words, each with a strength of at most 1."""

    first: Integers
    second: Integers
    strengths: Floats
    evidence: Integers

    @classmethod
    def of(
        cls, first: Integers, second: Integers, strengths: Floats | float, evidence: Evidence
    ) -> "Links":
        all_strengths = np.broadcast_to(strengths, len(first)).astype(np.float32)
        return cls(first, second, all_strengths, np.full(len(first), evidence, np.int8))

    @classmethod
    def chain(cls, *parts: "Links") -> "Links":
        return cls._make(map(np.concatenate, zip(*parts, strict=True)))

    @classmethod
    def join(cls, *parts: "Links", directed: bool = False) -> "Links":
        """Each pair once and in order, with its greatest strength and its best evidence."""
        nothing = cls.of(np.empty(0, np.int32), np.empty(0, np.int32), 0, Evidence.ENCODER)
        joined = cls.chain(nothing, *parts)
        first, second, strengths, evidence = joined.where(joined.first != joined.second)
        if not directed:
            first, second = np.minimum(first, second), np.maximum(first, second)
        keys = first.astype(np.int64) << 32 | second
        order = keys.argsort()
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        return cls(
            first[order[starts]].astype(np.int32),
            second[order[starts]].astype(np.int32),
            np.maximum.reduceat(strengths[order], starts).astype(np.float32),
            np.minimum.reduceat(evidence[order], starts).astype(np.int8),
        )

    def where(self, kept: Mask | Integers) -> "Links":
        return Links(self.first[kept], self.second[kept], self.strengths[kept], self.evidence[kept])

    def both_ways(self) -> "Links":
        ends = np.concatenate([self.first, self.second]), np.concatenate([self.second, self.first])
        return Links(*ends, np.tile(self.strengths, 2), np.tile(self.evidence, 2))

    def groups(self, languages: Integers) -> Integers:
        """A number for each link's first word and the language of its second."""
        return self.first.astype(np.int64) << 16 | languages[self.second]

    def peaks(self, languages: Integers) -> Floats:
        """For each link, the greatest strength among its first word's into that language."""
        distinct_groups, groups = distinct(self.groups(languages))
        peaks = np.zeros(len(distinct_groups), np.float32)
        np.maximum.at(peaks, groups, self.strengths)
        return peaks[groups]

    def ranks(self, languages: Integers) -> Integers:
        """Each link's place among its first word's into that language, from 0 for the strongest."""
        groups = self.groups(languages)
        weakness = ((1 - np.minimum(self.strengths, 1)) * 0xFFFFF).astype(np.int64)
        order = np.argsort(groups << 20 | weakness, kind="stable")
        places = np.arange(len(order))
        starts = np.maximum.accumulate(places * (np.diff(groups[order], prepend=-1) != 0))
        ranks = np.empty_like(places)
        ranks[order] = places - starts
        return ranks

    def strongest(self, languages: Integers, count: int) -> "Links":
        """Those among the best few that either word has into the other's language."""
        leading = self.both_ways().ranks(languages) < count
        return self.where(np.logical_or(*leading.reshape(2, -1)))


def close_pairs(vectors: Floats, others: Floats, tuning: Tuning) -> Links:
    """Rows of `vectors` and of `others` that are close in meaning."""
    cosines = vectors @ others.T
    cells = np.flatnonzero(cosines > tuning.least_strength)
    pairs = np.divmod(cells, len(others) or 1)
    return Links.of(*pairs, np.minimum(cosines.ravel()[cells], 1), Evidence.ENCODER)


def alike_pairs(likeness: "csr_array", tuning: Tuning) -> Links:
    """Rows and columns that are close in spelling."""
    places = np.flatnonzero(likeness.data > tuning.sure_strength)
    rows = likeness.indptr.searchsorted(places, "right") - 1
    strengths = tuning.spelling_strength * likeness.data[places]
    return Links.of(rows, likeness.indices[places], strengths, Evidence.SPELLING)
