import re
from collections import Counter

from support import topic_of


def test_the_demo_shows_what_its_captions_say_and_leaves_the_library_alone(paperkin):
    done = paperkin("demo")
    _, term, slip, passage, similar = done.stdout.split("$ paperkin ")

    def hits(table):
        return re.findall(r"(?ms)^\d +\S+  (\w\w) .*?^ +([a-z]+)-\d ", table)

    assert hits(term) == [("en", "speech")] * 2
    assert "распознавание речи ↔ speech recognition" in term
    assert "распознавание речи ↔ ASR" in term
    assert hits(slip) == [("ru", "inflation")] * 2
    assert "Searched for “central bank and rising prices”" in done.stderr
    assert hits(passage) == [("en", "pollinators")] * 2
    assert "*bees* [пчела]" in passage
    assert hits(similar) == [("ru", "permafrost")] * 2
    assert not paperkin.library.exists()


def test_the_sample_is_as_its_package_describes_it(sample_library):
    papers = list(sample_library)
    assert Counter(paper.lang for paper in papers) == {"en": 30, "ru": 30}
    assert set(Counter(map(topic_of, papers)).values()) == {5}
    assert {paper.id[-1] for paper in papers if len(paper.texts) == 2} == {"5"}
    assert not any(paper.authors for paper in papers)
