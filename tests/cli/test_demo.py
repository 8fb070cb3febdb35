import re
from collections import Counter

from support import topic_of


def test_the_demo_crosses_languages_both_ways_and_leaves_the_library_alone(paperkin):
    _, russian, english, similar = paperkin("demo").stdout.split("$ paperkin ")

    def hits(table):
        return re.findall(r"(?ms)^\d +\S+  (\w\w) .*?^ +([a-z]+)-\d ", table)

    assert hits(russian) == [("en", "pollinators")] * 3
    assert hits(english) == [("ru", "inflation")] * 3
    assert {topic for _, topic in hits(similar)} == {"permafrost"}
    assert {lang for lang, _ in hits(similar)} == {"en", "ru"}
    assert not paperkin.library.exists()


def test_the_sample_is_as_its_package_describes_it(sample_library):
    papers = list(sample_library)
    assert Counter(paper.lang for paper in papers) == {"en": 30, "ru": 30}
    assert set(Counter(map(topic_of, papers)).values()) == {5}
    assert {paper.id[-1] for paper in papers if len(paper.texts) == 2} == {"5"}
    assert not any(paper.authors for paper in papers)
