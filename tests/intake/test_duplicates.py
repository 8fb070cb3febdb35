import random
from dataclasses import replace

import pytest
from support import read_jsonl

from paperkin import Library, Paper, Text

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
