"""How a request is understood. What the methods make of it is in tests/ranking."""

import pytest

from paperkin import Paper, PaperkinError, Text
from paperkin.errors import NotFoundError, UsageError


def test_one_id_is_the_same_as_a_list_or_an_iterator_of_it(sample_library):
    alone = sample_library.similar("speech-5")
    assert len(alone) == 10
    assert (
        alone == sample_library.similar(["speech-5"]) == sample_library.similar(iter(["speech-5"]))
    )


def test_naming_a_paper_twice_is_naming_it_once(sample_library):
    twice = sample_library.similar(["sleep-1", "verse-1", "sleep-1"])
    assert twice == sample_library.similar(["sleep-1", "verse-1"])


def test_a_paper_from_outside_has_its_language_detected(sample_library):
    draft = Paper("draft", (Text(title="Пчёлы и шмели опыляют цветки"),))
    hits = sample_library.similar(draft, lang="same")
    assert hits[0].id in ("pollinators-2", "pollinators-4")
    assert {hit.lang for hit in hits} == {"ru"}


@pytest.mark.parametrize(
    ("text", "options", "title"),
    [
        ("intonation in speech synthesis", {}, "Stress and intonation in speech synthesis"),
        ("интонация в синтезе речи", {}, "Ударение и интонация в синтезе речи"),
        ("intonation in speech synthesis", {"lang": "RUS"}, "Ударение и интонация в синтезе речи"),
    ],
)
def test_a_two_text_paper_is_one_hit_in_the_reader_s_language(sample_library, text, options, title):
    first, *rest = sample_library.search(text, **options)
    assert (first.id, first.lang, first.title) == ("speech-5", "en", title)
    assert first.id not in {hit.id for hit in rest}


@pytest.mark.parametrize(
    "pasted", ["пче\u0308лы и flowers", "пчё\xadлы и \ufb02owers", "<b>пчёлы</b>&nbsp;и flow-\ners"]
)
def test_pasted_words_find_what_typed_ones_do(sample_library, pasted):
    typed = "пчёлы и flowers"
    assert sample_library.search(pasted) == sample_library.search(typed) != []
    found = [sample_library.similar(Paper("", (Text(title=title),))) for title in (pasted, typed)]
    assert found[0] == found[1] != []


def test_query_lang_says_what_same_and_other_compare_with(sample_library):
    def languages(**options):
        return {hit.lang for hit in sample_library.search("BLEU", **options)}

    assert languages(lang="same") == languages(lang="other", query_lang="ru") == {"en"}
    assert languages(lang="other") == languages(lang="same", query_lang="Russian") == {"ru"}


def test_min_score_keeps_a_hit_at_the_score_shown(sample_library):
    hits = sample_library.similar("verse-1")
    assert sample_library.similar("verse-1", min_score=hits[2].score) == hits[:3]


def test_top_may_exceed_any_library(sample_library):
    everything = sample_library.similar("verse-1", top=60)
    assert sample_library.similar("verse-1", top=10**30) == everything


@pytest.mark.parametrize(
    ("ask", "error"),
    [
        (lambda library: library.search(""), UsageError),
        (lambda library: library.search("?! …"), UsageError),
        (lambda library: library.search("word " * 30_000), UsageError),
        (lambda library: library.search("bees", top=0), UsageError),
        (lambda library: library.search("bees", lang="klingon"), UsageError),
        (lambda library: library.search("bees", query_lang="klingon"), UsageError),
        (lambda library: library.search("bees", method="nothing"), NotFoundError),
        (lambda library: library.similar([]), UsageError),
        (lambda library: library.similar([], unlike="sleep-1"), UsageError),
        (lambda library: library.similar("sleep-1", unlike="sleep-1"), UsageError),
        (lambda library: library.similar(Paper("", (Text(title=" "),))), UsageError),
        (lambda library: library.similar(Paper("", (Text(keywords=("bees",)),))), UsageError),
        (lambda library: library.similar("nothing"), NotFoundError),
        (lambda library: library.get("nothing"), NotFoundError),
    ],
)
def test_a_wrong_request_raises_one_line(sample_library, ask, error):
    with pytest.raises(PaperkinError, match=r"\A.+\Z") as raised:
        ask(sample_library)
    assert raised.type is error


def test_a_misspelt_option_is_not_ignored(sample_library):
    with pytest.raises(TypeError, match="tpo"):
        sample_library.search("bees", tpo=3)
