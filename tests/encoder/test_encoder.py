import json
import os
import random
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from paperkin.demo import SAMPLE
from paperkin.encoder import DEFAULT_MODEL, Encoder
from paperkin.encoder.pretrained import download
from paperkin.encoder.word_cache import word_vectors
from paperkin.errors import PaperkinError
from paperkin.progress import silent

TEXTS = [
    "лемматизация",
    "word2vec",
    "Разметка семантических ролей в русском языке",
    "A gravidez na adolescência e a prematuridade",
    "机器翻译",
    "We label semantic roles with a small network. " * 30,
]


@pytest.fixture(scope="module")
def encoder():
    built = Encoder()
    assert built.revision
    return built


@pytest.fixture(scope="module")
def reference_tokenizer():
    return Tokenizer.from_file(str(download(DEFAULT_MODEL) / "tokenizer.json"))


def test_vectors_agree_with_sentence_transformers(encoder, peer):
    expected = peer(DEFAULT_MODEL).encode(TEXTS, normalize_embeddings=True)
    assert (encoder.encode(TEXTS) * expected).sum(axis=1).min() >= 0.99


@pytest.mark.parametrize("kind", ["bert", "roberta"])
def test_a_local_model_agrees_with_sentence_transformers(kind, peer, tmp_path, monkeypatch):
    import transformers

    monkeypatch.setenv("PAPERKIN_CACHE", str(tmp_path / "cache"))
    transformers.set_seed(0)
    vocabulary = ["[UNK]", "[PAD]", "[CLS]", "[SEP]", "[MASK]", "role", "##s", "semantic", "label"]
    tokenizer = transformers.BertTokenizer({token: n for n, token in enumerate(vocabulary)})
    sizes = {"hidden_size": 64, "intermediate_size": 128, "num_attention_heads": 4}
    config = transformers.AutoConfig.for_model(
        kind, vocab_size=len(vocabulary), num_hidden_layers=2, pad_token_id=1, **sizes
    )
    transformers.AutoModel.from_config(config).save_pretrained(tmp_path / "model")
    tokenizer.save_pretrained(tmp_path / "model")
    texts = ["Semantic roles", "label", "roles label nothing"]
    expected = peer(str(tmp_path / "model")).encode(texts, normalize_embeddings=True)
    assert (Encoder(str(tmp_path / "model")).encode(texts) * expected).sum(axis=1).min() >= 0.99


def test_no_bit_of_a_vector_depends_on_its_batch(new_encoder):
    words = sorted(set(SAMPLE.read_text(encoding="utf-8").split()))
    texts = random.Random(0).sample(words, 300) + TEXTS
    alone = np.vstack([new_encoder.encode([text]) for text in texts])
    np.testing.assert_array_equal(new_encoder.encode(texts), alone)


@given(st.text(st.characters(codec="utf-8", exclude_characters="<"), max_size=40))
@example("ﬁnite‑state ёлки №5 \u200b 𝒳")
def test_tokens_equal_the_whole_tokenizer(encoder, reference_tokenizer, text):
    assert encoder.tokens([text]) == [reference_tokenizer.encode(text).ids]


@pytest.mark.parametrize("are_words", [False, True])
def test_long_input_gets_the_same_tokens(encoder, reference_tokenizer, are_words):
    expected = [reference_tokenizer.encode(text).ids for text in TEXTS]
    assert encoder.tokens(TEXTS * 100, are_words=are_words)[: len(TEXTS)] == expected


def test_a_vocabulary_gets_the_same_tokens(encoder, reference_tokenizer):
    words = sorted(set(SAMPLE.read_text(encoding="utf-8").split()))
    expected = [found.ids for found in map(reference_tokenizer.encode, words)]
    assert encoder.tokens(words, are_words=True) == expected


def test_cached_words_are_not_encoded_again(new_encoder):
    encoder, words = new_encoder, ["unheard", "parser"]
    stages = []
    first = word_vectors(encoder, words, lambda *report: stages.append(report))
    assert stages
    stages.clear()
    again = word_vectors(encoder, words[::-1], lambda *report: stages.append(report))
    assert not stages
    np.testing.assert_array_equal(again[::-1], first)
    assert word_vectors(encoder, [], silent).shape == (0, encoder.width)


def test_offline_without_a_model_says_what_to_do(tmp_path):
    empty = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path), "PAPERKIN_CACHE": str(tmp_path)}
    script = (
        "from paperkin.encoder import Encoder\nfrom paperkin import PaperkinError\n"
        "try: Encoder().encode(['word'])\nexcept PaperkinError as error: print(error)"
    )
    shown = subprocess.check_output(
        [sys.executable, "-c", script], env=os.environ | empty, text=True
    )
    assert "connect to the internet once" in shown
    assert "--model FOLDER" in shown


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        (None, "has no config.json"),
        ({"model_type": "t5"}, "is of type t5"),
        ({"model_type": "bert", "hidden_act": "gelu"}, "is damaged"),
    ],
)
def test_an_unusable_folder_is_refused_by_cause(config, cause, tmp_path, monkeypatch):
    monkeypatch.setenv("PAPERKIN_CACHE", str(tmp_path / "cache"))
    for name in ("config.json", "tokenizer.json", "model.safetensors") if config else ():
        (tmp_path / name).write_text(json.dumps(config))
    with pytest.raises(PaperkinError, match=cause):
        Encoder(str(tmp_path)).encode(["word"])


def test_the_default_model_saved_again_keeps_its_limit_and_vectors(encoder, peer, tmp_path, cache):
    expected = encoder.encode(TEXTS)
    peer(DEFAULT_MODEL).save(str(tmp_path / "saved"))
    np.testing.assert_allclose(Encoder(str(tmp_path / "saved")).encode(TEXTS), expected, atol=1e-6)
