from support import topic_of, write_jsonl

from paperkin import Filter, Library
from paperkin.demo import SAMPLE, TOPICS
from paperkin.store.topics import Topic
from paperkin.topics.topic_file import read_topics


def tagged(library, name):
    return library.collection.browse(Filter(topic=name), "any", 0, 100)[1]


def test_the_samples_topics_find_their_own_papers(archive):
    subjects = list(dict.fromkeys(map(topic_of, archive)))
    verdicts = [
        topic_of(paper) == subject
        for topic, subject in zip(read_topics(TOPICS), subjects, strict=False)
        for paper in tagged(archive, topic.name)
    ]
    assert sum(verdicts) >= 48
    assert sum(verdicts) / len(verdicts) >= 0.85


def test_tags_cross_languages_and_follow_the_library(tmp_path):
    new = {"id": "new", "title": "Шмели и пчёлы опыляют цветки"}
    with Library.open(tmp_path / "library") as library:
        library.topics.replace(
            [Topic("Bees", "bee pollinator flower"), Topic("Opera", "soprano libretto")]
        )
        library.add(SAMPLE)
        assert {paper.lang for paper in tagged(library, "Bees")} == {"en", "ru"}
        assert tagged(library, "Opera") == []
        library.add(write_jsonl(tmp_path / "new.jsonl", [new]))
        hits = library.search("пчёлы", where=Filter(topic="Bees"), top=100)
        assert "new" in {hit.id for hit in hits} <= {p.id for p in tagged(library, "Bees")}

        revision = library._database.revision()
        library.add(SAMPLE)
        assert library._database.revision() == revision

        library.hide("new")
        library.hide("new", undo=True)
        assert "new" in {paper.id for paper in tagged(library, "Bees")}


def test_the_command_sets_lists_and_clears(paperkin, tmp_path):
    with Library.open(paperkin.library) as library:
        library.add(SAMPLE)
    listed = paperkin("topics", TOPICS).stdout
    assert [line.split(maxsplit=1)[1] for line in listed.splitlines()] == [
        topic.name for topic in read_topics(TOPICS)
    ]
    assert min(int(line.split()[0]) for line in listed.splitlines()) > 0
    assert "missing.tsv" in paperkin("topics", tmp_path / "missing.tsv", status=1).stderr
    assert paperkin("topics").stdout == listed
    assert paperkin("topics", "--clear").stdout == ""
