import unicodedata
import zipfile

import pytest
from reading import items_in, make_pdf, papers_in

from paperkin.errors import UnreadableError

HEAD = (60, 40, 9, "Вестник примеров. 2021. № 3")
BILINGUAL = [
    [
        HEAD,
        (60, 100, 11, "УДК 81"),
        (60, 113, 11, "DOI: 10.1234/own.5"),
        (380, 140, 11, "*И. И. Иванов, П. П. Петров"),
        (150, 165, 11, "*РАЗМЕТКА КОРПУСА"),
        (150, 178, 11, "*СТАРЫХ ГАЗЕТ"),
        (60, 205, 11, "Аннотация. Мы описываем раз-"),
        (60, 218, 11, "метку старых газет."),
        (60, 231, 11, "Ключевые слова: корпус, газеты."),
        (60, 260, 11, "Этот корпус был собран из газет, которые выходили сто лет назад, и"),
        (300, 770, 9, "1"),
    ],
    [
        HEAD,
        (60, 100, 11, "размечен вручную."),
        (60, 130, 11, "*Список литературы"),
        (60, 150, 11, "1. Чужая статья. 1999. DOI: 10.1234/cited"),
        (150, 190, 11, "*MARKUP OF OLD NEWSPAPERS"),
        (60, 215, 11, "Abstract. We describe the markup of old newspapers."),
        (300, 770, 9, "2"),
    ],
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "статья.pdf"


def test_a_bilingual_article(path):
    [paper] = papers_in(path, make_pdf(*BILINGUAL, title="Microsoft Word - draft7.doc"))
    russian, english = paper.texts
    assert (russian.title, english.title) == (
        "РАЗМЕТКА КОРПУСА СТАРЫХ ГАЗЕТ",
        "MARKUP OF OLD NEWSPAPERS",
    )
    assert russian.abstract == "Мы описываем разметку старых газет."
    assert english.abstract == "We describe the markup of old newspapers."
    assert russian.keywords == ("корпус", "газеты")
    assert russian.body == (
        "Этот корпус был собран из газет, которые выходили сто лет назад, и размечен вручную."
    )
    assert paper.authors == ("И. И. Иванов", "П. П. Петров")
    assert (paper.id, paper.year, paper.doi) == ("статья", 2021, "10.1234/own.5")


def test_front_matter_in_two_languages_stays_out_of_the_body(path):
    page = [
        (60, 100, 14, "*Разметка корпуса старых газет"),
        (60, 125, 11, "И. И. Иванов, I. I. Ivanov"),
        (60, 150, 11, "Аннотация. Мы описываем разметку."),
        (60, 180, 14, "*Markup of a corpus of old newspapers"),
        (60, 205, 11, "Perm State University, Perm, Russia"),
        (60, 230, 11, "Abstract. We describe the markup."),
        (60, 243, 11, "Keywords: corpus, old newspapers, markup."),
        (60, 256, 11, "Этот корпус был собран из газет."),
    ]
    [paper] = papers_in(path, make_pdf(page))
    russian, english = paper.texts
    assert (paper.authors, russian.body) == (("И. И. Иванов",), "Этот корпус был собран из газет.")
    assert english.keywords == ("corpus", "old newspapers", "markup")


def test_a_pdf_is_a_document_with_its_own_path(path):
    [record] = items_in(path, make_pdf(*BILINGUAL))
    assert (record.document, record.files) == (True, (str(path),))


def test_a_rubric_is_not_the_title_and_keywords_need_no_full_stop(path):
    page = [
        (200, 90, 20, "*ЯЗЫКОЗНАНИЕ"),
        (60, 120, 11, "УДК 81"),
        (300, 140, 11, "*Иванов Иван Иванович"),
        (300, 153, 11, "аспирант, Пермский университет"),
        (150, 180, 12, "*Разметка корпуса старых газет"),
        (60, 210, 11, "Ключевые слова: корпус, старые газеты"),
        (60, 223, 11, "Этот корпус был собран из газет."),
    ]
    [paper] = papers_in(path, make_pdf(page))
    assert (paper.title, paper.authors) == (
        "Разметка корпуса старых газет",
        ("Иванов Иван Иванович",),
    )
    assert paper.texts[0].keywords == ("корпус", "старые газеты")


def test_the_start_of_the_next_paper_in_the_volume_is_left_out(path):
    next_paper = [(60, 300, 11, "УДК 55"), (60, 330, 11, "Ключевые слова: геология, нефть")]
    [paper] = papers_in(path, make_pdf(BILINGUAL[0], BILINGUAL[1] + next_paper))
    assert paper.texts[0].keywords == ("корпус", "газеты")


def test_a_mathematical_letter_shifts_nothing_after_it(path):
    page = [
        (100, 90, 18, "*The 𝑘 nearest 𝑛-grams of a word"),
        (200, 120, 11, "Jane Doe and Richard Roe"),
        (60, 150, 11, "Abstract. We have published on this subject many times since 1984."),
    ]
    [paper] = papers_in(path, make_pdf(page))
    assert (paper.authors, paper.year) == (("Jane Doe", "Richard Roe"), None)
    assert unicodedata.normalize("NFKC", paper.title) == "The k nearest n-grams of a word"


LEFT = [(50, 200 + 12 * n, 10, f"the left column goes on with its line {n}") for n in range(8)]
RIGHT = [(310, 200 + 12 * n, 10, f"the right column goes on in its line {n}") for n in range(8)]


@pytest.mark.parametrize(
    "drawn",
    [LEFT + RIGHT, RIGHT + LEFT, [line for row in zip(LEFT, RIGHT, strict=True) for line in row]],
    ids=["by column", "right first", "row by row"],
)
def test_two_columns_are_read_in_order(path, drawn):
    top = [
        (100, 90, 20, "Journal of Examples"),
        (150, 130, 16, "Reading Two Columns in Their Order"),
        (200, 155, 11, "Jane Doe and Richard Roe"),
    ]
    [paper] = papers_in(path, make_pdf(top + drawn))
    assert paper.title == "Reading Two Columns in Their Order"
    assert paper.authors == ("Jane Doe", "Richard Roe")
    assert paper.texts[0].body.endswith(" ".join(line[3] for line in LEFT + RIGHT))


def page_of(text):
    return [(60, 100 + 14 * number, 11, text) for number in range(10)]


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<01><01>]"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (make_pdf(None, None), "a scan"),
        (make_pdf(page_of("A cover sheet from the archive"), None, None, None), "a scan"),
        (make_pdf(*BILINGUAL, trailer=LOCK), "encrypted"),
        (make_pdf(page_of("òÁÚÍÅÔËÁ ËÏÒÐÕÓÁ ÓÔÁÒÙÈ ÇÁÚÅÔ")), "garbled"),
        (make_pdf(page_of("JZaf_ldZ dhjimkZ klZjuo ]Za_l")), "garbled"),
        (make_pdf(page_of(", . ( ) - , 12 : ; , . [3] , - .")), "garbled"),
        (make_pdf(*BILINGUAL)[:200], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_illegible_pdf_is_reported_by_cause(path, content, cause):
    with pytest.raises(UnreadableError, match=cause):
        items_in(path, content)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.txt",
            "Old newspapers\nJ. Doe\nAbstract: We mark\nthem up.\nKeywords: corpus, press\n\n"
            "The text is\nhere.\n\nReferences\nA cited work.",
        ),
        (
            "a.md",
            "# Old *newspapers*\n\nJ. Doe\n\n## Abstract\n\nWe **mark** them up.\n\n"
            "**Keywords:** corpus, press\n\nThe [text](https://example.org) is here.![](a.png)\n\n"
            "```\ncode()\n```\n\n## References\n\nA cited work.",
        ),
        (
            "a.md",
            '---\ntitle: "Old newspapers"\nauthor:\n  - J. Doe\nabstract: >\n  We mark\n'
            "  them up.\ntags: [corpus, press]\n---\nThe text is here.",
        ),
    ],
)
def test_text_and_markdown(tmp_path, name, content):
    [paper] = papers_in(tmp_path / name, content)
    [text] = paper.texts
    assert (text.title, text.abstract) == ("Old newspapers", "We mark them up.")
    assert (text.keywords, text.body) == (("corpus", "press"), "The text is here.")
    assert paper.authors == ("J. Doe",)


def test_text_that_starts_with_no_title_is_all_body(tmp_path):
    content = "This is the text of a long first paragraph. " * 8
    [paper] = papers_in(tmp_path / "a.txt", content)
    assert (paper.title, paper.texts[0].body) == ("", content.strip())


def test_a_word_document(tmp_path):
    paragraphs = "<p><t>Old </t><t>newspapers</t></p><p><t>The text is here.</t></p>"
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as archive:
        archive.writestr("word/document.xml", f"<document>{paragraphs}</document>")
    [paper] = papers_in(tmp_path / "a.docx")
    assert (paper.title, paper.texts[0].body) == ("Old newspapers", "The text is here.")
