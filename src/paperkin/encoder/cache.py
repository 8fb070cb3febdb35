"""Where built models are kept, and building one there on first use."""

import hashlib
import os
import re
import shutil
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from paperkin.arrays import quantise_rows
from paperkin.digests import file_digest
from paperkin.errors import UnavailableError
from paperkin.paths import user_path

# Raise it when the files below, or the vectors that they give, change.
_LAYOUT = 1


def cache_folder() -> Path:
    return Path(os.environ.get("PAPERKIN_CACHE") or user_cache_path("paperkin", appauthor=False))


def built_model(model: str) -> Path:
    """The folder of the built model. Once it exists, the network is never asked again."""
    local = user_path(model)
    if local.is_absolute() and not local.is_dir():
        raise UnavailableError(f"The model folder {model} does not exist.")
    stamp = _fingerprint(local) if local.is_dir() else hashlib.sha256(model.encode()).hexdigest()
    name = re.sub(r"[^\w.-]", "_", local.name)[:60]
    folder = cache_folder() / "models" / f"{name}-{stamp[:12]}-{_LAYOUT}"
    if not folder.is_dir():
        from filelock import FileLock

        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                _build(model, local if local.is_dir() else None, folder)
    return folder


def _fingerprint(folder: Path) -> str:
    files = sorted(path for path in folder.iterdir() if path.suffix in (".json", ".safetensors"))
    listing = [
        (str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns) for path in files
    ]
    return hashlib.sha256(ascii(listing).encode()).hexdigest()


def _build(model: str, local: Path | None, folder: Path) -> None:
    from paperkin.encoder.checkpoint import Checkpoint, download
    from paperkin.encoder.graph import build_graph
    from paperkin.encoder.tokens import prepare_tokens

    source = local or download(model)
    checkpoint = Checkpoint.read(source, model)
    unfinished = folder.with_name(f"{folder.name}.part")
    shutil.rmtree(unfinished, ignore_errors=True)
    unfinished.mkdir()
    (unfinished / "graph.onnx").write_bytes(build_graph(checkpoint))
    # Four fifths of the model: outside the graph it is mapped, and only rows in use are read.
    codes, scales = quantise_rows(checkpoint.tensor("embeddings.word_embeddings.weight"))
    np.save(unfinished / "embeddings.npy", codes)
    np.save(unfinished / "embedding_scales.npy", scales)
    np.save(unfinished / "positions.npy", checkpoint.positions())
    prepare_tokens(source / "tokenizer.json", unfinished)
    revision = file_digest(source / "model.safetensors")[:40] if local else source.name
    (unfinished / "revision").write_text(revision, "ascii")
    unfinished.rename(folder)
