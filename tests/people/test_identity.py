"""Who is who among the names on papers, and whom a typed name means."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperkin.people.identity.completion import NameCompleter
from paperkin.people.identity.register import Register
from paperkin.people.identity.signatures import file_names, refile_names

NAMES = (
    "Kibrik A. A.; Kibrik A. E.; Kibrik A.; Kutuzov A. B.; Andrey Kutuzov; Kutuzova M.; "
    "Loukachevitch N. V.; Lukashevich N. Ju.; Zalisniak A. A.; Zimmerling A. V.; Sakharov I.; "
    "Lyashevskaya O. N.; Ляшевская О. Н.; Ivanov I. I.; Ivanov Yu. I.; Ivanov Jurij; Yin Wang; "
    "Jin Wang; Liyuan Liu; Lijuan Liu; Kai-Wei Chang; Kai Chang; Shen, L.; Chen, L.; "
    "Jan van der Berg; van der Berg, J.; Research Group 1; Research Group 2; 王小明; ?"
).split("; ")


def register_of(names):
    filed = file_names(dict.fromkeys(names, 1))
    return Register(lambda keys: filed)


@pytest.fixture(scope="module")
def register():
    return register_of(NAMES)


def test_only_these_spellings_are_joined(register):
    joined = {frozenset(p.spellings) for p in register.people(NAMES).values() if p.spellings[1:]}
    assert joined == {
        frozenset({"Kutuzov A. B.", "Andrey Kutuzov"}),
        frozenset({"Lyashevskaya O. N.", "Ляшевская О. Н."}),
        frozenset({"Ivanov Yu. I.", "Ivanov Jurij"}),
        frozenset({"Jan van der Berg", "van der Berg, J."}),
    }


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Kibrik", "Kibrik A. A.; Kibrik A. E.; Kibrik A."),
        ("Kibrik A.", "Kibrik A. A.; Kibrik A. E.; Kibrik A."),
        ('"Kibrik A."', "Kibrik A."),
        ("Kibrik A. E.", "Kibrik A. E."),
        ("А.Е. Кибрик", "Kibrik A. E."),
        ("kibrik a e", "Kibrik A. E."),
        ("Kibrik AE", "Kibrik A. E."),
        ("Kibrik B.", ""),
        ("Лукашевич", "Loukachevitch N. V.; Lukashevich N. Ju."),
        ("Наталья Юрьевна Лукашевич", "Lukashevich N. Ju."),
        ("Зализняк", "Zalisniak A. A."),
        ("Циммерлинга", "Zimmerling A. V."),
        ("Захаров", ""),
        ("Ляшевской", "Lyashevskaya O. N.; Ляшевская О. Н."),
        ("Андрея Кутузова", "Kutuzov A. B.; Andrey Kutuzov"),
        ("Алексей Кутузов", ""),
        ("Кутузова", "Kutuzova M."),
        ("Иванов Ю.", "Ivanov Yu. I.; Ivanov Jurij"),
        ("Ivanov I.", "Ivanov I. I."),
        ("Wang Y.", "Yin Wang"),
        ("Chen", "Chen, L."),
        ("Kai-Wei Chang", "Kai-Wei Chang"),
        ("Berg", "Jan van der Berg; van der Berg, J."),
        ("王小明", "王小明"),
        ("A. B.", ""),
        ("", ""),
    ],
)
def test_a_typed_name_means(register, typed, meant):
    assert set(register.spellings(typed)) == set(filter(None, meant.split("; ")))


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("Кутуз", ["Andrey Kutuzov", "Kutuzova M."]),
        ("Андрей Кут", ["Andrey Kutuzov"]),
        ("кибрик а е", ["Kibrik A. E."]),
        ("Цимм", ["Zimmerling A. V."]),
        ("che", ["Chen, L."]),
        ("(.*", []),
    ],
)
def test_the_first_letters_offer_each_person_once(register, typed, offered):
    assert list(NameCompleter(NAMES, lambda: register).completing(typed)) == offered


given_names = st.lists(
    st.sampled_from("A. B. Ю. Yu. I. Anna Andrey Андрей Yuri".split()), max_size=2
)
names = st.builds(
    lambda family, rest: f"{family}, {' '.join(rest)}",
    st.sampled_from(["Lukashevich", "Лукашевич", "Loukachevitch", "Li"]),
    given_names,
)


@given(st.lists(names, unique=True, max_size=8))
def test_people_share_no_spelling_and_each_is_found_by_theirs(written):
    register = register_of(written)
    people = register.people(written)
    assert sorted(name for p in set(people.values()) for name in p.spellings) == sorted(written)
    assert all(register.find(f'"{name}"') == [person] for name, person in people.items())


counts = st.dictionaries(st.sampled_from(NAMES), st.integers(1, 2), max_size=12)


@given(counts, counts, counts)
def test_refiled_names_are_as_if_filed_anew(staying, before, now):
    def in_order(filed):
        return {key: list(names.items()) for key, names in filed.items()}

    before, now = (dict(sorted((staying | each).items())) for each in (before, now))
    filed = file_names(before)
    assert in_order(refile_names(filed, before, now)) == in_order(file_names(now))
    assert filed == file_names(before)


@given(st.text(max_size=30))
def test_any_name_can_be_stored_and_asked_for(name):
    register = register_of([name, "Kibrik A."])
    assert name in register.people([name])[name].spellings
    assert all(person.paper_count for person in register.find(name) + register.bearers(name))
    assert set(NameCompleter([name], lambda: register).completing(name)) <= {name, "Kibrik A."}
