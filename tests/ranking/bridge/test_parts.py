"""The bridge's array code against plain Python that says the same."""

import math
from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperkin.arrays import best, distinct, highest, pieces, spans
from paperkin.ranking.bridge.index.cognates import spelling_vectors
from paperkin.ranking.bridge.index.compounds import KeyTable
from paperkin.ranking.bridge.index.counting import bigram_words, count_words, find_bigrams
from paperkin.ranking.bridge.index.links import Links
from paperkin.ranking.bridge.index.streams import Stream
from paperkin.terms.evidence import Evidence
from paperkin.terms.keys import word_keys

TEXTS = st.lists(st.lists(st.integers(-1, 5), max_size=12), max_size=6)
STRENGTHS = st.integers(31, 100).map(lambda percent: percent / 100)
LINKS = st.lists(
    st.tuples(st.integers(0, 11), st.integers(0, 11), STRENGTHS), unique_by=lambda link: link[2]
)


def stream(texts):
    items = np.array([word for text in texts for word in text], np.int32)
    return Stream(items, np.cumsum([0, *map(len, texts)]))


def as_links(triples):
    first, second, strengths = np.array(triples).reshape(-1, 3).T
    return Links.of(first.astype(int), second.astype(int), strengths, Evidence.ENCODER)


@given(TEXTS)
def test_words_are_counted_sublinearly_in_each_text(texts):
    counted = count_words(stream(texts))
    expected = Counter((row, word) for row, text in enumerate(texts) for word in text if word >= 0)
    assert list(zip(counted.rows, counted.columns, strict=True)) == sorted(expected)
    assert counted.values == pytest.approx([1 + math.log(expected[k]) for k in sorted(expected)])


@given(TEXTS)
def test_bigrams_are_neighbours_that_two_texts_share(texts):
    frequencies = Counter()
    for text in texts:
        content = [(place, word) for place, word in enumerate(text) if word >= 0]
        near = [(a, b) for (i, a), (j, b) in pairwise(content) if j - i <= 2 and a != b]
        frequencies.update({tuple(sorted(pair)) for pair in near})
    bigrams, counts = find_bigrams(stream(texts))
    found = dict(zip(zip(*bigram_words(bigrams), strict=True), counts, strict=True))
    assert found == {pair: count for pair, count in frequencies.items() if count > 1}


@given(TEXTS, st.lists(st.lists(st.integers(0, 5), min_size=2, max_size=4).map(sorted), max_size=5))
def test_compounds_are_runs_of_their_words_in_any_order(texts, listed):
    listed = [list(words) for words in dict.fromkeys(map(tuple, listed))]
    keys = word_keys("abcdef", "en")
    table = KeyTable(
        np.array([keys[words].sum() for words in listed], "u8"), np.arange(len(listed))
    )
    found = table.compounds_in(stream(texts), keys)
    for row, text in enumerate(texts):
        content = [(place, word) for place, word in enumerate(text) if word >= 0]
        runs = [content[a:b] for a, b in combinations(range(len(content) + 1), 2)]
        near = [run for run in runs if all(j - i <= 3 for (i, _), (j, _) in pairwise(run))]
        words = [sorted(word for _, word in run) for run in near]
        expected = [listed.index(each) for each in words if each in listed]
        assert sorted(found[row : row + 1].items) == sorted(expected)


@given(LINKS, st.integers(0, 70))
def test_the_best_links_are_the_same_whether_chosen_at_once_or_in_blocks(triples, cut):
    languages = np.arange(12) % 3
    links = Links.join(as_links(triples))
    whole = list(zip(*links[:3], strict=True))

    def leads(word, other, strength):
        ends = [(a + b - word, s) for a, b, s in whole if word in (a, b)]
        return sum(s > strength and end % 3 == other % 3 for end, s in ends) < 2

    expected = {(a, b) for a, b, s in whole if leads(a, b, s) or leads(b, a, s)}
    halves = [links.where((np.arange(len(whole)) < cut) == side) for side in (True, False)]
    chosen = Links.join(*(half.strongest(languages, 2) for half in halves))
    chosen = chosen.strongest(languages, 2)
    assert set(zip(chosen.first, chosen.second, strict=True)) == expected


@given(TEXTS.filter(len), st.data())
def test_spans_pick_whole_rows(texts, data):
    rows = data.draw(st.lists(st.integers(0, len(texts) - 1)))
    table = stream(texts)
    places, sizes = spans(table.starts, np.array(rows, int))
    assert table.items[places].tolist() == [word for row in rows for word in texts[row]]
    assert sizes.tolist() == [len(texts[row]) for row in rows]
    (copied,) = pieces(table.starts[:-1][rows], table.starts[1:][rows], table.items)
    assert copied.tolist() == table.items[places].tolist()


@given(st.lists(st.integers(-1, 3) | st.integers(0, 1 << 40)))
def test_distinct_values_are_numpys(values):
    values = np.array(values, np.int64)
    expected = np.unique(values, return_inverse=True)
    assert [each.tolist() for each in distinct(values)] == [each.tolist() for each in expected]


@given(st.lists(st.integers(0, 4)), st.integers(1, 8))
def test_best_breaks_ties_by_position(scores, count):
    expected = sorted(range(len(scores)), key=lambda place: -scores[place])[:count]
    assert best(np.array(scores, float), count).tolist() == expected


@pytest.mark.parametrize(
    ("word", "cognate", "unrelated"),
    [
        ("лемматизация", "lemmatization", "legalization"),
        ("морфология", "morphology", "mythology"),
        ("синтаксис", "syntax", "synthesis"),
        ("hipertensão", "hypertension", "hyperbole"),
    ],
)
def test_cognates_are_spelled_more_alike_than_unrelateds(word, cognate, unrelated):
    vectors = spelling_vectors([word, cognate, unrelated]).toarray()
    assert vectors[0] @ vectors[1] > 0.5 > vectors[0] @ vectors[2]


@given(st.integers(0, 1000), st.integers(1, 40), st.sampled_from([2, 50, 10**6]))
def test_candidates_found_by_a_sample_are_those_of_a_full_sort(seed, count, levels):
    random = np.random.default_rng(seed)
    scores = random.integers(levels, size=random.integers(2000)).astype(float)
    scores[random.random(len(scores)) < random.random()] = -np.inf
    expected = sorted(p for p in np.argsort(-scores, kind="stable")[:count] if scores[p] >= 0)
    assert highest(scores, count).tolist() == expected
