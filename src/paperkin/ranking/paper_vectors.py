"""The methods that make each paper's vector on its own: averaged word vectors, imported ones."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, Protocol

import numpy as np

from paperkin.arrays import Floats, unit
from paperkin.papers import Paper, Text
from paperkin.progress import Progress, silent
from paperkin.ranking.dense import DenseRanker
from paperkin.ranking.method import Ranker
from paperkin.store.catalogue import Catalogue
from paperkin.store.index_files import Index

_PAPERS_AT_ONCE = 50
_MOST_IN_DELTA = 500
_MOST_NAMED = 5

log = logging.getLogger(__name__)


class Embedder(Protocol):
    @property
    def lacking(self) -> str:
        """What is wrong when a paper gets no vector, as in "knows no word of"."""

    def prepare(self, progress: Progress) -> None:
        """Do any long work that `embed` would otherwise do unseen."""

    def embed(self, subjects: Sequence[Paper | Text]) -> list[tuple[str, Floats | None]]:
        """For each paper or typed text, the language that it was read in and its vector, if any."""


class PaperVectors:
    """An index holds uncentred vectors, so that a delta segment can join it before centring."""

    def __init__(
        self, name: str, embedder: Embedder, settings: Mapping[str, Any], *, centre: bool
    ) -> None:
        self._embedder = embedder
        self.settings = settings
        self._centre = centre
        self._complaint = f"The method {name} {embedder.lacking}"

    def build(self, catalogue: Catalogue, progress: Progress) -> Index:
        self._embedder.prepare(progress)
        return self._index(catalogue.papers(), len(catalogue), progress)

    def build_delta(self, base: Index, since: int, catalogue: Catalogue) -> Index | None:
        written = list(islice(catalogue.papers(since), _MOST_IN_DELTA + 1))
        if len(written) > _MOST_IN_DELTA or not len(base.arrays["numbers"]):
            return None
        added = self._index(written, len(written), silent)
        unchanged = set(catalogue.numbers()) - {number for number, _ in written}
        kept = np.isin(base.arrays["numbers"], list(unchanged))
        return Index(added.facts, {**added.arrays, "kept": kept})

    def ranker(self, base: Index, delta: Index | None) -> Ranker:
        numbers, languages, vectors = _merged(base, delta)
        means = _language_means(languages, vectors) if self._centre else {}
        if means:
            vectors = unit(vectors - np.array([means[lang] for lang in languages.tolist()]))
        unseen_mean = np.mean(list(means.values()), axis=0) if means else 0
        unembedded = 0

        def embed(subject: Paper | Text) -> Floats:
            nonlocal unembedded
            lang, vector = self._embedder.embed([subject])[0]
            if vector is not None:
                return unit(unit(vector) - means.get(lang, unseen_mean))
            if (unembedded := unembedded + 1) <= _MOST_NAMED:
                name = subject.id if isinstance(subject, Paper) else ""
                log.warning("%s %s.", self._complaint, name or "the query")
            return np.zeros(vectors.shape[1], np.float32)

        return DenseRanker(numbers, vectors, embed)

    def _index(self, papers: Iterable[tuple[int, Paper]], total: int, progress: Progress) -> Index:
        numbers, languages, vectors, left_out = [], [], [], []
        remaining = iter(papers)
        while batch := list(islice(remaining, _PAPERS_AT_ONCE)):
            embedded = self._embedder.embed([paper for _, paper in batch])
            for (number, paper), (lang, vector) in zip(batch, embedded, strict=True):
                if vector is None:
                    left_out.append(paper.id)
                else:
                    numbers.append(number)
                    languages.append(lang)
                    vectors.append(unit(vector))
            progress("Making paper vectors", len(numbers) + len(left_out), total)
        if left_out:
            named = ", ".join(left_out[:_MOST_NAMED]) + ", ..." * (len(left_out) > _MOST_NAMED)
            message = "%s %s of the papers, and never returns them: %s"
            log.warning(message, self._complaint, f"{len(left_out):,}", named)
        arrays = {
            "numbers": np.array(numbers, np.int64),
            "languages": np.array(languages, str),
            "vectors": np.array(vectors, np.float32, ndmin=2)[: len(vectors)],
        }
        return Index({}, arrays)


def _merged(base: Index, delta: Index | None) -> tuple[Any, ...]:
    names = ("numbers", "languages", "vectors")
    columns = [base.arrays[name] for name in names]
    if delta is None:
        return tuple(columns)
    columns = [column[delta.arrays["kept"]] for column in columns]
    if len(delta.arrays["numbers"]):
        columns = [
            np.concatenate((column, delta.arrays[name]))
            for name, column in zip(names, columns, strict=True)
        ]
    order = columns[0].argsort()
    return tuple(column[order] for column in columns)


def _language_means(languages: Any, vectors: Floats) -> dict[str, Floats]:
    """Its own mean would leave nothing of a language's only paper, so that takes the library's."""
    if len(vectors) < 2:
        return {}
    groups = {lang: vectors[languages == lang] for lang in np.unique(languages).tolist()}
    return {
        lang: (group if len(group) > 1 else vectors).mean(axis=0) for lang, group in groups.items()
    }
