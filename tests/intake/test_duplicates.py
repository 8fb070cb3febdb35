import random
from dataclasses import replace

import pytest
from support import read_jsonl

from paperkin import Library, Paper, Text
from paperkin.intake.duplicates import find_duplicates
from paperkin.intake.duplicates.titles import role_of
from paperkin.progress import silent

ABSTRACT = "We label the arguments of verbs with their roles, and test this on a corpus of news."
PAPER = Paper("a", (Text("en", "Semantic role labelling for Russian"),), ("Сёмин, П.",), year=2020)


def titled(title, abstract="", **facts):
    return replace(PAPER, texts=(Text("en", title, abstract),), **facts)


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        (PAPER, replace(PAPER, year=2021), "same title, shared author, years 2020 and 2021"),
        (PAPER, replace(PAPER, authors=(), year=None), "same title"),
        (
            PAPER,
            titled("Semantic role labeling for Russian", authors=("P. Syomin",)),
            "similar title, shared author, same year",
        ),
        (
            titled("Roles of verbs", ABSTRACT),
            titled("Verbs and their roles", ABSTRACT),
            "same abstract, shared author, same year",
        ),
        (PAPER, replace(PAPER, authors=("Doe, J.",)), None),
        (PAPER, titled("Semantic role labelling for Persian"), None),
        (titled("Preface"), titled("Preface"), None),
        (titled("Guano", doi="10.1000/book"), titled("Fleece", doi="10.1000/book"), None),
    ],
)
def test_likely_copies(library, first, second, reason):
    library.add(first, replace(second, id="b"))
    assert library.duplicates() == ([("a", "b", "duplicate", reason)] if reason else [])


JOURNAL = replace(PAPER, venue="Journal of Applied Linguistics")
TITLE = PAPER.title


def printed(title, **facts):
    return titled(title, **{"venue": JOURNAL.venue} | facts)


def linked(*papers):
    named = [replace(paper, id=name) for name, paper in zip("abcdefgh", papers, strict=False)]
    return " ".join(pair.first + pair.second for pair in find_duplicates(named, nobody, silent))


def nobody(paper_id, top):
    return []


@pytest.mark.parametrize(
    "other",
    [
        printed(f"[{TITLE}]. [Russian]"),
        printed(f"{TITLE}. [Review] [45 refs]"),
        printed(f"{TITLE}.[Erratum appears in J Appl Ling. 2021;27(3):377 Note: Doe, J [added]]"),
        printed(f"{TITLE}... [corrected][published erratum appears in J Appl Ling 2021]"),
        printed(f"RETRACTED: {TITLE}"),
        printed(f"Разметка семантических ролей [{TITLE}]"),
        printed(TITLE, venue="J. Appl. Ling.", year=2021),
        printed(TITLE, venue="JAL : official organ of the Society", year=2021),
        printed(TITLE, venue="Prikladnaia lingvistika"),
        printed(TITLE, venue="arXiv", year=2017, doi="10.48550/arXiv.1701.00001"),
        printed(TITLE, authors=("Anonymous",)),
        printed(TITLE, authors=("The LABEL Study Group",)),
    ],
)
def test_a_database_s_own_way_to_give_a_paper(other):
    assert linked(replace(JOURNAL, doi="10.1000/1"), other) == "ab"


@pytest.mark.parametrize(
    "other",
    [
        printed(f"Erratum: {TITLE}"),
        printed(f"Erratum to - {TITLE}", doi="10.1000/1"),
        printed(f'Corrigendum to "{TITLE}" [J. Appl. Ling. 12 (2020) 229-249]'),
        printed(f"Correction to: {TITLE}"),
        printed(f"Author Correction: {TITLE}"),
        printed(f'"{TITLE}": Correction to Semin et al. (2020).'),
        printed(f"{TITLE} (vol 12, pg 229, 2020)"),
        printed(f"{TITLE} [Erratum]"),
        printed(f"{TITLE}: Reply"),
        printed(f"Re: {TITLE}"),
        printed(f"Comment on “{TITLE}”"),
        printed(TITLE, venue="Abstracts of the Linguistic Congress", year=2019),
        printed(TITLE, year=2023),
        printed(TITLE, year=2021, doi="10.1000/2"),
        printed(TITLE, citation={"volume": "12", "pages": "S40"}),
    ],
)
def test_what_only_repeats_a_paper_s_title(other):
    paper = replace(JOURNAL, doi="10.1000/1", citation={"volume": "12", "pages": "229-249"})
    assert linked(paper, other) == ""
    assert linked(paper, other, other) == "bc"


@pytest.mark.parametrize(
    "title", ["Correction of scoliosis", "Response to therapy", "Re-entry", "OCR post-correction"]
)
def test_an_ordinary_title_is_no_erratum_or_reply(title):
    assert role_of(title) == ""


@pytest.mark.parametrize(
    "title", ["Editorial introduction", "From the Applied Linguistics editor", "Aus der Werkstatt"]
)
def test_a_recurring_title_needs_more_than_its_author(title):
    issues = [printed(title, year=year) for year in (2019, 2020, 2020, 2021)]
    assert linked(*issues) == ""
    placed = (replace(issues[1], citation={"volume": "7", "number": n}) for n in "112")
    assert linked(*placed, *issues) == "ab"


def test_a_record_without_authors_does_not_join_two_papers():
    assert linked(JOURNAL, printed(TITLE, authors=()), printed(TITLE, authors=("Doe, J.",))) == "ab"


def test_only_papers_that_may_have_a_translation_are_searched_for():
    def paper(name, lang, *authors, year=2020):
        return Paper(name, (Text(lang, f"Title {name * 20}"),), authors, year=year)

    english = [paper(name, "en", "Pavel Syomin") for name in "abcdexyz"]
    russian = [paper("f", "ru", "Сёмин П."), paper("g", "ru", "Сёмин П.", year=2010)]
    russian += [paper("h", "ru", "Орлов А."), paper("k", "ru", "Иван Сёмин"), paper("i", "ru")]
    russian.append(paper("l", "ru", "Сёмин, Павел Иванович"))
    asked = []
    find_duplicates(
        [*english, paper("j", "en"), *russian], lambda n, _: asked.append(n) or [], silent
    )
    assert sorted(asked) == ["f", "i", "j", "l"]


def test_a_translation_needs_the_same_topic_and_the_same_authors(tmp_path):
    def paper(paper_id, author, title):
        return Paper(paper_id, (Text(title=title),), (author,), year=2020)

    with Library.open(tmp_path) as library:
        library.add(
            paper("ice-ru", "Сёмин, П.", "Таяние ледников и изменение климата в горах Кавказа"),
            paper("ice-en", "P. Syomin", "Melting of glaciers and climate change in the Caucasus"),
            paper("ice-other", "J. Doe", "Climate change and the melting of mountain glaciers"),
            paper("verse-en", "P. Syomin", "Rhyme and metre in the poetry of the last century"),
            paper("bees-ru", "Сёмин, П.", "Болезни пчёл и производство мёда"),
        )
        assert [pair[:3] for pair in library.duplicates()] == [("ice-ru", "ice-en", "translation")]
        library.hide("ice-en")
        assert library.duplicates() == []


def test_real_translations_are_found_by_their_words_alone(tmp_path, data):
    chance = random.Random(0)
    records = read_jsonl(data / "pairs" / "journal.ru-en.jsonl")
    kept = {record["id"]: record for record in records if chance.random() < 0.6}
    true = {frozenset((each["id"], each["mate"])) for each in kept.values() if each["mate"] in kept}
    with Library.open(tmp_path) as library:
        library.add(Paper(r["id"], (Text("", r["title"], r["abstract"]),)) for r in kept.values())
        found = {frozenset(p[:2]) for p in library.duplicates() if p.kind == "translation"}
    assert len(found & true) >= 0.9 * max(len(true), len(found))
