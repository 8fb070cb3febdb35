"""Texts to token ids, exactly as the model's own tokenizer gives them."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer, models

from paperkin.encoder.built import read_tables
from paperkin.encoder.pipeline import Pipeline, read_config

# Running text comes in many calls. Past this much in one, loading all the pieces once costs less.
_NARROW_CHARACTERS = 60_000
_PIECE_TABLES = ("pieces", "piece_ids", "piece_scores")


def prepare_tokens(pipeline: Pipeline, folder: Path) -> None:
    """Store a Unigram tokenizer's pieces apart from its rules, sorted for look-up."""
    description = read_config(pipeline.transformer / "tokenizer.json")
    description |= {"padding": None, "truncation": None}
    description["normalizer"] = _normaliser(description.get("normalizer"), pipeline)
    if "unk_id" in description["model"]:
        vocabulary, unknown = description["model"]["vocab"], description["model"]["unk_id"]
        pieces = np.array([piece for piece, _ in vocabulary])
        order = np.argsort(pieces, kind="stable")
        np.save(folder / "pieces.npy", pieces[order])
        np.save(folder / "piece_ids.npy", order.astype(np.int32))
        np.save(folder / "piece_scores.npy", np.array([score for _, score in vocabulary]))
        description["model"] |= {"vocab": vocabulary[: unknown + 1]}
        description["added_tokens"] = []
    (folder / "tokenizer.json").write_text(json.dumps(description), encoding="utf-8")


def _normaliser(given: dict[str, Any] | None, pipeline: Pipeline) -> dict[str, Any] | None:
    if given and given["type"] == "BertNormalizer" and pipeline.tokenizer_lowers is not None:
        given = given | {"lowercase": pipeline.tokenizer_lowers}
    if not pipeline.lowers_text:
        return given
    return {"type": "Sequence", "normalizers": [{"type": "Lowercase"}, *filter(None, [given])]}


class Tokens:
    """A multilingual Unigram model takes a second to load, which a short query should not pay.

    Only pieces that occur in a text can be chosen for it, so a model of those alone is as good.
    """

    def __init__(self, folder: Path, limit: int) -> None:
        self._limit = limit
        self._rules = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._opening, self._closing = self._rules.encode("").ids
        names = _PIECE_TABLES if isinstance(self._rules.model, models.Unigram) else ()
        self._tables = read_tables(folder, *names)

    def __call__(self, texts: Sequence[str], *, are_words: bool = False) -> list[list[int]]:
        if not isinstance(self._rules.model, models.Unigram):
            found = self._encode(self._rules, texts)
        elif not are_words and sum(map(len, texts)) > _NARROW_CHARACTERS:
            found = self._encode(self._whole, texts)
        else:
            tokenizer, ids = self._limited_to(self._places_in(texts))
            found = [[ids[token] for token in tokens] for tokens in self._encode(tokenizer, texts)]
        return [[self._opening, *tokens[: self._limit - 2], self._closing] for tokens in found]

    @staticmethod
    def _encode(tokenizer: Tokenizer, texts: Sequence[str]) -> list[list[int]]:
        return [found.ids for found in tokenizer.encode_batch_fast(list(texts), False, False)]

    @cached_property
    def _whole(self) -> Tokenizer:
        return self._limited_to(np.argsort(self._tables[1]))[0]

    @cached_property
    def _always_needed(self) -> Any:
        """The unknown token, and the least likely piece, from which its score is reckoned."""
        _, ids, scores = self._tables
        return np.flatnonzero((ids == self._unknown) | (ids == scores.argmin()))

    @property
    def _unknown(self) -> int:
        return int(self._rules.get_vocab_size()) - 1

    def _places_in(self, texts: Sequence[str]) -> Any:
        pieces = self._tables[0]
        longest = pieces.dtype.itemsize // 4
        text = " ".join(texts)
        if self._rules.normalizer:
            text = self._rules.normalizer.normalize_str(text)
        words = {word for word, _ in self._rules.pre_tokenizer.pre_tokenize_str(text)}
        tails = {word[start : start + longest] for word in words for start in range(len(word))}
        growing = np.array(sorted(tails), pieces.dtype)
        found = [self._always_needed]
        # A tail is read one more letter at a time, for as long as some piece starts that way.
        for length in range(1, longest + 1):
            growing = growing[np.strings.str_len(growing) >= length]
            if not len(growing):
                break
            heads = growing.astype(f"U{length}")
            is_new = np.append(True, heads[1:] != heads[:-1])
            heads = heads[is_new].astype(pieces.dtype)
            places = pieces.searchsorted(heads) % len(pieces)
            found.append(places[pieces[places] == heads])
            growing = growing[np.strings.startswith(pieces[places], heads)[is_new.cumsum() - 1]]
        return np.unique(np.concatenate(found))

    def _limited_to(self, places: Any) -> tuple[Tokenizer, list[int]]:
        pieces, all_ids, scores = self._tables
        ids: list[int] = all_ids[places].tolist()
        vocabulary = list(zip(pieces[places].tolist(), scores[ids].tolist(), strict=True))
        tokenizer = Tokenizer(models.Unigram(vocabulary, ids.index(self._unknown)))
        tokenizer.normalizer = self._rules.normalizer
        tokenizer.pre_tokenizer = self._rules.pre_tokenizer
        return tokenizer, ids
