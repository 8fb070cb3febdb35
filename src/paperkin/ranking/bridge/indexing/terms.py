"""A corpus's words and compounds, and all that links them: the first half of an index."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from paperkin.arrays import Floats, Integers
from paperkin.encoder.head_start import HeadStart
from paperkin.encoder.word_cache import word_vectors
from paperkin.progress import Progress
from paperkin.ranking.bridge.index.cognates import spelling_vectors
from paperkin.ranking.bridge.index.compounds import KeyTable
from paperkin.ranking.bridge.index.links import Links
from paperkin.ranking.bridge.index.space import Space
from paperkin.ranking.bridge.index.streams import Stream
from paperkin.ranking.bridge.index.vocabulary import COMPOUND, Vocabulary
from paperkin.ranking.bridge.indexing import guessing, learning, weighting
from paperkin.ranking.bridge.indexing.corpus import Corpus
from paperkin.ranking.bridge.indexing.listing import Listing
from paperkin.ranking.bridge.indexing.translating import BLOCKED, translation_table
from paperkin.ranking.bridge.tuning import Tuning
from paperkin.store.index_files import pack_strings, unpack_strings
from paperkin.terms.entries import TermEntry
from paperkin.terms.evidence import Evidence
from paperkin.terms.termbase import Concept, Termbase
from paperkin.text.lemmas import citation_form

_GROUPS = {"user": Evidence.USER, "imported": Evidence.IMPORTED, "blocked": BLOCKED}
_NOTHING: Any = np.empty(0, np.int64)


class WordsToEncode(NamedTuple):
    readable: Integers
    """All that could be, the most needed first."""
    fresh: Integers
    """Those that are to be, and are not in the base."""
    read: list[str]
    """The fresh ones as the encoder reads them."""


class CorpusTerms:
    """With the arrays of a `base`, its vocabulary, space and links are kept and added to."""

    def __init__(
        self,
        corpus: Corpus,
        base: Mapping[str, Any],
        lexicon: Termbase,
        entries: Sequence[TermEntry],
        progress: Progress,
    ) -> None:
        self._corpus, self._base, self._progress = corpus, base, progress
        self.vocabulary = vocabulary = Vocabulary.from_arrays(base) if base else Vocabulary()
        self._old_words = len(vocabulary)
        counts = corpus.form_counts()
        words = vocabulary.absorb(corpus.forms, corpus.capitalised(counts), progress)
        ascending = counts.argsort(kind="stable")
        self._commonest_forms = np.zeros(len(vocabulary) + 1, np.intp)
        self._commonest_forms[words[ascending]] = ascending
        self.texts, self.authors = corpus.texts.as_words(words), corpus.authors.as_words(words)
        self._parallel = corpus.parallel.as_words(words)
        self._keywords = corpus.keywords.as_words(words)

        self._own = Listing.of(_termbase(entries), vocabulary, any_case=True)
        self._lexicon = Listing.of(lexicon, vocabulary, any_case=False)
        self._keyword_terms = learning.as_terms(
            self._keywords, corpus.keyword_spellings, vocabulary
        )
        self._definitions = learning.link_definitions(corpus.definitions, vocabulary)
        compounds = np.flatnonzero(vocabulary.kinds == COMPOUND)
        self._compounds = KeyTable(vocabulary.keys[compounds], compounds)
        self.compounds = self._compounds.compounds_in(self.texts, vocabulary.keys)

        places = {lang: place for place, lang in enumerate(vocabulary.languages)}
        self.languages = np.array([places[lang] for lang in corpus.languages], np.int16)
        self.text_counts = np.bincount(self.languages, minlength=len(places))
        self.text_counts += base.get("text_counts", 0)
        parts = [self.texts, self.compounds, self.authors]
        self._frequencies = weighting.count_documents(parts, len(vocabulary))
        self._frequencies[: self._old_words] += self._kept("word_frequencies")

    def lacks_postings(self) -> bool:
        """Whether the user has named a compound that the base's texts were never searched for."""
        vocabulary, words = self.vocabulary, self._own.words
        fresh = words[(words >= self._old_words) & (self._own.termbase.groups != BLOCKED)]
        parts = Stream(vocabulary.parts, vocabulary.part_starts).take(fresh)
        old = np.bincount(parts.owners, parts.items < self._old_words, len(parts))
        return bool(((old == parts.sizes) & (old > 0)).any())

    def arrays(
        self, wanted: WordsToEncode, head_start: HeadStart, tuning: Tuning
    ) -> dict[str, Any]:
        """The dictionary's arrays that words alone decide, and those that a delta builds on."""
        vocabulary, frequencies = self.vocabulary, self._frequencies
        known = self._kept("encoded_words")
        encoded = np.concatenate([known, wanted.fresh])
        vector_rows = np.full(len(vocabulary), -1, np.int32)
        vector_rows[encoded] = np.arange(len(encoded))
        spelled = np.union1d(encoded, wanted.readable[: tuning.most_encoded])
        spellings = spelling_vectors([vocabulary.lemmas[word] for word in spelled.tolist()])
        is_rare = (vector_rows[spelled] < 0) & (spelled >= self._old_words)
        by_spelling = [*guessing.link_rare(spelled, spellings, is_rare, vocabulary, tuning)]
        if len(self.text_counts) > 2:
            by_spelling.append(guessing.link_namesakes(vocabulary, tuning))
        relatives = guessing.link_relatives(vocabulary, tuning)

        # The head start runs until here, so whatever needs no vectors comes first.
        space, vectors = self._encode(wanted, head_start)
        by_encoded = encoded, vectors, spellings[spelled.searchsorted(encoded)], len(known)
        found = Links.join(
            Links(*(self._kept(f"found_{name}") for name in Links._fields)),
            *guessing.link_encoded(*by_encoded, vocabulary, tuning, self._progress),
            *by_spelling,
            *self._learnt(encoded, vectors, tuning),
        ).strongest(vocabulary.word_languages, tuning.links_per_word)
        listings = self._lexicon, self._own
        table = translation_table(found, relatives, *listings, vocabulary, frequencies, tuning)
        links, row_count = table.links, len(vocabulary) + len(table.outside_keys)
        grams = spellings.T.tocsr()
        listed = {lang for each in listings for lang in unpack_strings(each.termbase.languages)}
        return {
            "text_counts": self.text_counts,
            "word_weights": weighting.weigh_words(
                frequencies, links, vocabulary, self.text_counts, row_count, tuning
            ),
            "vector_rows": vector_rows,
            "encoded_words": encoded,
            "vectors": vectors,
            "space_means": space.means,
            "whitening": space.whitening,
            "gram_starts": grams.indptr,
            "gram_words": spelled[grams.indices].astype(grams.indptr.dtype),
            "gram_weights": grams.data,
            "link_starts": links.first.searchsorted(np.arange(row_count + 1)).astype(np.int32),
            "link_targets": links.second.astype(np.int32),
            "link_weights": links.strengths.astype(np.float32),
            "link_evidence": links.evidence.astype(np.int8),
            "outside_keys": table.outside_keys,
            "outside_languages": pack_strings(sorted(listed)),
            "blocked_pairs": table.blocked_pairs,
            "word_frequencies": frequencies,
            **{f"found_{name}": array for name, array in found._asdict().items()},
        }

    def _kept(self, name: str) -> Any:
        return self._base.get(name, _NOTHING)

    def words_to_encode(self, tuning: Tuning) -> WordsToEncode:
        """Most of a large vocabulary is in one text or two, and links nothing."""
        readable = weighting.readable_words(self.vocabulary, self._frequencies, self.text_counts)
        common = np.count_nonzero(self._frequencies[readable] > 2)
        wanted = np.sort(readable[: np.clip(common, tuning.least_encoded, tuning.most_encoded)])
        known = self._kept("encoded_words")
        fresh = wanted[~np.isin(wanted, known)]
        if self._base:
            fresh = fresh[np.isin(fresh, self.texts.items)]
        forms = {
            n: (f, lang) for lang, table in self._corpus.forms.items() for f, n in table.items()
        }
        commonest = map(forms.__getitem__, self._commonest_forms[fresh].tolist())
        lemmas = map(self.vocabulary.lemmas.__getitem__, fresh.tolist())
        read = [
            citation_form(f, lemma, lang)
            for (f, lang), lemma in zip(commonest, lemmas, strict=True)
        ]
        return WordsToEncode(readable, fresh, read)

    def _encode(self, wanted: WordsToEncode, head_start: HeadStart) -> tuple[Space, Floats]:
        raw = word_vectors(head_start.encoder, wanted.read, self._progress, head_start.finish())
        languages = self.vocabulary.word_languages[wanted.fresh]
        if not self._base:
            space = Space.fit(raw, languages, len(self.text_counts))
            return space, space.place(raw, languages)
        space = Space(self._base["space_means"], self._base["whitening"])
        return space, np.vstack([self._base["vectors"], space.place(raw, languages)])

    def _learnt(self, encoded: Integers, vectors: Floats, tuning: Tuning) -> list[Links]:
        keywords, vocabulary = self._keywords.without_ignored(), self.vocabulary
        if not len(keywords) and not len(self._parallel):
            return [self._definitions]
        cells = np.ones(len(keywords.items), np.float32), keywords.items, keywords.starts
        words = csr_array(cells, (len(keywords), len(vocabulary)))[:, encoded]
        pairs = learning.align_keywords(words, vectors, self._corpus.keyword_lists, tuning)
        aligned = keywords.take(pairs.ravel())
        compounds = self._compounds.compounds_in(self._parallel, vocabulary.keys)
        count = len(self._parallel)
        owners = self._parallel.owners, compounds.owners, aligned.owners + count
        items = self._parallel.items, compounds.items, aligned.items
        passages = Stream.of(np.concatenate(owners), np.concatenate(items), count + len(aligned))
        return [
            self._definitions,
            learning.link_keywords(self._keyword_terms[pairs]),
            learning.link_translations(passages, vocabulary.word_languages, tuning),
        ]


def _termbase(entries: Sequence[TermEntry]) -> Termbase:
    return Termbase.of(
        Concept([(e.term_lang, e.term), (e.translation_lang, e.translation)], _GROUPS[e.kind])
        for e in entries
    )
