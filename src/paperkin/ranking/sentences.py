"""The encoder baseline: a paper is the mean of its sentences' vectors, centred per language."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from paperkin.arrays import Floats, unit
from paperkin.digests import value_digest
from paperkin.encoder import Encoder
from paperkin.papers import Paper, Text
from paperkin.progress import Progress
from paperkin.ranking.dense import DenseRanker, fullest_first
from paperkin.ranking.method import Ranker
from paperkin.store.catalogue import Catalogue
from paperkin.store.index_files import Index, pack_strings, read_index, unpack_strings, write_index
from paperkin.text.sentences import sentences

MAX_SENTENCES = 200
_PAPERS_AT_ONCE = 128
# A language's mean leans on the library's as if by this many papers, and the library's on zero.
# Otherwise centring would leave nothing of a language's only paper.
_PRIOR_PAPERS = 2
_ANY_LANGUAGE = ""


class SentenceVectors:
    def __init__(self, model: str, memory: Path) -> None:
        self._encoder = Encoder(model)
        self._memory = memory

    @property
    def settings(self) -> Mapping[str, Any]:
        model, revision = self._encoder.model, self._encoder.revision
        return {"kind": "encoder", "version": 1, "model": model, "revision": revision}

    def build(self, catalogue: Catalogue, progress: Progress) -> Index:
        """Encodes only the texts that the last build did not see."""
        known = _recall(self._memory, self.settings)
        numbers, languages, digests = [], [], []
        new: dict[str, Text] = {}
        for number, paper in catalogue.papers():
            text = fullest_first(paper)[0]
            numbers.append(number)
            languages.append(text.lang)
            digests.append(value_digest([text.title, text.abstract, text.keywords, text.body]))
            if digests[-1] not in known:
                new[digests[-1]] = text
        known.update(zip(new, self._encode_all(list(new.values()), progress), strict=True))
        vectors = np.array([known[d] for d in digests], np.float16).reshape(-1, self._encoder.width)
        known.clear()  # Windows cannot replace a file while it is mapped.
        memory = Index(self.settings, {"digests": pack_strings(digests), "vectors": vectors})
        with suppress(OSError):  # Losing it costs only time.
            write_index(self._memory, memory)
        return _centred(numbers, languages, vectors.astype(np.float32))

    def build_delta(self, base: Index, since: int, catalogue: Catalogue) -> Index | None:
        return None  # New papers move their language's mean, and with it every vector.

    def ranker(self, base: Index, delta: Index | None) -> Ranker:
        means = dict(zip(base.facts["languages"], base.arrays["means"], strict=True))

        def embed(subject: Paper | Text) -> Floats:
            text = fullest_first(subject)[0]
            return unit(self._encode([text])[0] - means.get(text.lang, means[_ANY_LANGUAGE]))

        return DenseRanker(base.arrays["numbers"], base.arrays["vectors"], embed)

    def _encode_all(self, texts: list[Text], progress: Progress) -> list[Floats]:
        vectors: list[Floats] = []
        while batch := texts[len(vectors) : len(vectors) + _PAPERS_AT_ONCE]:
            progress("Encoding papers", len(vectors), len(texts))
            vectors.extend(self._encode(batch))
        progress("Encoding papers", len(texts), len(texts))
        return vectors

    def _encode(self, texts: list[Text]) -> Floats:
        groups = [list(islice(sentences(text), MAX_SENTENCES)) for text in texts]
        return self._encoder.encode_groups(groups).astype(np.float16)


def _centred(numbers: list[int], languages: list[str], vectors: Floats) -> Index:
    """Subtract each language's mean, which says how a paper is written, not what it is about."""
    overall = vectors.sum(axis=0) / (len(vectors) + _PRIOR_PAPERS)
    means = {_ANY_LANGUAGE: overall}
    for lang in sorted(set(languages)):
        rows = np.array(languages) == lang
        total = vectors[rows].sum(axis=0) + _PRIOR_PAPERS * overall
        means[lang] = total / (int(rows.sum()) + _PRIOR_PAPERS)
        vectors[rows] -= means[lang]
    arrays = {
        "numbers": np.array(numbers, np.int64),
        "vectors": unit(vectors),
        "means": np.array(list(means.values())),
    }
    return Index({"languages": list(means)}, arrays)


def _recall(path: Path, settings: Mapping[str, Any]) -> dict[str, Floats]:
    stored = read_index(path)
    if stored is None or stored.facts != settings:
        return {}
    return dict(
        zip(unpack_strings(stored.arrays["digests"]), stored.arrays["vectors"], strict=True)
    )
