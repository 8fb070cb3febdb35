"""Texts as rows and postings: the second half of an index, whole or a delta segment."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array, vstack

from paperkin.arrays import Floats, blocks
from paperkin.encoder.head_start import HeadStart
from paperkin.progress import Progress
from paperkin.ranking.bridge.index.centroids import centroids_of
from paperkin.ranking.bridge.index.counting import bigram_words, find_bigrams
from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.ranking.bridge.index.rows import WEIGHT_UNIT, Rows, pack_centroids
from paperkin.ranking.bridge.index.space import Space, language_means
from paperkin.ranking.bridge.indexing import weighting
from paperkin.ranking.bridge.indexing.calibration import measure_gains
from paperkin.ranking.bridge.indexing.terms import CorpusTerms
from paperkin.ranking.bridge.tuning import Tuning

_SPACE_SAMPLE = 50_000
_NOTHING: Any = np.empty(0, np.int64)


class Fitting:
    """With the arrays of a `base`, its bigrams, spaces and gains are kept.

    Only the corpus's own texts become rows.
    """

    def __init__(
        self, terms: CorpusTerms, base: Mapping[str, Any], tuning: Tuning, progress: Progress
    ) -> None:
        self._terms, self._base, self._tuning, self._progress = terms, base, tuning, progress

    def arrays(
        self, numbers: list[int], head_start: HeadStart, sentences: Floats | None
    ) -> dict[str, Any]:
        """`sentences` has a vector for each text if the library is deep."""
        wanted = self._terms.words_to_encode(self._tuning)
        head_start.expect(wanted.read)
        of_bigrams = self._base or self._bigrams()
        of_words = self._terms.arrays(wanted, head_start, self._tuning)
        known = {**of_bigrams, **of_words}
        values = (known.get(field.name, _NOTHING) for field in fields(TermDictionary)[1:])
        dictionary = TermDictionary(self._terms.vocabulary, *values)
        dictionary, rows = self._rows(numbers, dictionary, sentences)
        if not self._base:
            dictionary = replace(dictionary, gains=measure_gains(rows, dictionary, self._tuning))
        by_row = rows.weights, rows.terms, rows.starts
        postings = csr_array(by_row, (len(rows), dictionary.term_count)).T.tocsr()
        dictionary = replace(dictionary, **self._term_statistics(postings))
        inverted = {
            "posting_starts": postings.indptr,
            "posting_rows": postings.indices,
            "posting_weights": postings.data,
        }
        return of_words | dictionary.arrays() | rows.arrays() | inverted

    def _bigrams(self) -> dict[str, Any]:
        terms = self._terms
        bigrams, frequencies = find_bigrams(terms.texts)
        languages = terms.vocabulary.word_languages[bigram_words(bigrams)[0]]
        weights = weighting.idf(frequencies, terms.text_counts[languages])
        usual_square = (frequencies * weights**2).sum() / max(len(terms.texts), 1)
        length = np.array([usual_square**0.5 + 1e-9])
        return {"bigrams": bigrams, "bigram_weights": weights, "bigram_length": length}

    def _rows(
        self, numbers: list[int], dictionary: TermDictionary, sentences: Floats | None
    ) -> tuple[TermDictionary, Rows]:
        terms, sizes, by_words = self._weigh(dictionary)
        languages = self._terms.languages
        by_sentences = np.empty((len(sizes), 0), np.float32) if sentences is None else sentences
        if not self._base:
            dictionary = self._fit_centroids(dictionary, by_words, by_sentences)
        centroids = np.empty((len(sizes), by_words.shape[1] + by_sentences.shape[1]), np.int8)
        for block in blocks(len(sizes), 4096):
            parts = by_words[block].astype(np.float32), by_sentences[block], languages[block]
            centroids[block] = pack_centroids(centroids_of(*parts, dictionary))
        by_row = np.array(numbers, np.int32), languages, sizes, centroids
        return dictionary, Rows(*by_row, terms.indptr, terms.indices, terms.data)

    def _weigh(self, dictionary: TermDictionary) -> weighting.Weighed:
        streams = self._terms.texts, self._terms.compounds, self._terms.authors
        count, terms = len(streams[0]), []
        sizes = np.empty(count, np.int32)
        centroids = np.empty((count, dictionary.vectors.shape[1]), np.float16)
        for block in streams[0].blocks():
            texts, compounds, authors = (stream[block] for stream in streams)
            part = weighting.weigh_texts(texts, compounds, authors, dictionary, self._tuning)
            terms.append(part.terms)
            sizes[block], centroids[block] = part.sizes, part.centroids
            self._progress("Weighing papers", block.stop, count)
        return weighting.Weighed(vstack(terms, "csr"), sizes, centroids)

    def _fit_centroids(
        self, dictionary: TermDictionary, by_words: Floats, by_sentences: Floats
    ) -> TermDictionary:
        step, count = 1 + len(by_words) // _SPACE_SAMPLE, len(dictionary.text_counts)
        languages, sample = self._terms.languages[::step], by_words[::step].astype(np.float32)
        dictionary = replace(dictionary, centroid_means=language_means(sample, languages, count))
        if by_sentences.shape[1]:
            means, whitening = Space.fit(by_sentences[::step], languages, count, shrinkage=0.5)
            dictionary = replace(dictionary, sentence_means=means, sentence_whitening=whitening)
        return dictionary

    def _term_statistics(self, postings: csr_array) -> dict[str, Any]:
        frequencies = np.diff(postings.indptr).astype(np.int32)
        totals = np.zeros(len(frequencies), np.float32)
        for block in blocks(len(frequencies), 1 << 14):
            totals[block] = postings[block].sum(axis=1, dtype=np.int64) / WEIGHT_UNIT
        if self._base:
            old = len(self._base["term_totals"])
            frequencies[:old] += self._base["document_frequencies"]
            totals[:old] += self._base["term_totals"]
        return {"document_frequencies": frequencies, "term_totals": totals}
