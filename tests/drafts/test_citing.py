import pytest

from paperkin import NotFoundError, Paper, Reference, Text
from paperkin.drafts.citing import Citations

PAPER = Paper(
    "my id",
    (Text("en", "Deep learning, in brief"), Text("ru", "Глубокое обучение: обзор")),
    doi="10.1000/Ab.12",
)


def get(name):
    if name != "former-id":
        raise NotFoundError(name)
    return PAPER


@pytest.mark.parametrize(
    ("reference", "key", "is_cited"),
    [
        (Reference(key="My-ID"), "My-ID", True),
        (Reference(key="former-id"), "former-id", True),
        (Reference("DEEP LEARNING, IN BRIEF. ", "own2020"), "own2020", True),
        (Reference("A. Author, “Deep learn- ing, in brief,” Nature, 2020."), "my-id", True),
        (Reference("Иванов И.И. Глубокое обучение: обзор // Вестник. 2020."), "my-id", True),
        (Reference("Author (2020) doi:10.1000/ab.12"), "my-id", True),
        (Reference("https://doi.org/10.1000/AB.12."), "my-id", True),
        (Reference("https://doi.org/10.1000/ab.123"), "my-id", False),
        (Reference("Author. Deep learning, in brief: a reply. 2021.", "reply"), "my-id", False),
        (Reference("Author. Against deep learning, in brief. 2021."), "my-id", False),
    ],
)
def test_a_paper_is_cited_by_its_key_its_doi_or_its_whole_title(reference, key, is_cited):
    others = [Reference("Another work. 1999.", "other"), Reference(key="unknown")]
    assert Citations([others[0], reference, others[1]], get).of(PAPER) == (key, is_cited)
