"""Running a built model on all cores."""

import os
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from paperkin.arrays import Floats, blocks, unit
from paperkin.encoder.cache import built_model
from paperkin.progress import Progress, silent

if TYPE_CHECKING:
    from paperkin.encoder.tokens import Tokens

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# Small enough for a batch's activations to stay in a core's own cache.
_BATCH_TOKENS = 192
_TEXTS_AT_ONCE = 20_000


class Encoder:
    """A hub model by name, or a local folder. Nothing is loaded until it is needed."""

    def __init__(self, model: str = DEFAULT_MODEL) -> None:
        self.model = model

    @cached_property
    def folder(self) -> Path:
        return built_model(self.model)

    @cached_property
    def revision(self) -> str:
        """The hub's commit, or a digest of the local weights."""
        return (self.folder / "revision").read_text("ascii")

    @property
    def width(self) -> int:
        return int(self._tables[2].shape[1])

    def encode(
        self, texts: Sequence[str], progress: Progress = silent, *, are_words: bool = False
    ) -> Floats:
        """A unit vector per text. A text is cut at the model's limit: 128 tokens by default."""
        vectors = np.empty((len(texts), self.width), np.float32)
        done = 0
        for block in blocks(len(texts), _TEXTS_AT_ONCE):
            tokens = self.tokens(texts[block], are_words=are_words)
            batches = _batches(tokens)
            inputs = [np.array([tokens[row] for row in batch]) for batch in batches]
            # One-thread runs side by side beat a run that splits each small product among cores.
            pool = ThreadPoolExecutor(core_count())
            try:
                for batch, pooled in zip(batches, pool.map(self._runner, inputs), strict=True):
                    vectors[block][batch] = pooled
                    done += len(batch)
                    progress("Encoding words" if are_words else "Encoding", done, len(texts))
            finally:
                pool.shutdown(cancel_futures=True)
        return unit(vectors)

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

    @cached_property
    def tokens(self) -> "Tokens":
        from paperkin.encoder.tokens import Tokens

        return Tokens(self.folder, limit=len(self._tables[2]))

    @cached_property
    def _tables(self) -> tuple[Any, ...]:
        names = ("embeddings", "embedding_scales", "positions")
        return tuple(np.asarray(np.load(self.folder / f"{n}.npy", mmap_mode="r")) for n in names)

    @cached_property
    def _runner(self) -> Any:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        graph = str(self.folder / "graph.onnx")
        session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        positions = self._tables[2]

        def run(tokens: Any) -> Any:
            embedded = self.embed(tokens) + positions[: tokens.shape[1]]
            return session.run(None, {"tokens": embedded})[0]

        return run


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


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
