"""Finding a model's files, on the hub or in a folder, and reading its weights."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from paperkin.arrays import Floats
from paperkin.encoder.cache import DEFAULT_MODEL
from paperkin.encoder.pipeline import Pipeline, UnsupportedError, read_config
from paperkin.errors import UnavailableError, UnreadableError
from paperkin.paths import NO_ROOM

WEIGHTS = "model.safetensors"
_NEEDED = ("config.json", "tokenizer.json", WEIGHTS)
_DESCRIPTIONS = ("tokenizer_config.json", "sentence_*_config.json")
_FILES = (
    "modules.json",
    "config_sentence_transformers.json",
    *(f"{module}{name}" for module in ("", "[0-9]_*/") for name in (*_NEEDED, *_DESCRIPTIONS)),
)
# Its other files change nothing, and a copy downloaded without them must go on serving offline.
_DEFAULT_MODEL_FILES = (*_NEEDED, "sentence_bert_config.json", "1_Pooling/config.json")

_OLD_NAMES = {"gamma": "weight", "beta": "bias"}
# What transformers assumes of BERT and RoBERTa where a file is silent.
_DEFAULTS = {
    "hidden_act": "gelu",
    "hidden_size": 768,
    "layer_norm_eps": 1e-12,
    "num_attention_heads": 12,
    "num_hidden_layers": 12,
    "pad_token_id": 1,
    "position_embedding_type": "absolute",
}


def download(name: str, *, afresh: bool = False) -> Path:
    """The hub model's snapshot folder, whose name is its commit. Shows its own progress bar."""
    from huggingface_hub import snapshot_download

    files = _DEFAULT_MODEL_FILES if name == DEFAULT_MODEL else _FILES
    try:
        return Path(snapshot_download(name, allow_patterns=list(files), force_download=afresh))
    except Exception as error:  # The client lets through those of whichever HTTP library it uses.
        if isinstance(error, OSError) and error.errno in NO_ROOM:
            from huggingface_hub.constants import HF_HUB_CACHE

            raise UnavailableError(f"No room for the model {name} in {HF_HUB_CACHE}.") from error
        raise UnavailableError(
            f"The model {name} is not on this machine and could not be downloaded "
            f"({type(error).__name__}). Check its name and connect to the internet once, or copy "
            "the model to a folder and run `paperkin add --model FOLDER`."
        ) from error


@dataclass(frozen=True)
class PretrainedModel:
    """A BERT or RoBERTa encoder in the Hugging Face layout."""

    pipeline: Pipeline
    config: dict[str, Any]
    weights: dict[str, Floats]

    @classmethod
    def read(cls, folder: Path, name: str) -> "PretrainedModel":
        pipeline = Pipeline.read(folder)
        home = pipeline.transformer
        layers = [layer.folder for layer in pipeline.layers if layer]
        needed = [*(home / file for file in _NEEDED), *(layer / WEIGHTS for layer in layers)]
        if missing := [
            file.relative_to(folder).as_posix() for file in needed if not file.is_file()
        ]:
            raise UnreadableError(f"The model {name} has no {' or '.join(missing)}.")
        given = dict(read_config(home / "config.json"))
        config = _DEFAULTS | {key: value for key, value in given.items() if value is not None}
        _check_shape(config)
        weights = {_plain(key): value for key, value in _weights(home).items()}
        for layer in layers:
            weights |= {f"{layer.name}.{key}": value for key, value in _weights(layer).items()}
        pretrained = cls(pipeline, config, weights)
        width = pretrained.positions().shape[1]
        if width != config["hidden_size"] or width % config["num_attention_heads"]:
            raise ValueError("its config.json does not fit its weights")
        return pretrained

    def layer(self, name: str) -> tuple[Floats, Floats]:
        """A linear or normalising layer's weight and bias."""
        return self.tensor(f"{name}.weight"), self.tensor(f"{name}.bias")

    def tensor(self, name: str) -> Floats:
        if name not in self.weights:
            raise ValueError(f"it lacks the weights {name}")
        return self.weights[name].astype(np.float32, copy=False)

    def positions(self) -> Floats:
        """What is added to the token at each place, for as many places as the model reads."""
        table = self.tensor("embeddings.position_embeddings.weight")
        if self.config["model_type"] != "bert":
            table = table[self.config["pad_token_id"] + 1 :]  # RoBERTa counts from after the pad.
        first_segment = self.tensor("embeddings.token_type_embeddings.weight")[0]
        positions: Floats = table[: self.pipeline.max_tokens] + first_segment
        return positions


def _weights(folder: Path) -> dict[str, Floats]:
    from safetensors import SafetensorError
    from safetensors.numpy import load_file

    try:
        return load_file(folder / WEIGHTS)
    except SafetensorError as error:
        raise ValueError(error) from error


def _check_shape(config: dict[str, Any]) -> None:
    if (kind := config.get("model_type")) not in ("bert", "roberta", "xlm-roberta"):
        raise UnsupportedError(f"is of type {kind}, not BERT or RoBERTa")
    for option in ("hidden_act", "position_embedding_type"):
        if config[option] != _DEFAULTS[option]:
            raise UnsupportedError(f"has {config[option]} as its {option}")
    if config.get("is_decoder"):
        raise UnsupportedError("is a decoder")


def _plain(key: str) -> str:
    parts = key.removeprefix("bert.").removeprefix("roberta.").split(".")
    return ".".join(_OLD_NAMES.get(part, part) for part in parts)
