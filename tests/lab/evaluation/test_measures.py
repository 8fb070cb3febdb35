import random

import ir_measures
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperkin.errors import UsageError
from paperkin.lab.evaluation.agreement import krippendorff_alpha
from paperkin.lab.evaluation.bootstrap import bootstrap, paired_bootstrap
from paperkin.lab.evaluation.ndcg import ndcg
from paperkin.lab.evaluation.precision import precision

papers = st.sampled_from("abcdefghijkl")
PUBLISHED = {"nominal": 0.743, "ordinal": 0.815, "interval": 0.849, "ratio": 0.797}
# The worked example of Krippendorff (2011): four observers, twelve units, seven gaps.
OBSERVERS = ("123321412...", "1233224125.3", ".3332342251.", "12332441251.")


@given(
    st.lists(papers, min_size=1, unique=True),
    st.dictionaries(papers, st.integers(0, 3), min_size=1),
    st.integers(1, 15),
    st.integers(1, 3),
)
def test_precision_and_ndcg_agree_with_ir_measures(ranking, grades, top, least):
    measures = [ir_measures.P(rel=least) @ top, ir_measures.nDCG @ top]
    run = {"q": {paper: float(-rank) for rank, paper in enumerate(ranking)}}
    theirs = ir_measures.calc_aggregate(measures, {"q": grades}, run)
    ours = [precision(ranking, grades, top, least), ndcg(ranking, grades, top)]
    assert ours == pytest.approx([theirs[measure] for measure in measures])


@pytest.mark.parametrize(("level", "alpha"), PUBLISHED.items())
def test_alpha_of_the_published_example(level, alpha):
    units = [[None if v == "." else int(v) for v in unit] for unit in zip(*OBSERVERS, strict=True)]
    assert krippendorff_alpha(units, level) == pytest.approx(alpha, abs=0.0005)


@pytest.mark.parametrize("level", PUBLISHED)
def test_full_agreement_is_one(level):
    assert krippendorff_alpha([[0, 0], [3, 3, None], [1, 1, 1], [2]], level) == 1


@pytest.mark.parametrize("units", [[], [[1], [2, None]], [[2, 2], [2, 2], [5]]])
def test_alpha_is_undefined_without_pairs_or_variation(units):
    assert krippendorff_alpha(units, "interval") is None


def test_the_ratio_level_refuses_negative_values():
    with pytest.raises(UsageError, match="negative"):
        krippendorff_alpha([[-1, 1], [1, 1]], "ratio")


def test_the_interval_is_as_wide_as_the_normal_approximation_says():
    estimate = bootstrap([0, 1] * 200)
    assert estimate == pytest.approx((0.5, 0.5 - 1.96 * 0.025, 0.5 + 1.96 * 0.025), abs=0.006)
    assert estimate == bootstrap([0, 1] * 200)


def test_pairing_finds_a_small_steady_gain_among_large_differences_between_queries():
    coin = random.Random(0)
    baseline = [coin.random() for _ in range(50)]
    better = [score + coin.uniform(0, 0.02) for score in baseline]
    assert bootstrap(better).low < bootstrap(baseline).mean
    assert paired_bootstrap(better, baseline).low > 0
