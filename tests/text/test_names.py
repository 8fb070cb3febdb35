"""Names as written, split into their parts."""

import pytest
from hypothesis import given, settings, strategies

from paperkin.text.names import Name, split_name


@pytest.mark.parametrize(
    ("written", "family", "given_names"),
    [
        ("Kashkin E. V.", "Kashkin", "E. V."),
        ("Kashkin  E.V. ", "Kashkin", "E. V."),
        ("E. V. Kashkin", "Kashkin", "E. V."),
        ("Е.В.Кашкин", "Кашкин", "Е. В."),
        ("Kashkin, E.", "Kashkin", "E."),
        ("Kashkin EV", "Kashkin", "EV"),
        ("KASHKIN E. V.", "KASHKIN", "E. V."),
        ("Bahteev O. Ju.", "Bahteev", "O. Ju."),
        ("Андрей Борисович Кутузов", "Кутузов", "Андрей Борисович"),
        ("Кутузов Андрей Борисович", "Кутузов", "Андрей Борисович"),
        ("Дмитрий Дмитриевич Шостакович", "Шостакович", "Дмитрий Дмитриевич"),
        ("Shamraev Nickolay", "Shamraev", "Nickolay"),
        ("Galinskaya Irina", "Galinskaya", "Irina"),
        ("Yakov Bart", "Bart", "Yakov"),
        ("Kuznetsov Ilya P.", "Kuznetsov", "Ilya P."),
        ("Utkin V. Lev", "Utkin", "V. Lev"),
        ("Christopher D. Manning", "Manning", "Christopher D."),
        ("van der Berg, J.", "van der Berg", "J."),
        ("van der Berg J.", "van der Berg", "J."),
        ("Jan van der Berg", "van der Berg", "Jan"),
        ("Di Wang", "Wang", "Di"),
        ("García Márquez, Gabriel", "García Márquez", "Gabriel"),
        ("G. García Márquez", "García Márquez", "G."),
        ("Bonch-Osmolovskaya A. A.", "Bonch-Osmolovskaya", "A. A."),
        ("Lorré J-P.", "Lorré", "J-P."),
        ("J.-P. Lorré", "Lorré", "J.-P."),
        ("DUPONT Jean", "DUPONT", "Jean"),
        ("Board, J.", "Board", "J."),
        ("王小明", "王小明", ""),
        ("山田 太郎", "山田", "太郎"),
        ("Plato", "Plato", ""),
        ("", "", ""),
    ],
)
def test_a_name_is_split(written: str, family: str, given_names: str) -> None:
    assert split_name(written) == Name(family, given_names)


@pytest.mark.parametrize("written", ["King, Jr., Martin", "King, Martin, Jr.", "Martin King Jr."])
def test_a_suffix_stands_apart(written: str) -> None:
    assert split_name(written) == Name("King", "Martin", "Jr.")


@pytest.mark.parametrize(
    "written",
    ["World Health Organization", "Институт русского языка РАН", "Barnes & Noble, Inc.", "Team 3"],
)
def test_an_organisation_stays_whole(written: str) -> None:
    assert split_name(written) == Name(written, is_organisation=True)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(strategies.text("Aaя Я.,-{}王", max_size=14))
def test_no_letter_is_lost(written: str) -> None:
    name = split_name(written)
    assert sorted(filter(str.isalpha, "".join(name[:3]))) == sorted(filter(str.isalpha, written))
