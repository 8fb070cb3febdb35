"""Links between words that mean the same, in one language or two."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from paperkin.arrays import Floats, Integers, Mask, blocks
from paperkin.progress import Progress
from paperkin.ranking.bridge.tuning import Tuning
from paperkin.text.spelling import skeletons

_LEAST_LIKENESS = 0.55
_CELLS_AT_ONCE = 1 << 22


class Links(NamedTuple):
    """Unordered pairs of words, each with a strength of at most 1."""

    first: Integers
    second: Integers
    strengths: Floats

    @classmethod
    def join(cls, *parts: "Links") -> "Links":
        """Each pair once, at its greatest strength."""
        nothing = cls(np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0, np.float32))
        first, second, strengths = map(np.concatenate, zip(nothing, *parts, strict=True))
        low, high = np.minimum(first, second), np.maximum(first, second)
        keys = low.astype(np.int64) << 32 | high
        order = np.lexsort((-strengths, keys))
        kept = order[(np.diff(keys[order], prepend=-1) != 0) & (low != high)[order]]
        return cls(
            low[kept].astype(np.int32), high[kept].astype(np.int32), strengths[kept].astype("f")
        )

    def where(self, kept: Mask) -> "Links":
        return Links(self.first[kept], self.second[kept], self.strengths[kept])

    def both_ways(self, languages: Integers) -> tuple["Links", Integers]:
        """Each link from either end, and a number for its source word and target language."""
        sources = np.concatenate([self.first, self.second])
        targets = np.concatenate([self.second, self.first])
        groups = sources.astype(np.int64) << 16 | languages[targets]
        return Links(sources, targets, np.tile(self.strengths, 2)), groups

    def strongest(self, languages: Integers, tuning: Tuning) -> "Links":
        """Those among the best few that either word has into the other's language."""
        directed, groups = self.both_ways(languages)
        leading = ranks_within(groups, directed.strengths) < tuning.links_per_word
        return self.where(np.logical_or(*leading.reshape(2, -1)) & (self.strengths > 0))


class Encoded(NamedTuple):
    """Words that the encoder has read, with a row of `vectors` and of `spellings` for each."""

    words: Integers
    vectors: Floats
    spellings: csr_array


def ranks_within(groups: Integers, strengths: Floats) -> Integers:
    """Each item's place in its group, from 0 for the strongest."""
    weakness = ((1 - np.minimum(strengths, 1)) * 0xFFFFF).astype(np.int64)
    order = np.argsort(groups << 20 | weakness, kind="stable")
    places = np.arange(len(order))
    starts = np.maximum.accumulate(places * (np.diff(groups[order], prepend=-1) != 0))
    ranks = np.empty_like(places)
    ranks[order] = places - starts
    return ranks


def strengths_between(
    vectors: Floats, others: Floats, likeness: csr_array, tuning: Tuning
) -> Links:
    """Rows of `vectors` and `others` that are close in meaning or, by `likeness`, in spelling."""
    strengths = vectors @ others.T
    places = np.flatnonzero(likeness.data > _LEAST_LIKENESS)
    alike = likeness.indptr.searchsorted(places, "right") - 1, likeness.indices[places]
    spelled = tuning.spelling_strength * likeness.data[places]
    strengths[alike] = np.maximum(strengths[alike], spelled)
    cells = np.flatnonzero(strengths > tuning.least_strength)
    return Links(*np.divmod(cells, len(others) or 1), np.minimum(strengths.ravel()[cells], 1))


def link_encoded(
    encoded: Encoded, start: int, languages: Integers, tuning: Tuning, progress: Progress
) -> Iterator[Links]:
    """Link each of the encoded words from `start` on with those before it, a block at a time."""
    words, vectors, spellings = encoded
    by_gram = spellings.T.tocsr()
    total = len(words)
    for block in blocks(total - start, max(128, _CELLS_AT_ONCE // max(total, 1))):
        progress("Linking words", (start + block.start) ** 2 * 100 // total**2, 100)
        rows = slice(start + block.start, start + block.stop)
        likeness = (spellings[rows] @ by_gram)[:, : rows.stop]
        found = strengths_between(vectors[rows], vectors[: rows.stop], likeness, tuning)
        found = found.where(found.second < found.first + rows.start)
        linked = Links(words[rows][found.first], words[found.second], found.strengths)
        yield linked.strongest(languages, tuning)
    progress("Linking words", 100, 100)


def link_namesakes(lemmas: list[str], languages: Integers, start: int, tuning: Tuning) -> Links:
    """Link the words from `start` on with those spelled the same in another language.

    This needs no encoder, so it also reaches rare names, acronyms and numbers.
    """
    spoken: list[int] = languages.tolist()
    namesakes: dict[str, list[int]] = defaultdict(list)
    found = []
    for word, skeleton in enumerate(skeletons(lemmas)):
        if not spoken[word]:
            continue
        for other in namesakes[skeleton] if word >= start else ():
            if spoken[other] != spoken[word] and lemmas[other] == lemmas[word]:
                found.append((word, other, 1.0))
            elif spoken[other] != spoken[word] and len(skeleton) > 3:
                found.append((word, other, tuning.spelling_strength))
        namesakes[skeleton].append(word)
    first, second, strengths = np.array(found).reshape(-1, 3).T
    return Links(first.astype(np.int32), second.astype(np.int32), strengths)


def carrying_matrix(links: Links, languages: Integers, tuning: Tuning) -> csr_array:
    """For each word, the weights with which it stands for itself and for the words linked to it."""
    (sources, targets, strengths), groups = links.both_ways(languages)
    groups = np.unique(groups, return_inverse=True)[1]

    def of_both_ends(by_group: Floats) -> Floats:
        return np.tile(by_group[groups].reshape(2, -1).prod(axis=0), 2)

    squares = strengths * strengths
    peaks = np.zeros(len(groups), np.float32)
    np.maximum.at(peaks, groups, strengths)
    across = squares * (squares / of_both_ends(peaks)) ** tuning.rivalry
    across /= of_both_ends(np.bincount(groups, across) + 0.1) ** tuning.crowding
    within = languages[sources] == languages[targets]
    weights = np.where(within, tuning.synonym_weight * squares, across)
    itself = np.arange(len(languages), dtype=np.int32)
    cells = np.concatenate([itself, sources]), np.concatenate([itself, targets])
    weights = np.concatenate([np.ones(len(itself)), weights]).astype(np.float32)
    return csr_array((weights, cells), shape=(len(itself), len(itself)))
