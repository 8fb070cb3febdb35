"""The published figures, from the study's own ratings and vectors."""

import pytest

from paperkin.errors import NotFoundError
from paperkin.lab.evaluation.study import reproduce
from paperkin.progress import silent


@pytest.fixture(scope="module")
def tables(data):
    return {table.title: table for table in reproduce(data, silent)}


def column(table, name):
    return [row[name] for row in table.rows[:4]]


@pytest.mark.parametrize(
    ("name", "published", "margin"),
    [
        ("precision", [54.5, 54.5, 58.5, 54.2], 0.05),
        ("alpha ratio", [0.347, 0.262, 0.170, 0.163], 0.0005),
        ("alpha interval", [0.470, 0.3915, 0.287, 0.289], 0.0005),
        ("alpha ordinal", [0.471, 0.3775, 0.278, 0.274], 0.0005),
        ("alpha nominal", [0.212, 0.138, 0.151, 0.095], 0.0005),
    ],
)
def test_the_ratings(tables, name, published, margin):
    assert column(tables["Ratings of the top 5"], name) == pytest.approx(published, abs=margin)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("R@1", [70.37, 56.48, 34.26, 38.89]),
        ("R@5", [96.30, 91.67, 90.74, 85.19]),
        ("R@10", [99.07, 97.22, 100, 99.07]),
        ("centred R@1", [84.26, 76.85, 75.00, 79.63]),
    ],
)
def test_the_stored_vectors(tables, name, expected):
    table = tables["Wikipedia mates, by the study's stored vectors"]
    assert column(table, name) == pytest.approx(expected, abs=0.005)
    assert "51.85" in table.note
    assert "default" in table.rows[4]["method"]


def test_the_rated_lists_are_found_again(tables):
    assert column(tables["The rated lists, found again"], "found") == [100] * 4


@pytest.mark.parametrize(
    ("title", "name", "floors"),
    [
        ("Word translation, by vectors aligned here", "precision@1", [17.0, 34.5, 36.5]),
        ("Wikipedia mates, by vectors aligned here", "centred R@5", [97, 85, 93, 95]),
    ],
)
def test_our_own_alignments(tables, title, name, floors):
    for figure, floor in zip(column(tables[title], name), floors, strict=True):
        assert figure >= floor


def test_only_the_tables_that_have_their_files_are_made(tmp_path, caplog):
    with pytest.raises(NotFoundError, match="none of the study's data"):
        list(reproduce(tmp_path, silent))
    (tmp_path / "study").mkdir()
    for method in ("translation", "projection", "muse", "vecmap"):
        (tmp_path / f"study/ratings_{method}.csv").write_text("1,1\n4,4\n")
    (table,) = reproduce(tmp_path, silent)
    assert column(table, "precision") == [50] * 4
    assert "Left out the tables that need" in caplog.text
