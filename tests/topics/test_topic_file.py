import pytest

from paperkin.errors import UnreadableError
from paperkin.store.topics import Topic
from paperkin.topics.topic_file import read_topics

SLEEP = Topic("Sleep, dreams", "nap сон")


def read(tmp_path, content, encoding="utf-8"):
    path = tmp_path / "topics.csv"
    path.write_bytes(content.encode(encoding))
    return read_topics(path)


@pytest.mark.parametrize(
    "content",
    [
        "name\tterms\nSleep, dreams\tnap сон\n",
        'Terms,Name\r\nnap сон,"Sleep, dreams"\r\n,\r\n',
        "Our list;\n\nТема;Ключевые слова\n Sleep,  dreams ;nap сон",
        "Topic\n\nname;terms\nSleep, dreams;nap сон",
        "name\tdescription\tterms\nSleep, dreams\tAll about sleep\tnap сон\n",
        "description\tterms_short\tterms_long\tterms_pos\nSleep, dreams\tnap\tсон\tnap_NOUN\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_people_save_them(tmp_path, content, encoding):
    assert read(tmp_path, content, encoding) == [SLEEP]


def test_names_alone_and_names_by_language(tmp_path):
    assert read(tmp_path, "name\nSleep, dreams\n") == [Topic("Sleep, dreams")]
    (topic,) = read(tmp_path, "name_en,Name (ru),topic_id\nSleep,Сон,7\n")
    assert [topic.name_in(lang) for lang in ("ru", "en", "id")] == ["Сон", "Sleep", "Sleep"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no header"),
        ("Sleep\tnap\n", "no header"),
        ("name,terms\n", "has 0 topics"),
        ("name,terms\n,nap\n", "line 2: the topic has no name"),
        ("name,terms\nSleep,nap,dream\n", "line 2: more cells"),
        ("name,terms\nSleep,nap\nSleep,dream\n", "line 3: a second topic"),
    ],
)
def test_an_unclear_file_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(tmp_path, content)


def test_rusnlps_list(data):
    topics = read_topics(data / "rusnlp" / "topics.tsv")
    assert (len(topics), topics[0].name) == (23, "Токенизация")
    assert topics[0].url.startswith("https://")
