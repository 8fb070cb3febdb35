"""Reading a built model's files. Each reader raises if its files are cut short or missing."""

import json
import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from paperkin.encoder.cache import DEFAULT_MODEL, REVISION, SETTINGS, model_folder
from paperkin.mapped_files import map_array


class ModelFacts(NamedTuple):
    revision: str
    width: int
    prompt: str


def read_facts(folder: Path) -> ModelFacts:
    revision = (folder / REVISION).read_text("ascii")
    if not re.fullmatch("[0-9a-f]{40}", revision):
        raise ValueError(f"{revision!r} is no revision")
    if folder.name == model_folder(DEFAULT_MODEL).name:
        # It has no prompt and no layers, so its earliest builds, which lack settings, are sound.
        return ModelFacts(revision, read_tables(folder, "positions")[0].shape[1], "")
    return ModelFacts(revision, **json.loads((folder / SETTINGS).read_bytes()))


def read_tables(folder: Path, *names: str) -> tuple[Any, ...]:
    return tuple(map_array(folder / f"{name}.npy") for name in names)


def read_graph(folder: Path) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(
        str(folder / "graph.onnx"), options, ["CPUExecutionProvider"]
    )
