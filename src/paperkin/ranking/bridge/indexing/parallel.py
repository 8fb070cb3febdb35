"""Links that the library itself gives away: by its bilingual papers, and by the user's glossary."""

import numpy as np
from scipy.sparse import csr_array

from paperkin.arrays import Integers, blocks
from paperkin.ranking.bridge.index.links import Links, ranks_within
from paperkin.ranking.bridge.index.streams import Stream
from paperkin.ranking.bridge.tuning import Tuning

_WORDS_AT_ONCE = 2048
_TRANSLATIONS_PER_WORD = 2
# Doubt, in passages: two words seen together once, in long passages, prove nothing.
_DOUBT = 1.0
_SHORT_PASSAGE = 3
_LEAST_STRENGTH = 0.55


def link_translations(passages: Stream, languages: Integers, tuning: Tuning) -> Links:
    """Words that keep turning up on the two sides of the same passages, and seldom apart."""
    ours, theirs, sizes = _sides(passages, len(languages))
    # A pair of keywords is a dictionary entry, and one sighting of it is worth several.
    trust = (1 + _SHORT_PASSAGE / np.maximum(sizes, 1)).astype(np.float32)
    by_word = ours.T.tocsr()
    our_counts, their_counts = by_word @ trust, theirs.T @ trust
    trusted = csr_array(theirs.multiply(trust[:, None]))
    found = []
    for block in blocks(len(languages) if len(trust) else 0, _WORDS_AT_ONCE):
        together = (by_word[block] @ trusted).tocoo()
        first, second = together.row + block.start, together.col
        strengths = (together.data - _DOUBT) / np.sqrt(our_counts[first] * their_counts[second])
        links = Links(first, second, tuning.learnt_strength * strengths**0.5)
        found.append(links.where(links.strengths > _LEAST_STRENGTH))
    links = Links.join(*found)
    directed, groups = links.both_ways(languages)
    leading = ranks_within(groups, directed.strengths) < _TRANSLATIONS_PER_WORD
    return links.where(np.logical_and(*leading.reshape(2, -1)))


def link_glosses(entries: Stream, word_count: int) -> Links:
    """Each word of a term with each word of its translation, the weaker the more there are."""
    ours, theirs, sizes = _sides(entries, word_count)
    strengths = np.maximum(sizes, 1) ** -0.25
    together = (ours.T @ csr_array(theirs.multiply(strengths[:, None]))).tocoo()
    return Links(together.row, together.col, np.minimum(together.data, 1))


def _sides(passages: Stream, word_count: int) -> tuple[csr_array, csr_array, Integers]:
    """Which words each pair's two passages have, and how many the longer one has."""
    kept = passages.items >= 0
    cells = passages.owners[kept], passages.items[kept]
    present = csr_array((np.ones(len(cells[0]), bool), cells), shape=(len(passages), word_count))
    sizes = np.diff(present.indptr).reshape(-1, 2).max(axis=1, initial=0)
    return present[0::2].astype(np.float32), present[1::2].astype(np.float32), sizes
