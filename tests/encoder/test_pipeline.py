"""Whatever a model's files say, it gives sentence-transformers' vectors or is refused."""

import json
from itertools import permutations

import numpy as np
import pytest
from tiny_models import WIDTH, write_json, write_model

from paperkin import Library, Paper, Text
from paperkin.encoder import Encoder
from paperkin.encoder.pipeline import POOLING
from paperkin.errors import UnreadableError

TEXTS = ["Semantic Roles", "Label", "", "roles label nothing " * 9]
POOLING_FILE, READING_FILE = "1_Pooling/config.json", "sentence_bert_config.json"
OVERALL_FILE = "config_sentence_transformers.json"
PROMPT = {"prompts": {"query": "query: "}, "default_prompt_name": "query"}

pytestmark = pytest.mark.usefixtures("cache")


def listed(*kinds):
    return [
        {
            "idx": place,
            "name": str(place),
            "path": f"{place}_{kind}" if place else "",
            "type": f"sentence_transformers.models.{kind}",
        }
        for place, kind in enumerate(kinds)
    ]


def described(folder, changes, **options):
    """A model as sentence-transformers 2 saved it, but for those keys of those files."""
    write_model(folder, **options)
    write_json(folder / "modules.json", listed("Transformer", "Pooling"))
    write_json(folder / POOLING_FILE, {"word_embedding_dimension": WIDTH})
    change(folder, changes)
    return str(folder)


def change(folder, changes):
    for name, content in changes.items():
        if isinstance(content, dict) and (folder / name).is_file():
            content = json.loads((folder / name).read_bytes()) | content
        write_json(folder / name, content)


def agreement(model, reference):
    expected = reference.encode(TEXTS, normalize_embeddings=True)
    assert Encoder(model).width == expected.shape[1]
    return (Encoder(model).encode(TEXTS) * expected).sum(axis=1).min()


DESCRIPTIONS = {
    **{mode: {POOLING_FILE: {"pooling_mode": mode}} for mode in POOLING if "mean_" not in mode},
    "every pooling": {POOLING_FILE: {"pooling_mode": [*POOLING][::-1]}},
    "old switches": {POOLING_FILE: {f"pooling_mode_{name}": True for name in POOLING.values()}},
    "old limit": {READING_FILE: {"max_seq_length": 9}},
    "new limit": {"tokenizer_config.json": {"model_max_length": 9}},
    "no limit": {"tokenizer_config.json": {"model_max_length": 1e30}},
    "both limits": {
        READING_FILE: {"max_seq_length": 20},
        "tokenizer_config.json": {"model_max_length": 9},
    },
    "lower case": {READING_FILE: {"do_lower_case": True}},
    "a tokenizer's lower case": {"tokenizer_config.json": {"do_lower_case": True}},
    "a default prompt": {OVERALL_FILE: PROMPT},
    "an unused prompt": {OVERALL_FILE: PROMPT | {"default_prompt_name": None}},
    "fewer dimensions": {OVERALL_FILE: {"truncate_dim": 8}},
    "a large epsilon": {"config.json": {"layer_norm_eps": 5.0}},
}


@pytest.mark.parametrize("case", DESCRIPTIONS)
def test_a_description_is_followed(case, peer, tmp_path):
    model = described(tmp_path / "model", DESCRIPTIONS[case])
    assert agreement(model, peer(model)) >= 0.999


@pytest.mark.parametrize("mode", POOLING)
def test_no_pooling_depends_on_the_batch(mode, tmp_path):
    encoder = Encoder(described(tmp_path / "model", {POOLING_FILE: {"pooling_mode": mode}}))
    texts = [" ".join(words * 2) for words in permutations(["semantic", "roles", "label", "the"])]
    alone = np.vstack([encoder.encode([text]) for text in texts])
    np.testing.assert_array_equal(encoder.encode(texts), alone)


@pytest.mark.parametrize("case", ["lower case", "a tokenizer's lower case", "a default prompt"])
def test_a_unigram_tokenizer_follows_it_too(case, peer, tmp_path):
    model = described(tmp_path / "model", DESCRIPTIONS[case], unigram=True)
    assert agreement(model, peer(model)) >= 0.999


@pytest.mark.parametrize(
    ("activation", "options"),
    [
        ("Tanh", {}),
        ("Identity", {"bias": False}),
        ("ReLU", {"use_residual": True}),
        ("Sigmoid", {"use_residual": True, "out_features": WIDTH}),
    ],
)
def test_layers_after_the_pooling_are_run(activation, options, peer, tmp_path):
    import torch
    from sentence_transformers.base.modules import Dense, Normalize

    torch.manual_seed(0)
    reference = peer(described(tmp_path / "plain", DESCRIPTIONS["cls"]))
    options = {"out_features": 24, "activation_function": getattr(torch.nn, activation)()} | options
    for layer in (Dense(WIDTH, **options), Normalize(), Dense(options["out_features"], 16)):
        reference.append(layer)
    reference.max_seq_length = 9
    reference.save(str(tmp_path / "model"), create_model_card=False)
    assert agreement(str(tmp_path / "model"), reference) >= 0.999


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"modules.json": listed("Transformer", "Pooling", "LSTM")}, "has a LSTM module"),
        ({"modules.json": listed("Transformer", "Dense")}, "begins with Transformer and Dense"),
        ({"modules.json": listed("Transformer", "Pooling", "Dense")}, "has no 2_Dense.model"),
        ({"modules.json": [{"type": "own.Transformer", "path": ""}]}, "begins with own.Tr"),
        ({"modules.json": [{"type": "Transformer", "path": ".."}]}, "keeps a module in"),
        ({"modules.json": [3]}, "is damaged"),
        ({POOLING_FILE: {"pooling_mode": "median"}}, "pools by median"),
        ({POOLING_FILE: {"include_prompt": False}, OVERALL_FILE: PROMPT}, "leaves its prompt out"),
        ({"tokenizer_config.json": {"truncation_side": "left"}}, "at its start"),
        ({READING_FILE: {"transformer_task": "fill-mask"}}, "made for fill-mask"),
        ({"config.json": {"position_embedding_type": "relative_key"}}, "relative_key"),
        ({"config.json": {"hidden_act": "relu"}}, "relu"),
        ({"config.json": {"num_hidden_layers": 2}}, "lacks the weights encoder.layer.1"),
        ({"config.json": {"hidden_size": 48}}, "is damaged"),
        ({"config.json": {"num_attention_heads": 5}}, "is damaged"),
        ({"tokenizer.json": {"post_processor": None}}, "cannot be run"),
        ({"tokenizer.json": {"pre_tokenizer": {"type": "Unheard"}}}, "cannot be run"),
    ],
)
def test_anything_else_is_refused_and_leaves_the_setting(changes, cause, tmp_path):
    with Library.open(tmp_path / "library") as library:
        with pytest.raises(UnreadableError, match=cause):
            library.configure(model=described(tmp_path / "model", changes))
        assert not library.status().model


def test_a_changed_pooling_file_rebuilds_the_index(tmp_path):
    model = described(tmp_path / "model", {})

    def scores():
        with Library.open(tmp_path / "library") as library:
            return [hit.score for hit in library.similar("0", method="encoder", passages=False)]

    with Library.open(tmp_path / "library") as library:
        titles = ["semantic roles", "label the roles", "nothing at all"]
        library.add((Paper(str(n), (Text("en", t),)) for n, t in enumerate(titles)), model=model)
    before = scores()
    change(tmp_path / "model", DESCRIPTIONS["max"])
    assert not np.allclose(scores(), before)
