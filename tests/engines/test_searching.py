"""Operators, slips, counts and orders: docs/searching.md."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from support import put_papers
from typing_queries import QUERIES

from paperkin import Filter, Library, OperatorError, Paper, Text, UsageError


def paper(name, title, abstract="", lang="en", **facts):
    return Paper(name, (Text(lang, title, abstract),), **facts)


# The fillers outrank the rest for "wild bees", and fill the window that is rescored.
FILLERS = [
    paper(f"filler-{n}", "Bees gone wild", venue=("ACL", "NAACL", "")[n % 3], year=2000 + n % 4)
    for n in range(130)
]
PAPERS = [
    paper("row", "A survey", "Farms, hedges and one wild bee among many.", year=2015),
    paper("titled", "Wild bees of orchards", year=2019, venue="acl", authors=("Ann Lee",)),
    paper("parted", "Into the wild", "Bees and wasps.", authors=("Bob Lee", "Ann Ray")),
    Paper(
        "long", (Text("en", "Almanac", body="Rain fell. " * 11_000 + "Then wild bees, hornets."),)
    ),
    paper("hamlet", "To be or not to be", "A soliloquy on compression."),
    paper("ing", "verbs ending with -ing", "Wasps."),
    paper("verbs", "Verbs of motion", "Nothing about the ending -ing."),
    paper("asks", "Do Topics Make A Metaphor? A test"),
    paper("ru", "Дикие пчёлы в садах", "Машинный перевод и кoрпуc текстов.", "ru", year=2019),
    Paper("both", (Text("ru", "Осы и шершни"), Text("en", "Wasps and hornets")), year=2001),
    paper(
        "names", "Linguistics of CBT", "The house of translation: grammar, GPT-2, ｆｕｚｚｙ sets."
    ),
    paper("tweets", "Язык Твиттера", lang="ru"),
    paper("hidden", "Wild bees"),
]


@pytest.fixture(scope="module")
def finder(tmp_path_factory, serve):
    with put_papers(Library.open(tmp_path_factory.mktemp("typed")), FILLERS + PAPERS) as library:
        library.hide("hidden")
        yield serve(library, "typed").finder


def ids(hits):
    return [hit.id for hit in hits]


def found(finder, text, **options):
    return set(ids(finder.search(text, top=500, **options)))


def notes(hits):
    return [(note.kind, note.searched or note.typed) for note in hits.notes]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"wild bees" lang:en', "row titled long"),
        ('"wild bee" lang:en -orchard', "row long"),
        ('"wild bees" lang:en NOT hornet', "row titled"),
        ('"диких пчел" lang:ru', "ru"),
        ('"пчелы дикие" lang:ru', ""),
        ('wasp AND wasps -"wasps and hornets"', "parted ing"),
        ('"not to be"', "hamlet"),
        ("hedges OR soliloquy", "row hamlet"),
        ("wasps AND hornets", "both"),
        ("title:wasp", "both"),
        ('title:"wild bee" lang:en', "titled"),
        ("author:Lee", "titled parted"),
        ('author:"Ann Lee"', "titled"),
        ('"Ann Lee"', "titled"),
        ("author:Lee -author:Ray", "titled"),
        ("year:2015..2019 -venue:acl", "row ru"),
        ("year:>2015 OR lang:ru", "titled ru both tweets"),
        ('"корпуса"', "ru"),
        ('"fuzzy set" "gpt-2"', "names"),
    ],
)
def test_operators_hold_over_the_whole_library(finder, text, expected):
    assert found(finder, text) == set(expected.split())
    assert finder.facets(text).total == len(expected.split())


def test_a_phrase_or_an_exclusion_holds_in_translation(finder):
    assert found(finder, '"machine translation"') == {"ru"}
    assert found(finder, '"text corpus"') == found(finder, '"corpus of texts"') == {"ru"}
    assert found(finder, '"Twitter"') == {"tweets"}
    assert "ru" in found(finder, "пчёлы") - found(finder, 'пчёлы -"machine translation"')


def test_what_matches_nothing_is_named(finder):
    hits = finder.search("asdfghjk Zxcvqwrt")
    assert (hits, notes(hits)) == ([], [("unknown", "asdfghjk, Zxcvqwrt")])
    hits = finder.search("wasps asdfghjk")
    assert (ids(hits), notes(hits)) == (ids(finder.search("wasps")), [("unknown", "asdfghjk")])


def test_guesses_are_called_guesses(sample_library):
    for offset in (0, 1):
        assert notes(sample_library.search("slumber", offset=offset)) == [("guessed", "")]
        assert notes(sample_library.search("bees", offset=offset)) == []


def test_an_exclusion_takes_out_just_the_papers_that_have_it(finder):
    plain = finder.search("wild bees", top=500)
    rest = [hit for hit in plain if not hit.id.startswith("filler")]
    assert finder.search("wild bees -gone", top=500) == rest != []


@pytest.mark.parametrize(
    "pasted", ["verbs ending with -ing", 'Verbs of "doing" and the ending -ing: a short study']
)
def test_a_pasted_title_has_no_operators(finder, pasted):
    hits = finder.search(pasted)
    assert {"ing", "verbs"} <= set(ids(hits))
    assert ("pasted", "") in notes(hits)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("comprssion", "compression"),
        ("Soliloquy comrpesion", "Soliloquy compression"),
        ("машинный пеервод", "машинный перевод"),
        ("vfibyysq gthtdjl", "машинный перевод"),
        ("Lbrbt gx`ks d cflf[", "Дикие пчёлы в садах"),
        ("цшдв иууы ща щксрфквы", "wild bees of orchards"),
        ("GPT-2 gthtdjl, of grammar", "GPT-2 перевод, of grammar"),
        ("СВТ", "CBT"),
        ("orchadrs -hornest year:2019", "orchards -hornest year:2019"),
    ],
)
def test_a_slip_is_corrected_and_noted(finder, typed, meant):
    hits = finder.search(typed)
    assert notes(hits) == [("corrected", meant)]
    assert hits == finder.search(meant) != []
    assert "corrected" not in dict(notes(finder.search(typed, correct=False)))


@pytest.mark.parametrize(
    "typed",
    ["mouse", "horse", "linguistique", "Grammatik", "перевоз", "руку", "GPT-3", '"comprssion"'],
)
def test_a_real_word_or_a_quoted_one_is_left_alone(finder, typed):
    assert "corrected" not in dict(notes(finder.search(typed)))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("wild bees", {}),
        ("пчёлы", {"lang": "other"}),
        ('wasps "wild bees" OR "not to be"', {}),
        ("-orchards", {}),
        ("", {"where": Filter(venue="acl")}),
        ("wasps orchards verbs bees", {"min_score": 0.05}),
    ],
)
def test_counts_pages_and_orders_are_of_one_list(finder, text, options):
    def listed(top=500, **changes):
        return finder.search(text, top=top, **(options | changes))

    def narrowed(**fields):
        return len(listed(where=replace(options.get("where", Filter()), **fields)))

    whole, facets = listed(), finder.facets(text, **options)
    assert facets.total == len(whole) == len(set(ids(whole))) > 3
    assert facets.years == {y: narrowed(year_from=y, year_to=y) for y in facets.years} != {}
    assert facets.venues == {v: narrowed(venue=f'"{v}"') for v in facets.venues} != {}
    assert sum(facets.years.values()) == sum(hit.year is not None for hit in whole)
    if "lang" not in options:
        assert facets.languages == {lang: len(listed(lang=lang)) for lang in facets.languages}
    orders = {
        "relevance": whole,
        "newest": sorted(whole, key=lambda hit: -(hit.year or 0)),
        "oldest": sorted(whole, key=lambda hit: hit.year or 9999),
    }
    for sort, expected in orders.items():
        assert listed(sort=sort) == expected
        for offset in (1, 3, 60, len(whole) - 2, 600):
            assert listed(7, sort=sort, offset=offset) == expected[offset : offset + 7]


def test_a_title_filter_may_have_a_question_mark(finder):
    for title in ("Do Topics Make A Metaphor?", "do topic? make*"):
        assert found(finder, "", where=Filter(title=title)) == {"asks"}


@pytest.mark.parametrize(
    "text",
    [
        "bees " + "-wasp " * 300,
        " OR ".join(["bees"] * 300),
        '"wild bees" ' * 300,
        f'"{"bee " * 30}" ' * 4,
        "bees year:soon",
        "bees lang:klingon",
    ],
    ids=lambda text: text[:16],
)
def test_wrong_operators_are_refused(finder, text):
    with pytest.raises(OperatorError, match=r"\A.+\Z"):
        finder.search(text)


@settings(max_examples=100)
@given(text=QUERIES)
def test_any_string_is_answered_or_refused(finder, text):
    """Syntax that reached SQLite or OpenSearch would raise another error, or show the hidden."""
    try:
        hits = finder.search(text, top=500, passages=False)
    except UsageError:
        return
    assert "hidden" not in ids(hits)
    assert finder.facets(text).total == len(hits)
