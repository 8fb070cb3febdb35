"""What sentence-transformers does around a model's transformer, as the model's files describe it.

Whatever would change the vectors is either read here or refused.
"""

import json
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

# In the order in which several are joined, each with its switch in older files.
POOLING = {
    "cls": "cls_token",
    "max": "max_tokens",
    "mean": "mean_tokens",
    "mean_sqrt_len_tokens": "mean_sqrt_len_tokens",
    "weightedmean": "weightedmean_tokens",
    "lasttoken": "lasttoken",
}
ACTIVATIONS = {"Identity": "Identity", "Tanh": "Tanh", "ReLU": "Relu", "Sigmoid": "Sigmoid"}
"""Torch's names, and ONNX's."""

_USUAL_MODULES = [{"type": "Transformer", "path": ""}, {"type": "Pooling", "path": "1_Pooling"}]
_OLD_CONFIGS = ("sentence_roberta_config.json", "sentence_xlm-roberta_config.json")
_POOLED = (None, "sentence_embedding")


class UnsupportedError(Exception):
    """Says what the model has, and Paperkin lacks."""


class DenseLayer(NamedTuple):
    folder: Path
    activation: str
    has_bias: bool
    has_residual: bool


@dataclass(frozen=True, kw_only=True)
class Pipeline:
    transformer: Path
    max_tokens: int | None
    lowers_text: bool
    """Whatever the tokenizer would do."""
    tokenizer_lowers: bool | None
    """Overrules a BERT tokenizer's own file."""
    prompt: str
    pooling: tuple[str, ...]
    layers: tuple[DenseLayer | None, ...]
    """After pooling. None scales to length one."""
    max_width: int | None

    @classmethod
    def read(cls, folder: Path) -> "Pipeline":
        modules = [
            (_kind(module["type"]), _inside(folder, module["path"]))
            for module in read_config(folder / "modules.json") or _USUAL_MODULES
        ]
        if (kinds := [kind for kind, _ in modules[:2]]) != ["Transformer", "Pooling"]:
            raise UnsupportedError(f"begins with {' and '.join(kinds)}, not a pooled transformer")
        transformer, pooling = modules[0][1], read_config(modules[1][1] / "config.json")
        reading = _reading(transformer)
        tokenizer = read_config(transformer / "tokenizer_config.json")
        overall = read_config(folder / "config_sentence_transformers.json")
        name = overall.get("default_prompt_name")
        prompt = (overall["prompts"][name] or "") if name else ""
        if prompt and not pooling.get("include_prompt", True):
            raise UnsupportedError("leaves its prompt out of the pooling")
        if tokenizer.get("truncation_side") == "left":
            raise UnsupportedError("cuts a long text at its start")
        limit = reading.get("max_seq_length") or tokenizer.get("model_max_length")
        return cls(
            transformer=transformer,
            max_tokens=int(limit) if limit else None,
            lowers_text=bool(reading.get("do_lower_case")),
            tokenizer_lowers=tokenizer.get("do_lower_case"),
            prompt=str(prompt),
            pooling=_pooling_modes(pooling),
            layers=tuple(_layer(*module) for module in modules[2:] if module[0] != "Dropout"),
            max_width=overall.get("truncate_dim"),
        )


def read_config(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes()) if path.is_file() else {}
    except ValueError as error:
        raise ValueError(f"{path.name} is not valid JSON") from error


def _kind(class_name: str) -> str:
    """A class from outside sentence-transformers keeps its whole name, and so is unknown."""
    is_stock = class_name.startswith("sentence_transformers.")
    return class_name.rpartition(".")[2] if is_stock else class_name


def _inside(folder: Path, path: str) -> Path:
    if len(parts := PurePosixPath(path).parts) > 1 or parts in (("..",), ("/",)):
        raise UnsupportedError(f"keeps a module in {path}")
    return folder / path


def _reading(folder: Path) -> dict[str, Any]:
    configs = (read_config(folder / name) for name in ("sentence_bert_config.json", *_OLD_CONFIGS))
    config: dict[str, Any] = next(filter(None, configs), {})
    if (task := config.get("transformer_task", "feature-extraction")) != "feature-extraction":
        raise UnsupportedError(f"is made for {task}")
    for option in ("processing_kwargs", "query_expansion", "tokenizer_name_or_path"):
        if config.get(option):
            raise UnsupportedError(f"sets {option}")
    return config


def _pooling_modes(config: dict[str, Any]) -> tuple[str, ...]:
    switched = [mode for mode, switch in POOLING.items() if config.get(f"pooling_mode_{switch}")]
    named = config.get("pooling_mode") or switched or "mean"
    modes = (named,) if isinstance(named, str) else tuple(named)
    if unknown := set(modes) - POOLING.keys():
        raise UnsupportedError(f"pools by {min(unknown)}")
    return modes


def _layer(kind: str, folder: Path) -> DenseLayer | None:
    config = read_config(folder / "config.json")
    if kind not in ("Dense", "Normalize"):
        raise UnsupportedError(f"has a {kind} module")
    if any(config.get(f"module_{end}_name") not in _POOLED for end in ("input", "output")):
        raise UnsupportedError(f"has a {kind} module that is not for the pooled vector")
    if kind == "Normalize":
        return None
    activation = config.get("activation_function", "torch.nn.Tanh").rpartition(".")[2]
    if activation not in ACTIVATIONS:
        raise UnsupportedError(f"has a Dense module with {activation}")
    has_bias, has_residual = config.get("bias", True), config.get("use_residual", False)
    return DenseLayer(folder, ACTIVATIONS[activation], has_bias, has_residual)
