"""Links that nobody vouches for: by the encoder's vectors, and by spelling."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

import numpy as np
from scipy.sparse import csr_array

from paperkin.arrays import Floats, Integers, Mask, blocks
from paperkin.progress import Progress
from paperkin.ranking.bridge.index.links import Links, alike_pairs, close_pairs
from paperkin.ranking.bridge.index.vocabulary import ABBREVIATION, NAME, Vocabulary
from paperkin.ranking.bridge.tuning import Tuning
from paperkin.terms.evidence import Evidence
from paperkin.text.spelling import skeletons
from paperkin.text.stems import stems_of

_CELLS_AT_ONCE = 1 << 22
# Shorter words are spelled alike by chance.
_SHORTEST_COGNATE = 4


def link_encoded(
    words: Integers,
    vectors: Floats,
    spellings: csr_array,
    start: int,
    vocabulary: Vocabulary,
    tuning: Tuning,
    progress: Progress,
) -> Iterator[Links]:
    """Link each of the encoded words from `start` on with those before it, a block at a time."""
    by_gram, total = spellings.T.tocsr(), len(words)
    is_name = vocabulary.kinds[words] == NAME
    for block in blocks(total - start, max(128, _CELLS_AT_ONCE // max(total, 1))):
        progress("Linking words", (start + block.start) ** 2 * 100 // total**2, 100)
        rows = slice(start + block.start, start + block.stop)
        close = close_pairs(vectors[rows], vectors[: rows.stop], tuning)
        # The encoder knows Germany and Moscow, and reads most other names as chance syllables.
        is_named = is_name[rows][close.first] | is_name[close.second]
        close = close.where(~is_named | (close.strengths > tuning.sure_strength))
        parts = []
        for found in close, alike_pairs(spellings[rows] @ by_gram, tuning):
            found = found.where(found.second < found.first + rows.start)
            parts.append(found._replace(first=words[rows][found.first], second=words[found.second]))
        yield Links.join(*parts).strongest(vocabulary.word_languages, tuning.links_per_word)
    progress("Linking words", 100, 100)


def link_rare(
    words: Integers, spellings: csr_array, is_rare: Mask, vocabulary: Vocabulary, tuning: Tuning
) -> Iterator[Links]:
    """Link the words that were too rare to encode with other languages', by spelling alone."""
    languages = vocabulary.word_languages[words]
    for lang in np.unique(languages):
        ours, theirs = (
            np.flatnonzero(is_rare & (languages == lang)),
            np.flatnonzero(languages != lang),
        )
        if not len(ours) or not len(theirs):
            continue
        by_gram = spellings[theirs].T.tocsr()
        for block in blocks(len(ours), 2048):
            found = alike_pairs(spellings[ours[block]] @ by_gram, tuning)
            yield found._replace(
                first=words[ours[block]][found.first], second=words[theirs[found.second]]
            )


def link_namesakes(vocabulary: Vocabulary, tuning: Tuning) -> Links:
    """Words spelled the same in two languages, or nearly: names, abbreviations, numbers, loans."""
    languages: list[int] = vocabulary.word_languages.tolist()
    words = np.flatnonzero((vocabulary.word_languages > 0) & (vocabulary.kinds <= ABBREVIATION))
    lemmas = vocabulary.lemmas
    keys = skeletons([lemmas[word] for word in words.tolist()])
    same, alike = [], []
    for key, first, second in _sharing(keys, words):
        if languages[first] != languages[second] and lemmas[first] == lemmas[second]:
            same.append((first, second))
        elif languages[first] != languages[second] and len(key) >= _SHORTEST_COGNATE:
            alike.append((first, second))
    return Links.join(
        _links(same, 1, Evidence.SAME_WORD),
        _links(alike, tuning.spelling_strength, Evidence.SPELLING),
    )


def link_relatives(vocabulary: Vocabulary, tuning: Tuning) -> Links:
    """Words of one language that have one stem: summarize, summarizer, summarization."""
    pairs = []
    for place, lang in enumerate(vocabulary.languages[1:], 1):
        words = np.flatnonzero((vocabulary.word_languages == place) & (vocabulary.kinds <= NAME))
        stems = stems_of([vocabulary.lemmas[word] for word in words.tolist()], lang)
        pairs += [pair for _, *pair in _sharing(stems, words)]
    return _links(pairs, tuning.trust, Evidence.SAME_WORD)


def _sharing(keys: list[str], words: Integers) -> Iterator[tuple[str, int, int]]:
    groups: dict[str, list[int]] = defaultdict(list)
    for key, word in zip(keys, words.tolist(), strict=True):
        groups[key].append(word)
    for key, group in groups.items():
        if len(group) > 1:
            yield from ((key, *pair) for pair in combinations(group, 2))


def _links(pairs: list[tuple[int, int]] | list[list[int]], strength: float, why: Evidence) -> Links:
    first, second = np.array(pairs, np.int32).reshape(-1, 2).T
    return Links.of(first, second, strength, why)
