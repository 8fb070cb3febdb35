import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import orthogonal_procrustes
from toy_languages import turn

from paperkin.arrays import unit
from paperkin.lab.alignment import nearest as nearest_module
from paperkin.lab.alignment.nearest import nearest, nearest_by_csls
from paperkin.lab.alignment.procrustes import rotate, rotation
from paperkin.lab.alignment.projection import project
from paperkin.lab.alignment.self_learning import self_learn
from paperkin.lab.alignment.space import WordSpace
from paperkin.lab.alignment.vecmap import map_both, normalise
from paperkin.lab.alignment.word_pairs import few_pairs, row_pairs, translate
from paperkin.lab.alignment.word_precision import word_precision


def noisy_copy(words, dimension, noise):
    """A clustered space, a turned and shuffled copy, and the pairs of rows that correspond."""
    random = np.random.default_rng(0)
    topics = random.normal(size=(20, dimension))[random.geometric(0.15, words) % 20]
    source = unit(topics + random.normal(size=(words, dimension)))
    order = random.permutation(words)
    target = unit(source + noise * unit(random.normal(size=source.shape))) @ turn(dimension, 1)
    pairs = np.column_stack((np.arange(words), order.argsort()))
    return source.astype(np.float32), target[order].astype(np.float32), pairs


def accuracy(source, target, pairs):
    return np.mean(nearest(unit(source), unit(target)) == pairs[:, 1])


def test_the_projection_is_ridge_regression_with_a_free_bias():
    source, target, pairs = noisy_copy(60, 8, 0.3)
    target = target[:, :5] + 3
    with_bias = np.column_stack((source, np.ones(60)))
    penalty = np.diag([1] * 8 + [0])
    weights = np.linalg.solve(with_bias.T @ with_bias + penalty, with_bias.T @ target[pairs[:, 1]])
    assert project(source, target, pairs) == pytest.approx(with_bias @ weights, abs=1e-4)


def test_the_rotation_is_scipys():
    source, target, pairs = noisy_copy(60, 8, 0.3)
    expected, _ = orthogonal_procrustes(source, target[pairs[:, 1]])
    assert rotation(source, target, pairs) == pytest.approx(expected, abs=1e-4)


def test_refinement_mends_a_poor_dictionary():
    source, target, pairs = noisy_copy(600, 50, 0.3)
    assert accuracy(rotate(source, target, pairs[:20]), target, pairs) < 0.7
    assert accuracy(rotate(source, target, pairs[:20], refine=5), target, pairs) > 0.99


def test_vecmap_undoes_a_stretch_that_no_rotation_can():
    source, target, pairs = noisy_copy(600, 20, 0.1)
    source, target = normalise(source), normalise(target * np.geomspace(0.1, 3, 20))
    by_rotation = accuracy(rotate(source, target, pairs[:300]), target, pairs)
    assert accuracy(*map_both(source, target, pairs[:300]), pairs) > by_rotation


@pytest.mark.parametrize("seeded", [True, False], ids=["25 pairs", "no pairs"])
def test_self_learning_recovers_a_turned_noisy_copy(seeded):
    source, target, pairs = noisy_copy(500, 100, 0.4)
    source, target = normalise(source), normalise(target)
    seed = few_pairs(pairs, seed=0)
    assert len(seed) == 25
    assert accuracy(rotate(source, target, seed), target, pairs) < 0.6
    learnt = self_learn(source, target, seed if seeded else None, seed=0)
    assert accuracy(*map_both(source, target, learnt), pairs) > 0.99


@given(st.integers(1, 4), st.integers(1, 4))
def test_fewer_pairs_than_dimensions_give_finite_vectors(words, paired):
    source, target, pairs = noisy_copy(words, 10, 0.1)
    pairs = pairs[:paired]
    mapped = (
        project(source, target, pairs),
        rotate(source, target, pairs, refine=1),
        *map_both(normalise(source), normalise(target), pairs),
    )
    assert np.isfinite(mapped).all()


def test_csls_by_bounds_is_csls_by_the_whole_matrix(monkeypatch):
    monkeypatch.setattr(nearest_module, "_SAMPLE", 15)
    monkeypatch.setattr(nearest_module, "_CELLS", 9000)
    source, target, pairs = noisy_copy(400, 10, 1.0)
    source = rotate(source, target, pairs)
    cosines = source @ target.T
    expected = (2 * cosines - np.sort(cosines, axis=0)[-10:].mean(axis=0)).argmax(axis=1)[:100]
    assert (expected != cosines.argmax(axis=1)[:100]).any()
    assert nearest_by_csls(source[:100], source, target).tolist() == expected.tolist()


def test_precision_is_over_covered_words_and_any_translation_counts():
    source = WordSpace(["дом", "кот", "лес"], np.eye(3))
    target = WordSpace(["home_NOUN", "house_NOUN", "cat_NOUN"], np.eye(3))
    entries = [("дом", "house"), ("дом", "home"), ("кот", "cat"), ("лес", "wood"), ("ёж", "cat")]
    figures = word_precision(source, target, entries)
    assert figures == {"precision@1": 50, "precision@1_csls": 50, "coverage": 50}


def test_inflected_entries_stand_for_their_lemmas():
    source, target = (
        WordSpace(["кот", "дом_NOUN"], np.eye(2)),
        WordSpace(["house", "cat"], np.eye(2)),
    )
    entries = [("домов", "houses"), ("дом", "house"), ("кот", "cats"), ("лес", "cat")]
    assert row_pairs(entries, ("ru", "en"), source, target).tolist() == [[0, 1], [1, 0]]


def test_a_translated_word_is_the_mean_of_its_translations():
    entries = [("мир", "world"), ("мир", "peace"), ("мир", "realm"), ("планеты", "worlds")]
    space = translate(entries, ("ru", "en"), WordSpace(["world", "peace"], np.eye(2)))
    assert space.keys == ["мир", "планеты", "планета"]
    assert space.vectors.tolist() == [[0.5, 0.5], [1, 0], [1, 0]]
