"""Running a built model on all cores."""

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from paperkin.arrays import Floats, blocks, unit
from paperkin.encoder.built import ModelFacts, read_facts, read_graph, read_tables
from paperkin.encoder.cache import DEFAULT_MODEL, load_built, model_folder
from paperkin.mapped_files import MODEL_TABLES
from paperkin.progress import Progress, silent

if TYPE_CHECKING:
    from paperkin.encoder.tokens import Tokens

# Small enough for a batch's activations to stay in a core's own cache.
_BATCH_TOKENS = 192
_TEXTS_AT_ONCE = 20_000

_Loaded = TypeVar("_Loaded")


class Encoder:
    """A hub model by name, or a local folder. Nothing is loaded until it is needed."""

    def __init__(self, model: str = DEFAULT_MODEL) -> None:
        self.model = model
        self._maps: dict[str, tuple[int, Any]] = {}

    @cached_property
    def folder(self) -> Path:
        return model_folder(self.model)

    @property
    def revision(self) -> str:
        """The default model's commit, or a digest of all that decides another's vectors."""
        return self._facts.revision

    @property
    def width(self) -> int:
        return self._facts.width

    def encode(
        self, texts: Sequence[str], progress: Progress = silent, *, are_words: bool = False
    ) -> Floats:
        """A unit vector per text. A text is cut at the model's limit: 128 tokens by default."""
        vectors = np.empty((len(texts), self.width), np.float32)
        done = 0
        for block in blocks(len(texts), _TEXTS_AT_ONCE):
            batches, inputs = self._batched(texts[block], are_words)
            # One-thread runs side by side beat a run that splits each small product among cores.
            pool = ThreadPoolExecutor(core_count())
            try:
                for batch, pooled in zip(batches, pool.map(self._runner(), inputs), strict=True):
                    vectors[block][batch] = pooled
                    done += len(batch)
                    progress("Encoding words" if are_words else "Encoding", done, len(texts))
            finally:
                pool.shutdown(cancel_futures=True)
        return unit(vectors)

    def start_words(
        self, words: Sequence[str], pool: Executor
    ) -> list[tuple[list[int], Future[Floats]]]:
        """Each batch's rows, and their vectors to come, which are not yet of unit length.

        All but the model's run is done here: each step in the pool would wait for Python's lock.
        """
        session, tables = self._session, self._tables
        return [
            (rows, pool.submit(_run, session, _embedded(tokens, *tables)))
            for rows, tokens in zip(*self._batched(words, True), strict=True)
        ]

    def encode_groups(self, groups: Sequence[Sequence[str]]) -> Floats:
        """For each group of texts, the unit mean of their vectors."""
        groups = [group or [""] for group in groups]
        starts = np.cumsum([0, *map(len, groups[:-1])])
        return unit(np.add.reduceat(self.encode(list(chain.from_iterable(groups))), starts))

    def embed(self, tokens: Any) -> Floats:
        """The model's input vector for each token id, before any layer has seen it."""
        codes, scales, _ = self._tables
        embedded: Floats = codes[tokens] * scales[tokens][..., None]
        return embedded

    @property
    def tokens(self) -> "Tokens":
        from paperkin.encoder.tokens import Tokens

        limit = len(self._tables[2])
        return self._mapped("tokens", lambda folder: Tokens(folder, limit))

    @property
    def _tables(self) -> tuple[Any, ...]:
        names = ("embeddings", "embedding_scales", "positions")
        return self._mapped("tables", lambda folder: read_tables(folder, *names))

    @cached_property
    def _facts(self) -> ModelFacts:
        return load_built(self.model, self.folder, read_facts)

    @cached_property
    def _session(self) -> Any:
        return self._load(read_graph)

    def _runner(self) -> Callable[[Any], Any]:
        session, tables = self._session, self._tables
        return lambda tokens: _run(session, _embedded(tokens, *tables))

    def _batched(self, texts: Sequence[str], are_words: bool) -> tuple[list[list[int]], list[Any]]:
        """Each batch's rows, and its token ids."""
        tokens = self.tokens([self._facts.prompt + text for text in texts], are_words=are_words)
        batches = _batches(tokens)
        return batches, [np.array([tokens[row] for row in batch]) for batch in batches]

    def _mapped(self, name: str, load: Callable[[Path], _Loaded]) -> _Loaded:
        cuts = MODEL_TABLES.count_cuts()
        if name not in self._maps or self._maps[name][0] != cuts:
            self._maps[name] = cuts, self._load(load)
        loaded: _Loaded = self._maps[name][1]
        return loaded

    def _load(self, load: Callable[[Path], _Loaded]) -> _Loaded:
        """The revision is written last: without it, the other files may be of two builds."""
        return load_built(self.model, self.folder, lambda at: (read_facts(at), load(at))[1])


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _embedded(tokens: Any, codes: Any, scales: Any, positions: Any) -> Any:
    return codes[tokens] * scales[tokens][..., None] + positions[: tokens.shape[1]]


def _run(session: Any, embedded: Any) -> Any:
    return session.run(None, {"tokens": embedded})[0]


def _batches(tokens: list[list[int]]) -> list[list[int]]:
    """Rows of equal length, with short and long batches interleaved to keep estimates steady."""
    by_length = defaultdict(list)
    for row, ids in enumerate(tokens):
        by_length[len(ids)].append(row)
    return sorted(
        rows[block]
        for length, rows in by_length.items()
        for block in blocks(len(rows), max(1, _BATCH_TOKENS // length))
    )
