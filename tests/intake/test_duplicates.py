from dataclasses import replace

import pytest

from paperkin import Paper, Text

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
