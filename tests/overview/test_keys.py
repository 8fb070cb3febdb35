import pytest

from paperkin.overview.keys import doi_key, key_table, title_key, url_key


@pytest.mark.parametrize(
    ("spell", "one", "other", "same"),
    [
        (doi_key, "10.1234/Ab.C", "https://doi.org/10.1234%2Fab.c", True),
        (url_key, "https://www.j.example/a/", "http://J.example/a#top", True),
        (url_key, "https://j.example/статья", "https://j.example/%D1%81татья", True),
        (url_key, "https://j.example/?id=1", "https://j.example/?id=2", False),
        (url_key, "j.example/index.php/j/article/view/1", "j.example/j/article/download/1/7", True),
        (url_key, "j.example/j/article/view/1", "j.example/j/pt_BR/article/view/1?a=b", True),
        (url_key, "j.example/j/article/view/1", "j.example/j/article/view/12", False),
        (url_key, "j.example/ab/article/view/1", "j.example/cd/article/view/1", False),
        (url_key, "j.example/ab/article/view/1", "j.example/ab/en/article/view/1", True),
        (url_key, "j.example/j/article/view/1", "j.example/j/ckb/article/view/1", True),
        (url_key, "j.example/j/article/view/1", "j.example/j/uz_UZ@latin/article/view/1", True),
        (url_key, "j.example/ojs/abc/article/view/1", "j.example/ojs/xyz/article/view/1", False),
        (url_key, "j.example/article/view/1", "j.example/index.php/article/download/1/7", True),
        (url_key, "https://Журнал.example/a", "https://xn--80alqgor.example/a", True),
        (url_key, "j.example/?id=1", "j.example/?utm_source=a&id=1&fbclid=b", True),
        (url_key, "j.example/a", "j.example/a/?utm_source=a&utm_medium=", True),
        (title_key, "Ёж и уж: Part 1", "ЕЖ И УЖ. PART 1", True),
        (title_key, "Part 1", "Part 2", False),
    ],
)
def test_spellings(spell, one, other, same):
    assert (spell(one) == spell(other) != "") == same


def test_a_key_of_two_papers_names_neither():
    rows = [(name, f"10.1/{name}", "", "Editorial") for name in ("a", "b", "b", "a")]
    assert {key: owner for key, owner in key_table(rows).items() if owner} == {
        "doi:10.1/a": "a",
        "doi:10.1/b": "b",
    }
