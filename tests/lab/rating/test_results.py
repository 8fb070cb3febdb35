import ir_measures
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperkin.lab.rating.reports import trec_qrels, trec_runs
from paperkin.lab.rating.results import results
from paperkin.store.ratings import Rating
from paperkin.store.studies import Pair, PooledHit, Study


def study_of(**runs):
    """A paper's id starts with its language."""
    lists = {m: {"ru t": [PooledHit(id, id[:2]) for id in ids.split()]} for m, ids in runs.items()}
    return Study("study", 2, "any", {"ru t": "ru"}, lists)


def scripted(**grades):
    return [
        Rating(Pair("ru t", candidate), f"script-{number}", True, grade, "")
        for candidate, given in grades.items()
        for number, grade in enumerate(given)
    ]


def test_figures_by_method_and_direction():
    study = study_of(a="en1 ru1", b="ru2 ru1")
    ratings = scripted(en1=[3, 3], ru1=[1, 2], ru2=[0, 0, None])
    rows = {(row.method, row.direction): row[2:] for row in results(study, ratings)}
    assert rows["a", "all"][:4] == (2, 2, 50, 100)
    assert rows["a", "ru-en"] == (1, 1, 100, 100, None)
    assert rows["b", "ru-en"] == (0, 0, None, 0.0, None)
    # Grades 0 0 | 1 2 have midranks 1 1 | 2.5 3.5, so alpha is 1 - 3 * 1 / 18.
    assert rows["b", "ru-ru"] == pytest.approx((2, 2, 0.0, 63.093, 5 / 6), abs=1e-4)


def test_a_half_rated_list_has_no_ndcg():
    everything, *_ = results(study_of(a="ru1 ru2"), scripted(ru1=[3], ru2=[None]))
    assert everything[2:] == (2, 1, 100, None, None)


@given(st.lists(st.lists(st.integers(0, 3), min_size=1, max_size=4), min_size=3, max_size=3))
def test_trec_eval_gets_our_figures_from_the_exports(grades):
    study = study_of(a="en1 ru1", b="ru2 ru1")
    ratings = scripted(**dict(zip(["en1", "ru1", "ru2"], grades, strict=True)))
    qrels = list(ir_measures.read_trec_qrels("".join(trec_qrels(ratings))))
    measures = [ir_measures.P(rel=2) @ 2, ir_measures.nDCG @ 2]
    for row in (row for row in results(study, ratings) if row.direction == "all"):
        lines = "".join(line for line in trec_runs(study) if line.split()[-1] == row.method)
        theirs = ir_measures.calc_aggregate(measures, qrels, ir_measures.read_trec_run(lines))
        assert [row.precision, row.ndcg] == pytest.approx([100 * theirs[m] for m in measures])
