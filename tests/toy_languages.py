"""Word vectors small enough to reason about: three topics, in languages that differ by a turn."""

import numpy as np

from paperkin import Paper, Text
from paperkin.arrays import unit
from paperkin.lab.alignment.space import WordSpace
from paperkin.lab.alignment.vector_files import write_vectors
from paperkin.lab.methods.recipe import Recipe

WORDS = {
    "en": "bee flower honey garden  bank price money market  star planet comet orbit".split(),
    "ru": "пчела цветок мед сад  банк цена деньги рынок  звезда планета комета орбита".split(),
    "es": "abeja flor miel jardín  banco precio dinero mercado  estrella luna cometa sol".split(),
}
TITLES = {
    "bees-en": "The bees of the flowers",
    "bees-ru": "Мёд и пчёлы в садах",
    "banks-en": "Banks and their prices",
    "banks-ru": "О рынках и банках, о ценах",
    "stars-en": "Stars with planets",
    "stars-ru": "Орбиты комет",
}
PAPERS = [Paper(name, (Text(name[-2:], title),)) for name, title in TITLES.items()]
_DIMENSION = 6


def turn(dimension, seed):
    return np.linalg.qr(np.random.default_rng(seed).normal(size=(dimension, dimension)))[0]


def space(lang, *, turned=True):
    noise = np.random.default_rng(0).normal(scale=0.2, size=(12, _DIMENSION))
    vectors = unit(np.eye(_DIMENSION)[np.arange(12) // 4] + noise)
    if turned and lang != "en":
        vectors = vectors @ turn(_DIMENSION, list(lang.encode()))
    return WordSpace(WORDS[lang], vectors.astype(np.float32))


def vector_files(folder, *languages, turned=True):
    files = {lang: folder / f"{lang}.vec" for lang in languages}
    for lang, path in files.items():
        write_vectors(path, space(lang, turned=turned))
    return {lang: str(path) for lang, path in files.items()}


def dictionary_file(folder, source, target):
    path = folder / f"{source}-{target}.txt"
    lines = (f"{a} {b}\n" for a, b in zip(WORDS[source], WORDS[target], strict=True))
    path.write_text("".join(lines), encoding="utf-8")
    return path


def toy_recipe(folder, kind, source="ru", target="en", **fields):
    vectors = vector_files(folder, source, target, turned=kind != "aligned")
    dictionary = "" if kind == "aligned" else str(dictionary_file(folder, source, target))
    return Recipe(kind=kind, **{"vectors": vectors, "dictionary": dictionary, **fields})


def add(library, name, recipe, test_dictionary=None):
    return library.methods.add(name, recipe, test_dictionary=test_dictionary)
