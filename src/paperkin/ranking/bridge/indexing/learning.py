"""Links that the library itself gives away: by its bilingual papers, and by its abbreviations."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
from scipy.sparse import csr_array

from paperkin.arrays import Floats, Integers, blocks, sums, unit
from paperkin.ranking.bridge.index.links import Links
from paperkin.ranking.bridge.index.streams import Stream
from paperkin.ranking.bridge.index.vocabulary import ABBREVIATION, IGNORED, Vocabulary
from paperkin.ranking.bridge.tuning import Tuning
from paperkin.terms.evidence import Evidence
from paperkin.terms.keys import MOST_WORDS
from paperkin.text.spelling import fold
from paperkin.text.words import split_words

_WORDS_AT_ONCE = 2048
# A pair of keywords is a dictionary entry: one sighting in n words is worth 1 + this / n.
_SHORT_PASSAGE = 3


def as_terms(phrases: Stream, spellings: list[str], vocabulary: Vocabulary) -> Integers:
    """Each phrase's word or compound, which is added if new. `IGNORED` if it is too long."""
    phrases = phrases.without_ignored()
    terms = np.full(len(phrases), IGNORED, np.int64)
    terms[phrases.sizes == 1] = phrases.items[phrases.starts[:-1][phrases.sizes == 1]]
    several = np.flatnonzero((phrases.sizes > 1) & (phrases.sizes <= MOST_WORDS))
    names = [spellings[place] for place in several.tolist()]
    terms[several] = vocabulary.add_compounds(phrases.take(several), names)
    return terms


def link_definitions(definitions: Mapping[tuple[str, str, str], int], words: Vocabulary) -> Links:
    """An abbreviation with each of its long forms, by how often that is the one meant."""
    items, starts, spellings, shorts, counts = [], [0], [], [], []
    for (lang, long, short), count in Counter(definitions).most_common():
        known = words.forms[lang]
        word = known.get(short, known.get(fold(short), IGNORED))
        if word != IGNORED and words.kinds[word] == ABBREVIATION:
            items += [known.get(form, IGNORED) for form in split_words(long)]
            starts.append(len(items))
            spellings.append(long)
            shorts.append(word)
            counts.append(count)
    longs = as_terms(Stream(np.array(items, np.int32), np.array(starts)), spellings, words)
    found = longs != IGNORED
    return _by_share(np.array(shorts, np.int64)[found], longs[found], np.array(counts)[found])


def align_keywords(
    words: csr_array, vectors: Floats, lists: list[tuple[range, range]], tuning: Tuning
) -> Integers:
    """Rows of two keywords that translate each other. `words` says which vectors each has.

    Authors mostly keep the order, so the same place counts as much as a fair likeness in meaning.
    """
    from scipy.optimize import linear_sum_assignment

    pairs = [np.empty((0, 2), np.intp)]
    for ours, theirs in lists:
        sides = (unit(words[side.start : side.stop] @ vectors) for side in (ours, theirs))
        fits = next(sides) @ next(sides).T
        if len(ours) == len(theirs):
            fits += np.eye(len(ours)) * tuning.least_strength
        rows, columns = linear_sum_assignment(fits, maximize=True)
        # In lists that agree, the keywords that the encoder does not know are paired too.
        chosen = fits[rows, columns]
        agree = (rows == columns).all() or chosen.mean() > tuning.sure_strength
        kept = (agree and len(ours) == len(theirs)) | (chosen > tuning.sure_strength)
        pairs.append(np.column_stack([rows + ours.start, columns + theirs.start])[kept])
    return np.concatenate(pairs)


def link_keywords(pairs: Integers) -> Links:
    """From rows of two terms that stood for each other."""
    first, second = pairs[(pairs != IGNORED).all(axis=1)].T
    return _by_share(np.minimum(first, second), np.maximum(first, second), np.ones(len(first)))


def link_translations(passages: Stream, languages: Integers, tuning: Tuning) -> Links:
    """Words that keep turning up on the two sides of the same passages, and seldom apart."""
    kept = passages.items >= 0
    cells = passages.owners[kept], passages.items[kept]
    present = csr_array((np.ones(len(cells[0]), bool), cells), (len(passages), len(languages)))
    ours, theirs = present[0::2].astype(np.float32), present[1::2].astype(np.float32)
    sizes = np.diff(present.indptr).reshape(-1, 2).max(axis=1, initial=1)
    trust = (1 + _SHORT_PASSAGE / sizes).astype(np.float32)
    by_word = ours.T.tocsr()
    our_counts, their_counts = by_word @ trust, theirs.T @ trust
    trusted = csr_array(theirs.multiply(trust[:, None]))
    found = []
    for block in blocks(len(languages) if len(trust) else 0, _WORDS_AT_ONCE):
        together = (by_word[block] @ trusted).tocoo()
        first, second = together.row + block.start, together.col
        # Two words seen together once, in long passages, prove nothing.
        shares = (together.data - 1) / np.sqrt(our_counts[first] * their_counts[second])
        links = Links.of(first, second, np.sqrt(shares), Evidence.LEARNT)
        found.append(links.where(links.strengths > tuning.sure_strength))
    links = Links.join(*found)
    leading = links.both_ways().ranks(languages) < 2
    return links.where(np.logical_and(*leading.reshape(2, -1)))


def _by_share(first: Integers, second: Integers, counts: Floats) -> Links:
    """Each distinct pair, the stronger the larger its share of its two terms' sightings."""
    keys, places = np.unique(first << 32 | second, return_inverse=True)
    together = sums(places, counts, len(keys))
    first, second = keys >> 32, keys & 0xFFFFFFFF
    totals = np.bincount(np.concatenate([first, second]), np.tile(together, 2))
    shares = together / np.sqrt(totals[first] * totals[second])
    return Links.of(first, second, np.sqrt(shares), Evidence.LEARNT)
