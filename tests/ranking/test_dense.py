import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperkin import Paper, Text
from paperkin.arrays import unit
from paperkin.ranking.dense import DenseRanker
from paperkin.ranking.query import Example, ExampleQuery

PAPER = Paper("", (Text("en", "Any"),))
NUMBERS = np.array([1, 2, 4, 5, 7])
VECTORS = np.float32([[1, 0, 0], [0.6, 0.8, 0], [0.6, 0, 0.8], [0, 0, 0], [0, 1, 0]])


def rank(like, unlike=(), outside=(0, 0, 0), size=8):
    ranker = DenseRanker(NUMBERS, VECTORS, lambda paper: np.float32(outside))
    query = ExampleQuery(*(tuple(Example(PAPER, n) for n in side) for side in (like, unlike)))
    return {
        match.number: match.score
        for match in ranker.rank(query, (), 10, lambda _: np.ones(size, bool))
    }


def test_scores_are_cosines_without_the_query_or_papers_that_have_no_vector():
    assert rank([1]) == pytest.approx({2: 0.6, 4: 0.6, 7: 0})


def test_an_unliked_paper_pushes_its_kin_down():
    assert list(rank([1], unlike=[7])) == [4, 2]


@pytest.mark.parametrize("number", [None, 3, 9])
def test_a_paper_without_a_row_is_embedded(number):
    assert list(rank([number], outside=(0, 1, 0)))[:2] == [7, 2]


@pytest.mark.parametrize("number", [5, None])
def test_a_query_with_no_vector_finds_nothing(number):
    assert rank([number]) == rank([number], unlike=[1]) == {}


def test_numbers_beyond_the_mask_are_not_allowed():
    assert list(rank([1], size=3)) == [2]


@given(st.integers(2, 70), st.integers(2, 400))
def test_equal_papers_tie_in_the_order_of_their_numbers(papers, dimensions):
    row, asked = unit(np.random.default_rng(papers).normal(size=(2, dimensions)).astype("f4"))
    ranker = DenseRanker(np.arange(papers), np.tile(row, (papers, 1)), lambda paper: asked)
    matches = ranker.rank(
        ExampleQuery((Example(PAPER),)), (), papers, lambda _: np.ones(papers, bool)
    )
    assert [match.number for match in matches] == list(range(papers))
