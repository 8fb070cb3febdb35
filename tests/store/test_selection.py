import numpy as np
import pytest
from support import put_papers

from paperkin import Filter, Library, Paper, Text
from paperkin.selection import selection_of
from paperkin.store.selection import select

PAPERS = [
    Paper("1", (Text("ru", "Ёлки [и] палки"), Text("en", "Firs")), ("Сёмин, Павел",), year=2010),
    Paper("2", (Text("en", "100% parsing"),), ("Pavel Doe", "Jane Semin"), ("МГУ",), "ACL", 2020),
    Paper("3", (Text("fr", "Analyse"),), venue="Диалог"),
    Paper("hidden", (Text("en", "Firs"),)),
    Paper("removed", (Text("en", "Firs"),)),
]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    with put_papers(Library.open(tmp_path_factory.mktemp("selection")), PAPERS) as library:
        library._catalogue.hide([4])
        library._catalogue.remove([5])
        yield library


@pytest.mark.parametrize(
    ("where", "lang", "numbers"),
    [
        (Filter(), "any", [1, 2, 3]),
        (Filter(), "en", [1, 2]),
        (Filter(), "same", [2]),
        (Filter(), "other", [1, 3]),
        (Filter(year_from=2020), "any", [2]),
        (Filter(year_to=2010), "any", [1]),
        (Filter(author="Syomin"), "any", [1, 2]),
        (Filter(author="Pavel Syomin"), "any", [1]),
        (Filter(author="Sem"), "any", []),
        (Filter(venue="ДИАЛ"), "any", [3]),
        (Filter(venue="%' OR 1 --"), "any", []),
        (Filter(affiliation="мгу"), "any", [2]),
        (Filter(title="елки [и]"), "any", [1]),
        (Filter(title="f*s"), "any", [1]),
        (Filter(title="firs", year_from=2011), "any", []),
    ],
)
def test_what_a_filter_lets_through(library, where, lang, numbers):
    mask = select(library._database, selection_of(where, lang, "en"))
    assert np.flatnonzero(mask).tolist() == numbers
    assert len(mask) == len(PAPERS) + 1


def test_a_number_is_never_given_twice(tmp_path):
    with put_papers(Library.open(tmp_path), PAPERS[:2]) as library:
        library._catalogue.remove([2])
        assert put_papers(library, PAPERS[1:2])._catalogue.find("2")[0] == 3
