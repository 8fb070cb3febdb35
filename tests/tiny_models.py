"""A small random BERT in the Hugging Face layout, made without torch."""

import json

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

WIDTH, POSITIONS = 32, 64
_LETTERS = "abcdefghijklmnopqrstuvwxyzLRS:"
_SPECIAL = {"pad_token": "[PAD]", "cls_token": "[CLS]", "sep_token": "[SEP]", "unk_token": "[UNK]"}


def write_json(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content), encoding="utf-8")


def write_model(folder, *, unigram=False):
    """Its tokenizer spells words out, and keeps their case."""
    folder.mkdir(parents=True)
    pieces = [*_SPECIAL.values(), "▁", *_LETTERS, *(f"##{letter}" for letter in _LETTERS)]
    if unigram:
        tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], 3))
        tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    else:
        tokenizer = Tokenizer(models.WordPiece({piece: n for n, piece in enumerate(pieces)}))
        tokenizer.normalizer = normalizers.BertNormalizer(lowercase=False)
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    tokenizer.save(str(folder / "tokenizer.json"))
    kind = "PreTrainedTokenizerFast" if unigram else "BertTokenizer"
    options = {"tokenizer_class": kind, "do_lower_case": False, **_SPECIAL}
    write_json(folder / "tokenizer_config.json", options)
    sizes = {"hidden_size": WIDTH, "intermediate_size": WIDTH, "max_position_embeddings": POSITIONS}
    counts = {"vocab_size": len(pieces), "num_hidden_layers": 1, "num_attention_heads": 4}
    write_json(folder / "config.json", {"model_type": "bert", **sizes, **counts})
    save_file(_weights(len(pieces)), folder / "model.safetensors", {"format": "pt"})
    return folder


def _weights(pieces):
    random = np.random.default_rng(0)
    tables = {"word": pieces, "position": POSITIONS, "token_type": 2}
    weights = {
        f"embeddings.{name}_embeddings.weight": random.normal(
            0, 1 if rows > 2 else 0.1, (rows, WIDTH)
        )
        for name, rows in tables.items()
    }
    layer = "encoder.layer.0"
    roles = [f"attention.self.{role}" for role in ("query", "key", "value")]
    for name in (*roles, "attention.output.dense", "intermediate.dense", "output.dense"):
        weights[f"{layer}.{name}.weight"] = random.normal(0, 0.1, (WIDTH, WIDTH))
        weights[f"{layer}.{name}.bias"] = np.zeros(WIDTH)
    for name in ("embeddings", f"{layer}.attention.output", f"{layer}.output"):
        weights[f"{name}.LayerNorm.weight"] = np.ones(WIDTH)
        weights[f"{name}.LayerNorm.bias"] = np.zeros(WIDTH)
    return {name: values.astype(np.float32) for name, values in weights.items()}
