"""The term bridge behind the Method seam."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import asdict
from itertools import islice
from typing import Any, NamedTuple, cast

import numpy as np

from paperkin.arrays import Floats, blocks
from paperkin.encoder import Encoder
from paperkin.papers import Paper, Text
from paperkin.progress import Progress, silent
from paperkin.ranking.bridge.index.centroids import sentence_vectors
from paperkin.ranking.bridge.querying.postings import EmbeddedSource, Segments
from paperkin.ranking.bridge.querying.ranker import BridgeRanker
from paperkin.ranking.bridge.tuning import Tuning
from paperkin.ranking.method import Match, Ranker, Select
from paperkin.ranking.query import Query
from paperkin.selection import Selection
from paperkin.store.catalogue import Catalogue
from paperkin.store.index_files import Index, unpack_strings
from paperkin.terms.built_in import built_in_termbase, lexicon_digest
from paperkin.terms.entries import TermEntry
from paperkin.terms.termbase import Termbase

# Raise it when an index's arrays, or the way that they are computed, change.
VERSION = 8
REFIT_SHARE = 0.1
"""The share of the papers that may be added, changed or removed before the whole is refitted."""
_LEAST_FOR_DELTA = 300
_TELLING_PAPERS = 2000


class EmbeddedRanker(NamedTuple):
    bridge: BridgeRanker
    segments: Segments

    def rank(self, query: Query, selection: Selection, top: int, select: Select) -> list[Match]:
        return self.bridge.rank(query, selection, top, EmbeddedSource(self.segments, select))


class Bridge:
    def __init__(
        self,
        model: str,
        entries: Callable[[], Sequence[TermEntry]] = tuple,
        *,
        deep: bool = False,
        lexicon: bool = True,
        tuning: Tuning = Tuning(),  # noqa: B008 - frozen
    ) -> None:
        """`entries` reads the user's own terms. They change with the library's revision."""
        self.encoder, self.tuning = Encoder(model), tuning
        self._entries, self._deep, self._lexicon = entries, deep, lexicon

    @property
    def settings(self) -> Mapping[str, Any]:
        return {
            "kind": "bridge",
            "version": VERSION,
            "model": self.encoder.model,
            "revision": self.encoder.revision,
            "lexicon": self._lexicon and lexicon_digest(),
            "deep": self._deep,
            "tuning": asdict(self.tuning),
        }

    def build(self, catalogue: Catalogue, progress: Progress) -> Index:
        return cast(Index, self.fit(catalogue.papers(), len(catalogue), progress))

    def anticipating(self, catalogue: Catalogue) -> AbstractContextManager[None]:
        """Work towards a first build while more papers are stored. It downloads nothing."""
        from paperkin.ranking.bridge.indexing.forecast import caching_likely_words

        if not self.encoder.folder.is_dir():
            return nullcontext()
        sample = islice(catalogue.papers(), _TELLING_PAPERS)
        return caching_likely_words(sample, self.encoder, self.tuning)

    def build_delta(self, base: Index, since: int, catalogue: Catalogue) -> Index | None:
        fitted = base.facts["papers"]
        allowance = int(REFIT_SHARE * fitted)
        if fitted < _LEAST_FOR_DELTA:
            return None
        written = list(islice(catalogue.papers(since), allowance + 1))
        added = sum(number > base.arrays["row_numbers"][-1] for number, _ in written)
        removed = max(fitted + added - len(catalogue), 0)
        languages = {text.lang for _, paper in written for text in paper.texts}
        is_new_language = not languages <= set(unpack_strings(base.arrays["languages"]))
        if is_new_language or len(written) + removed > allowance:
            return None
        return self.fit(written, len(written), silent, base)

    def fit(
        self,
        papers: Iterable[tuple[int, Paper]],
        count: int,
        progress: Progress,
        base: Index | None = None,
    ) -> Index | None:
        """Index `count` papers, in the order of their numbers. None if `base` cannot stay."""
        from paperkin.encoder.head_start import HeadStart
        from paperkin.ranking.bridge.indexing.corpus import Corpus
        from paperkin.ranking.bridge.indexing.fitting import Fitting
        from paperkin.ranking.bridge.indexing.forecast import look_ahead
        from paperkin.ranking.bridge.indexing.terms import CorpusTerms

        corpus = Corpus()
        texts: list[Text] = []
        with closing(HeadStart(self.encoder)) as head_start:
            for done, (number, paper) in enumerate(papers, 1):
                corpus.add(number, paper)
                texts += paper.texts if self._deep else ()
                if not done % 256 or done == count:
                    progress("Indexing papers", done, count)
                    if not base and done >= 256 and (done.bit_count() == 1 or done == count):
                        look_ahead(corpus, head_start, self.tuning)
            kept = base.arrays if base else {}
            lexicon = built_in_termbase() if self._lexicon else Termbase.of(())
            terms = CorpusTerms(corpus, kept, lexicon, self._entries(), progress)
            if terms.lacks_postings():
                return None
            sentences = self._sentences(texts, progress) if self._deep else None
            fitting = Fitting(terms, kept, self.tuning, progress)
            return Index({"papers": count}, fitting.arrays(corpus.numbers, head_start, sentences))

    def ranker(self, base: Index, delta: Index | None) -> Ranker:
        ranker = BridgeRanker((delta or base).arrays, self.encoder, self.tuning)
        return EmbeddedRanker(ranker, Segments(base, delta))

    def _sentences(self, texts: list[Text], progress: Progress) -> Floats:
        vectors = np.empty((len(texts), self.encoder.width), np.float32)
        for block in blocks(len(texts), 128):
            vectors[block] = sentence_vectors(self.encoder, texts[block])
            progress("Encoding sentences", block.stop, len(texts))
        return vectors
