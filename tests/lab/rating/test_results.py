import ir_measures
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperkin.lab.rating.comparison import compare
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
    rows = {(row.method, row.direction): row[2:7] for row in results(study, ratings)}
    assert rows["a", "all"][:4] == (2, 2, 50, 100)
    assert rows["a", "ru-en"] == (1, 1, 100, 100, None)
    assert rows["b", "ru-en"] == (0, 0, None, 0.0, None)
    # Grades 0 0 | 1 2 have midranks 1 1 | 2.5 3.5, so alpha is 1 - 3 * 1 / 18.
    assert rows["b", "ru-ru"] == pytest.approx((2, 2, 0.0, 63.093, 5 / 6), abs=1e-4)


def overall(study, ratings, hidden=()):
    rows = [row for row in results(study, ratings, hidden) if row.direction == "all"]
    return {row.method: (row.ndcg, row.targets, row.pairs_left_out) for row in rows}


def test_a_target_waits_for_every_methods_pairs():
    study, ratings = study_of(a="ru1 ru2", b="ru1 ru3"), scripted(ru1=[3], ru2=[1])
    assert overall(study, ratings) == {"a": (None, 0, 2), "b": (None, 0, 2)}
    assert compare(study, ratings, ()).left_out == {"ru t": "unrated"}
    assert compare(study, ratings, {"ru t"}).left_out == {"ru t": "hidden"}


@pytest.mark.parametrize(("answers", "hidden"), [([None], ()), ([], {"ru3"})])
def test_a_pair_that_cannot_be_graded_costs_its_method_nothing(answers, hidden):
    study = study_of(a="ru1 ru2", b="ru3 ru1")
    ratings = scripted(ru1=[3], ru2=[3], ru3=answers)
    assert overall(study, ratings, hidden) == {"a": (100, 1, 1), "b": (100, 1, 1)}


def test_a_list_that_nobody_can_judge_leaves_its_target_out():
    ratings = scripted(ru1=[3], ru2=[3], en1=[None], en2=[None])
    assert compare(study_of(a="ru1 ru2", b="en1 en2"), ratings, ()).left_out == {
        "ru t": "unjudgeable"
    }


PAPERS = st.sampled_from(["en1", "en2", "ru1", "ru2"])
TARGETS = st.sampled_from(["t1", "t2", "t3"])
RUNS = st.dictionaries(TARGETS, st.lists(PAPERS, max_size=2, unique=True), min_size=2)


@given(
    st.lists(RUNS, min_size=2, max_size=3),
    st.lists(st.sampled_from([0, 1, 2, 3, 3, None, "unseen"]), min_size=12, max_size=12),
    st.sets(PAPERS | TARGETS, max_size=1),
)
def test_every_method_is_scored_on_the_same_targets(runs, answers, hidden):
    lists = {
        f"m{number}": {t: [PooledHit(id, id[:2]) for id in ids] for t, ids in run.items()}
        for number, run in enumerate(runs)
    }
    study = Study("study", 2, "any", dict.fromkeys(["t1", "t2", "t3"], "ru"), lists)
    given = zip(study.pool, answers, strict=False)
    ratings = [Rating(pair, "script", True, g, "") for pair, g in given if g != "unseen"]
    rows = list(results(study, ratings, hidden))
    kinds = {(row.direction, row.targets, row.targets_left_out, row.ndcg is None) for row in rows}
    assert len(kinds) == len({row.direction for row in rows})
    assert all(0 <= row.ndcg <= 100.0001 for row in rows if row.targets)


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
