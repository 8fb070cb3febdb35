"""The keyword baseline: BM25 in Lucene's form, over Snowball stems. It cannot cross languages.

Each text is a document and a paper scores as its best text, so a second text adds no weight.
"""

from array import array
from collections import defaultdict
from collections.abc import Mapping
from itertools import count
from typing import Any

import numpy as np

from paperkin.arrays import Floats, Integers, best, spans
from paperkin.progress import Progress
from paperkin.ranking.method import Match, Ranker, Select, eligible
from paperkin.ranking.query import Query, weighted_texts
from paperkin.selection import Selection
from paperkin.store.catalogue import Catalogue
from paperkin.store.index_files import Index, pack_strings, unpack_strings
from paperkin.text.stems import count_stems

K1 = 1.5
B = 0.75
_REASONS = 5


class Bm25:
    @property
    def settings(self) -> Mapping[str, Any]:
        return {"kind": "bm25", "version": 3, "k1": K1, "b": B}

    def build(self, catalogue: Catalogue, progress: Progress) -> Index:
        stem_ids: dict[str, int] = defaultdict(count().__next__)
        word_ids: dict[str, int] = defaultdict(count().__next__)
        owners, sizes, stems, counts, words = (array("i") for _ in range(5))
        total = len(catalogue)
        for done, (number, paper) in enumerate(catalogue.papers(), 1):
            for text in paper.texts:
                counted, spellings = count_stems(text)
                owners.append(number)
                sizes.append(len(counted))
                stems.extend(map(stem_ids.__getitem__, counted))
                counts.extend(counted.values())
                words.extend(map(word_ids.__getitem__, spellings.values()))
            progress("Counting words", done, total)
        texts = np.repeat(np.arange(len(owners), dtype=np.int32), sizes)
        by_stem = np.argsort(stems, kind="stable")
        arrays = {
            "stems": pack_strings(stem_ids),
            "words": pack_strings(word_ids),
            "owners": np.asarray(owners),
            "starts": np.append(0, np.bincount(stems).cumsum()),
            "texts": texts[by_stem],
            "spellings": np.asarray(words)[by_stem],
            "weights": _weights(texts, np.asarray(stems), np.asarray(counts), len(owners))[by_stem],
        }
        return Index({}, arrays)

    def build_delta(self, base: Index, since: int, catalogue: Catalogue) -> Index | None:
        return None  # A new paper changes every weight, and counting words is quick.

    def ranker(self, base: Index, delta: Index | None) -> Ranker:
        return _Bm25Ranker(base)


def _weights(texts: Integers, stems: Integers, counts: Integers, text_count: int) -> Floats:
    """Each posting's whole share of a score, so that a query only adds them up."""
    lengths = np.bincount(texts, counts)
    mean_length = counts.sum() / max(text_count, 1)
    document_frequencies = np.bincount(stems)
    idf = np.log1p((text_count - document_frequencies + 0.5) / (document_frequencies + 0.5))
    saturation = counts / (counts + K1 * (1 - B + B * lengths[texts] / mean_length))
    weights: Floats = (idf[stems] * saturation).astype(np.float32)
    return weights


class _Bm25Ranker:
    def __init__(self, index: Index) -> None:
        self._arrays = index.arrays
        self._stem_ids = dict(zip(unpack_strings(index.arrays["stems"]), count()))
        self._words = unpack_strings(index.arrays["words"])

    def rank(self, query: Query, selection: Selection, top: int, select: Select) -> list[Match]:
        stems, weights, query_words = self._terms(query)
        postings, terms = self._postings(stems)
        owners, texts = self._arrays["owners"], self._arrays["texts"][postings]
        shares = weights[terms] * self._arrays["weights"][postings]
        scores = np.bincount(texts, shares, minlength=len(owners)).astype(float)
        chosen = _best_texts(scores * eligible(owners, query, select(selection)), owners, top)

        because: dict[int, list[tuple[str, str]]] = {text: [] for text in chosen}
        telling = np.flatnonzero(np.isin(texts, chosen) & (shares > 0))
        telling = telling[np.argsort(-shares[telling], kind="stable")]
        spellings = self._arrays["spellings"][postings[telling]]
        for text, term, word in np.column_stack(
            (texts[telling], terms[telling], spellings)
        ).tolist():
            because[text].append((query_words[term], self._words[word]))
        return [
            Match(int(owners[text]), float(scores[text]), tuple(because[text][:_REASONS]))
            for text in chosen
        ]

    def _terms(self, query: Query) -> tuple[Integers, Floats, list[str]]:
        """The query's known stems, with the weight of each and the word that brought it."""
        weights: dict[int, float] = defaultdict(float)
        words: dict[int, str] = {}
        for texts, weight in weighted_texts(query):
            for counts, spellings in map(count_stems, texts):
                for stem, times in counts.items():
                    if (known := self._stem_ids.get(stem)) is not None:
                        weights[known] += weight * times
                        words.setdefault(known, spellings[stem])
        return np.fromiter(weights, int), np.fromiter(weights.values(), float), [*words.values()]

    def _postings(self, stems: Integers) -> tuple[Integers, Integers]:
        """Where those stems' postings stand, and which of the stems each belongs to."""
        places, sizes = spans(self._arrays["starts"], stems)
        return places, np.repeat(np.arange(len(stems)), sizes)


def _best_texts(scores: Floats, owners: Integers, top: int) -> list[int]:
    """The best text of each of the best papers. A text that scores nothing is no result."""
    matching = np.flatnonzero(scores > 0)
    wanted = top
    while True:
        by_paper: dict[int, int] = {}
        for text in matching[best(scores[matching], wanted)].tolist():
            by_paper.setdefault(int(owners[text]), text)
        if len(by_paper) >= top or wanted >= len(matching):
            return list(by_paper.values())[:top]
        wanted *= 2
