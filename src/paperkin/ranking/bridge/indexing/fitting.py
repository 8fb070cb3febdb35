"""From a corpus to an index: a whole one, or a delta segment that builds on a whole one."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array, vstack

from paperkin.arrays import Floats, Integers, blocks
from paperkin.encoder import Encoder
from paperkin.encoder.word_cache import word_vectors
from paperkin.progress import Progress
from paperkin.ranking.bridge.index import links
from paperkin.ranking.bridge.index.centroids import centroids_of
from paperkin.ranking.bridge.index.cognates import spelling_vectors
from paperkin.ranking.bridge.index.counting import ROWS_AT_ONCE, find_phrases, phrase_words
from paperkin.ranking.bridge.index.dictionary import TermDictionary
from paperkin.ranking.bridge.index.rows import WEIGHT_UNIT, Rows, pack_centroids
from paperkin.ranking.bridge.index.space import Space, language_means
from paperkin.ranking.bridge.index.vocabulary import Vocabulary
from paperkin.ranking.bridge.indexing import weighting
from paperkin.ranking.bridge.indexing.calibration import measure_hubness, measure_lifts
from paperkin.ranking.bridge.indexing.corpus import Corpus
from paperkin.ranking.bridge.indexing.parallel import link_glosses, link_translations
from paperkin.ranking.bridge.tuning import Tuning
from paperkin.store.index_files import Index

_SPACE_SAMPLE = 50_000
_NOTHING: Any = np.empty(0, np.int64)


class Fitting:
    """With a `base`, words are added to its dictionary, and its phrases, spaces and lifts are kept.

    Only the corpus's own texts become rows.
    """

    def __init__(
        self,
        corpus: Corpus,
        base: Index | None,
        encoder: Encoder,
        tuning: Tuning,
        progress: Progress,
    ) -> None:
        self._corpus, self._encoder, self._tuning, self._progress = (
            corpus,
            encoder,
            tuning,
            progress,
        )
        self._base = base.arrays if base else {}
        self._vocabulary = Vocabulary.from_arrays(base.arrays) if base else Vocabulary()
        self._old_words = len(self._vocabulary)
        self._word_of_form = self._vocabulary.absorb(corpus.forms, progress)
        self._texts = corpus.texts.as_words(self._word_of_form)
        self._authors = corpus.authors.as_words(self._word_of_form)
        places = {lang: place for place, lang in enumerate(self._vocabulary.languages)}
        self._languages = np.array([places[lang] for lang in corpus.languages], np.int16)
        self._text_counts = np.bincount(self._languages, minlength=len(places))
        self._text_counts += self._base.get("text_counts", 0)

    def index(self, sentences: Floats | None) -> Index:
        """`sentences` has a vector for each text if the library is deep."""
        words, tuning = self._vocabulary.word_languages, self._tuning
        spreads = weighting.count_spreads(
            self._texts, len(words), self._kept("word_spreads"), tuning
        )
        space, encoded = self._encode(spreads)
        found = self._link(encoded)
        carrying = links.carrying_matrix(found, words, tuning)
        weights = weighting.weigh_words(spreads, carrying, words, self._text_counts, tuning)
        vector_rows = np.full(len(words), -1, np.int32)
        vector_rows[encoded.words] = np.arange(len(encoded.words))
        grams = encoded.spellings.T.tocsr()
        dictionary = TermDictionary(
            self._vocabulary,
            self._text_counts,
            weights,
            *self._phrases(),
            vector_rows=vector_rows,
            encoded_words=encoded.words,
            vectors=encoded.vectors,
            space_means=space.means,
            whitening=space.whitening,
            gram_starts=grams.indptr,
            gram_rows=grams.indices,
            gram_weights=grams.data,
            link_starts=carrying.indptr,
            link_targets=carrying.indices,
            link_weights=carrying.data,
            **{name: self._kept(name) for name in _FROM_ROWS},
        )
        dictionary, rows = self._rows(dictionary, sentences)
        if not self._base:
            dictionary = replace(dictionary, lifts=measure_lifts(rows, dictionary, tuning))
        by_row = rows.weights, rows.terms, rows.starts
        postings = csr_array(by_row, (len(rows), dictionary.term_count)).T.tocsr()
        dictionary = replace(dictionary, **self._term_statistics(postings))
        rows = replace(rows, hubness=measure_hubness(postings, rows.languages, dictionary))
        for_deltas = {
            "word_spreads": spreads,
            **{f"found_{name}": array for name, array in found._asdict().items()},
        }
        inverted = {
            "posting_starts": postings.indptr,
            "posting_rows": postings.indices,
            "posting_weights": postings.data,
        }
        return Index({}, dictionary.arrays() | rows.arrays() | inverted | for_deltas)

    def _kept(self, name: str) -> Any:
        return self._base.get(name, _NOTHING)

    def _phrases(self) -> tuple[Integers, Floats, Floats]:
        if self._base:
            return self._base["phrases"], self._base["phrase_weights"], self._base["phrase_length"]
        phrases, spreads = find_phrases(self._texts)
        languages = self._vocabulary.word_languages[phrase_words(phrases)[0]]
        weights = weighting.rarity(spreads, self._text_counts[languages])
        usual_square = (spreads * weights**2).sum() / max(len(self._texts), 1)
        return phrases, weights, np.array([usual_square**0.5 + 1e-9])

    def _encode(self, spreads: Integers) -> tuple[Space, links.Encoded]:
        lemmas, known = self._vocabulary.lemmas, self._kept("encoded_words")
        wanted = weighting.words_to_encode(
            self._vocabulary, spreads, self._text_counts, self._tuning
        )
        fresh = wanted[~np.isin(wanted, known)]
        if self._base:
            fresh = fresh[np.isin(fresh, self._texts.items)]
        raw = word_vectors(self._encoder, [lemmas[word] for word in fresh], self._progress)
        languages = self._vocabulary.word_languages[fresh]
        if self._base:
            space = Space(self._base["space_means"], self._base["whitening"])
            vectors = np.vstack([self._base["vectors"], space.place(raw, languages)])
        else:
            space = Space.fit(raw, languages, len(self._text_counts))
            vectors = space.place(raw, languages)
        words = np.concatenate([known, fresh])
        return space, links.Encoded(words, vectors, spelling_vectors([lemmas[w] for w in words]))

    def _link(self, encoded: links.Encoded) -> links.Links:
        languages, tuning = self._vocabulary.word_languages, self._tuning
        start = len(self._kept("encoded_words"))
        passages = self._corpus.parallel.as_words(self._word_of_form)
        glosses = self._corpus.glossary.as_words(self._word_of_form)
        found = [
            links.Links(*(self._kept(f"found_{name}") for name in links.Links._fields)),
            *links.link_encoded(encoded, start, languages, tuning, self._progress),
            link_translations(passages, languages, tuning),
            link_glosses(glosses, len(languages)),
        ]
        if len(self._text_counts) > 2:
            lemmas = self._vocabulary.lemmas
            found.append(links.link_namesakes(lemmas, languages, self._old_words, tuning))
        return links.Links.join(*found).strongest(languages, tuning)

    def _rows(
        self, dictionary: TermDictionary, sentences: Floats | None
    ) -> tuple[TermDictionary, Rows]:
        terms, sizes, by_words = self._weigh(dictionary)
        by_sentences = np.empty((len(sizes), 0), np.float32) if sentences is None else sentences
        if not self._base:
            dictionary = self._fit_centroids(dictionary, by_words, by_sentences)
        centroids = np.empty((len(sizes), by_words.shape[1] + by_sentences.shape[1]), np.int8)
        for block in blocks(len(sizes), ROWS_AT_ONCE):
            parts = by_words[block].astype(np.float32), by_sentences[block], self._languages[block]
            centroids[block] = pack_centroids(centroids_of(*parts, dictionary, self._tuning))
        numbers = np.array(self._corpus.numbers, np.int32)
        by_row = (
            numbers,
            self._languages,
            sizes,
            centroids,
            np.empty((len(sizes), 0), np.float16),
        )
        return dictionary, Rows(*by_row, terms.indptr, terms.indices, terms.data)

    def _weigh(self, dictionary: TermDictionary) -> weighting.Weighed:
        count, terms = len(self._texts), []
        sizes = np.empty(count, np.int32)
        centroids = np.empty((count, dictionary.vectors.shape[1]), np.float16)
        for block in list(blocks(count, ROWS_AT_ONCE)) or [slice(0, 0)]:
            texts, authors = self._texts[block], self._authors[block]
            part = weighting.weigh_texts(texts, authors, dictionary, self._tuning)
            terms.append(part.terms)
            sizes[block], centroids[block] = part.sizes, part.centroids
            self._progress("Weighing papers", block.stop, count)
        return weighting.Weighed(vstack(terms, "csr"), sizes, centroids)

    def _fit_centroids(
        self, dictionary: TermDictionary, by_words: Floats, by_sentences: Floats
    ) -> TermDictionary:
        step, count = 1 + len(by_words) // _SPACE_SAMPLE, len(self._text_counts)
        languages, sample = self._languages[::step], by_words[::step].astype(np.float32)
        overall = sample.sum(axis=0) / (len(sample) + 5)
        dictionary = replace(
            dictionary, centroid_means=language_means(sample, languages, count, overall, 5)
        )
        if by_sentences.shape[1]:
            means, whitening = Space.fit(by_sentences[::step], languages, count, shrinkage=0.5)
            dictionary = replace(dictionary, sentence_means=means, sentence_whitening=whitening)
        return dictionary

    def _term_statistics(self, postings: csr_array) -> dict[str, Any]:
        spreads = np.diff(postings.indptr).astype(np.int32)
        totals = np.zeros(len(spreads), np.float32)
        for block in blocks(len(spreads), 1 << 14):
            totals[block] = postings[block].sum(axis=1, dtype=np.int64) / WEIGHT_UNIT
        old = len(self._kept("document_frequencies"))
        spreads[:old] += self._kept("document_frequencies")
        totals[:old] += self._kept("term_totals")
        return {"document_frequencies": spreads, "term_totals": totals}


_FROM_ROWS = (
    *("term_totals", "document_frequencies", "centroid_means"),
    *("sentence_means", "sentence_whitening", "lifts"),
)
