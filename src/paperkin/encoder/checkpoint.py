"""Finding a model's files, on the hub or in a folder, and reading its weights."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from paperkin.arrays import Floats
from paperkin.errors import UnavailableError, UnreadableError

_NEEDED = ("config.json", "tokenizer.json", "model.safetensors")
_OPTIONAL = ("sentence_bert_config.json", "1_Pooling/config.json")
_OLD_NAMES = {"gamma": "weight", "beta": "bias"}


def download(name: str) -> Path:
    """The hub model's snapshot folder, whose name is its revision. Shows its own progress bar."""
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(name, allow_patterns=[*_NEEDED, *_OPTIONAL]))
    except Exception as error:  # The client lets through those of whichever HTTP library it uses.
        raise UnavailableError(
            f"The model {name} is not on this machine and could not be downloaded "
            f"({type(error).__name__}). Check its name and connect to the internet once, or copy "
            "the model to a folder and run `paperkin add --model FOLDER`."
        ) from error


@dataclass(frozen=True)
class Checkpoint:
    """A BERT or RoBERTa encoder in the Hugging Face layout."""

    folder: Path
    config: dict[str, Any]
    weights: dict[str, Floats]

    @classmethod
    def read(cls, folder: Path, name: str) -> "Checkpoint":
        from safetensors import SafetensorError
        from safetensors.numpy import load_file

        if missing := [file for file in _NEEDED if not (folder / file).is_file()]:
            raise UnreadableError(f"The model {name} has no {' or '.join(missing)}.")
        try:
            config: dict[str, Any] = {}
            for path in (folder / file for file in ("config.json", *_OPTIONAL)):
                config |= json.loads(path.read_bytes()) if path.is_file() else {}
            _check_shape(config, name)
            stored = load_file(folder / "model.safetensors")
        except (SafetensorError, ValueError, TypeError) as error:
            raise UnreadableError(f"The model {name} is damaged: {error}.") from error
        return cls(folder, config, {_plain(key): value for key, value in stored.items()})

    def layer(self, name: str) -> tuple[Floats, Floats]:
        """A linear or normalising layer's weight and bias."""
        return self.tensor(f"{name}.weight"), self.tensor(f"{name}.bias")

    def tensor(self, name: str) -> Floats:
        if name not in self.weights:
            raise UnreadableError(f"The model in {self.folder} lacks the weights {name}.")
        return self.weights[name].astype(np.float32, copy=False)

    def positions(self) -> Floats:
        """What is added to the token at each place, for as many places as the model reads."""
        table = self.tensor("embeddings.position_embeddings.weight")
        if self.config["model_type"] != "bert":
            table = table[self.config["pad_token_id"] + 1 :]  # RoBERTa counts from after the pad.
        first_segment = self.tensor("embeddings.token_type_embeddings.weight")[0]
        positions: Floats = table[: self.config.get("max_seq_length")] + first_segment
        return positions


def _check_shape(config: dict[str, Any], name: str) -> None:
    kind, activation = config.get("model_type"), config.get("hidden_act")
    if kind not in ("bert", "roberta", "xlm-roberta") or activation != "gelu":
        raise UnreadableError(
            f"The model {name} is of type {kind}: Paperkin runs BERT and RoBERTa models with GELU."
        )


def _plain(key: str) -> str:
    parts = key.removeprefix("bert.").removeprefix("roberta.").split(".")
    return ".".join(_OLD_NAMES.get(part, part) for part in parts)
