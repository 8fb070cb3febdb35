"""From a model's own files to those that Paperkin runs."""

import filecmp
import hashlib
import json
import shutil
from pathlib import Path

import numpy as np

from paperkin.arrays import quantise_rows
from paperkin.digests import file_digest
from paperkin.encoder.cache import DEFAULT_MODEL, REVISION, SETTINGS, WORDS
from paperkin.encoder.graph import build_graph
from paperkin.encoder.pipeline import UnsupportedError
from paperkin.encoder.pretrained import PretrainedModel, download
from paperkin.encoder.tokens import prepare_tokens
from paperkin.errors import UnreadableError
from paperkin.paths import user_path, writing_at
from paperkin.whole_files import replacing

_DAMAGE = (ValueError, TypeError, LookupError, AttributeError)


def build_model(model: str, folder: Path) -> None:
    """Make the folder's files, or mend them. The caller holds its lock."""
    unfinished = folder.with_name(f"{folder.name}.part")
    try:
        with writing_at(folder):
            _convert_source(model, unfinished)
            _move_in(unfinished, folder)
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)


def _convert_source(model: str, folder: Path) -> None:
    is_local = user_path(model).is_dir()
    try:
        try:
            _convert(user_path(model) if is_local else download(model), model, folder)
        except _DAMAGE:
            if is_local:
                raise
            _convert(download(model, afresh=True), model, folder)
    except UnsupportedError as error:
        raise UnreadableError(f"The model {model} {error}: Paperkin cannot run it.") from error
    except _DAMAGE as error:
        raise UnreadableError(f"The model {model} is damaged: {error}.") from error


def _convert(source: Path, model: str, folder: Path) -> None:
    pretrained = PretrainedModel.read(source, model)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    graph, width = build_graph(pretrained)
    (folder / "graph.onnx").write_bytes(graph)
    # Four fifths of the model: outside the graph it is mapped, and only rows in use are read.
    codes, scales = quantise_rows(pretrained.tensor("embeddings.word_embeddings.weight"))
    np.save(folder / "embeddings.npy", codes)
    np.save(folder / "embedding_scales.npy", scales)
    np.save(folder / "positions.npy", np.ascontiguousarray(pretrained.positions()))
    prepare_tokens(pretrained.pipeline, folder)
    settings = {"width": width, "prompt": pretrained.pipeline.prompt}
    (folder / SETTINGS).write_text(json.dumps(settings), "ascii")
    # Libraries and clusters know the default model by its commit.
    revision = source.name
    if model != DEFAULT_MODEL or user_path(model).is_dir():
        digests = [file_digest(file) for file in sorted(folder.iterdir())]
        revision = hashlib.sha256("".join(digests).encode()).hexdigest()[:40]
    (folder / REVISION).write_text(revision, "ascii")


def _move_in(new: Path, folder: Path) -> None:
    """A sound file stays where it is: another process may have it mapped."""
    folder.mkdir(exist_ok=True)
    changed = [file for file in new.iterdir() if not _is_same(file, folder / file.name)]
    if new / REVISION in changed:
        for outdated in (REVISION, WORDS):
            (folder / outdated).unlink(missing_ok=True)
    # Nothing is read before the revision is, so it comes last.
    for file in sorted(changed, key=lambda file: file.name == REVISION):
        with replacing(folder / file.name) as unfinished:
            shutil.copyfile(file, unfinished)


def _is_same(one: Path, other: Path) -> bool:
    return other.is_file() and filecmp.cmp(one, other, shallow=False)
