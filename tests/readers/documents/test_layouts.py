"""Bylines, manuscripts, covers and fonts, as publishers really set them."""

import pytest
from reading import items_in, make_pdf, papers_in

from paperkin.readers.documents.bylines import names_in

TITLE = "Влажность почвы в сухой степи"
ABSTRACT = "Мы измеряли влажность почвы на десяти участках."
PROSE = "Верхний слой почвы высыхает к середине июня, а лесополосы задерживают это"
AUTHORS = ("А. Б. Лисина", "П. В. Волков")
ENGLISH = "Soil water limits the yield of crops in the steppe, and so farmers plant trees"


def page(*lines):
    """Each line as (size, text), far enough from the last to start a block."""
    return [(60, 100 + 30 * at, size, text) for at, (size, text) in enumerate(lines)]


def paragraph(top, text=PROSE):
    return [(60, top + 12 * at, 10, text) for at in range(8)]


HEAD, SUMMARY = (16, f"*{TITLE}"), (10, f"Аннотация. {ABSTRACT}")
FIRST_PAGE = page(HEAD, (11, ", ".join(AUTHORS)), SUMMARY) + paragraph(300)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "paper.pdf"


@pytest.mark.parametrize(
    "byline",
    [
        "© 2019 г. <А. Б. Лисина>1, *, <П. В. Волков>2",
        "© <Лисина А.Б.>, <Волков П.В.>, 2021",
        "Академик РАН <А. Б. Лисина>, д.т.н. <П. В. Волков>, канд. физ.-мат. наук <Е. Е. Ежов>",
        "<Лисина А.Б.>, доцент, Степной университет; <Волков П.В.>, аспирант",
        "<А. Б. Лисина>\nИнститут почв им. В. В. Докучаева\n<П. В. Волков>\nг. Омск, Россия",
        "<А. Б. Лисина>\nСтепной университет имени\nМ. В. Ломоносова",
        "<Лисина Анна Борисовна> – доктор биологических наук, профессор",
        "<Jane Doe>, MD, PhD; <Richard Roe>, M.D., MPH; and <Ann Poe>, RN",
        "<Jane Doe>, Senior Member, IEEE, and <Richard Roe>, Fellow, IEEE",
        "Prof. Dr. <Jane Doe> und Dr.-Ing. <Richard Roe>",
        "<Jane Doe> a,b,*, <Richard Roe> c",
        "<Jane Doe>1 | <Richard Roe>2 | <Ann d'Poe>",
        "<Jane Doe>[0000-0002-1825-0097] and <Richard Roe> https://orcid.org/0000-0002-1825-0097",
        "Authors: <Jane Doe> (jane@example.org), <J. R. R. van Roe> et al.",
        "<Jane Doe>\nSome University\nNew York, United States",
        "<Ana Silva> e <Rui Costa>",
        "© 2020 by the publisher, all rights reserved",
    ],
)
def test_a_byline_gives_its_names_and_nothing_else(byline):
    names = [part.partition(">")[0] for part in byline.split("<")[1:]]
    assert names_in(byline.replace("<", "").replace(">", "")) == names


POSTED = [(10, f"{name}, доцент, Степной университет") for name in AUTHORS]
APART = [x for name in AUTHORS for x in ((11, f"*{name}"), (9, "Степной университет"), (8, "Омск"))]


@pytest.mark.parametrize(
    "pages",
    [
        [page(HEAD, (11, "© 2019 г. А. Б. Лисина, П. В. Волков"), SUMMARY)],
        [page(*APART, HEAD, SUMMARY)],
        [page(HEAD, *APART, SUMMARY)],
        [page(HEAD, SUMMARY, (10, "Ключевые слова: почва, степь."), *APART)],
        [page(HEAD, SUMMARY, (12, "*Введение"), (10, f"{PROSE}."), *POSTED)],
        [page(HEAD, SUMMARY, (12, "*Введение"), (8, "© А. Б. Лисина, П. В. Волков, 2019"))],
        [page(HEAD, SUMMARY), page((12, "*Сведения об авторах"), *POSTED)],
        [page(HEAD, *APART, (9, "Научный руководитель:"), (11, "*Е. Е. Ежов"), SUMMARY)],
    ],
    ids="copyright above below after-abstract footnote foot last-page supervisor".split(),
)
def test_all_authors_are_found_wherever_they_stand(path, pages):
    [paper] = papers_in(path, make_pdf(*pages))
    assert (paper.title, paper.authors, paper.texts[0].abstract) == (TITLE, AUTHORS, ABSTRACT)


def test_a_cited_author_is_not_the_papers(path):
    cited = (8, "1 Ежов Е. Е., Лисина А. Б. Почвы. Омск: Степной университет, 1999.")
    assert papers_in(path, make_pdf(page(HEAD, SUMMARY, cited)))[0].authors == ()


MANUSCRIPT = [
    *page((16, "*Soil moisture at 10 sites"), (11, "Jane Doe"), (12, "*Abstract")),
    (60, 190, 10, "We measure the water content of the soil at ten sites from 2015"),
    (60, 202, 10, "to 2020, and find that shelter belts delay its drying by two weeks."),
    (60, 230, 10, "Keywords: soil, steppe, wheat"),
    (60, 260, 12, "*1 Introduction"),
    *paragraph(290, ENGLISH),
]


@pytest.mark.parametrize(("x", "step"), [(25, 1), (25, 5), (560, 1), (560, 5)])
@pytest.mark.parametrize("order", ["before", "after", "apart"])
def test_line_numbers_change_nothing(path, x, step, order):
    pages, count = [], 0
    for lines in (MANUSCRIPT, [(60, 100, 10, "to hold the snow.")]):
        drawn, apart = [], []
        for line in lines:
            count += 1
            number = [(x, line[1], 8, str(count))] * (count % step == 0)
            apart += number * (order == "apart")
            drawn += [*number * (order == "before"), line, *number * (order == "after")]
        pages.append(drawn + apart)
    plain = papers_in(path, make_pdf(MANUSCRIPT, [(60, 100, 10, "to hold the snow.")]))
    assert papers_in(path, make_pdf(*pages)) == plain
    assert plain[0].texts[0].keywords == ("soil", "steppe", "wheat")


def test_a_numbered_list_in_the_text_keeps_its_numbers(path):
    steps = [(60, 420 + 12 * at, 10, f"{at} apples were weighed") for at in range(1, 6)]
    [paper] = papers_in(path, make_pdf(MANUSCRIPT + steps))
    assert "3 apples" in paper.texts[0].body


COVER = page(
    (24, "*Почвы и люди"),
    (14, "Материалы конференции"),
    (12, "Е. Е. Ежов"),
    (12, "Омск, 2018"),
)
IMPRINT = page((10, "УДК 631"), (10, "ISBN 978-5-00000-000-0"), (10, "Редактор Е. Е. Ежов"))
SHEET = page((18, "*Steppe Research Repository"), (11, "Downloaded by Richard Roe in 2018"))


@pytest.mark.parametrize("front", [[COVER], [COVER, IMPRINT, []], [SHEET]])
def test_a_cover_is_not_the_paper(path, front):
    [paper] = papers_in(path, make_pdf(*front, FIRST_PAGE))
    assert (paper.title, paper.authors, paper.texts[0].abstract) == (TITLE, AUTHORS, ABSTRACT)
    assert "Ежов" not in paper.texts[0].body
    assert paper.year == (None if front == [SHEET] else 2018)


def test_a_title_page_is_the_papers_own(path):
    title_page = page(HEAD, (11, ", ".join(AUTHORS)), (10, "Доклад на конференции"))
    [paper] = papers_in(path, make_pdf(title_page, page(SUMMARY) + paragraph(200)))
    assert (paper.title, paper.authors) == (TITLE, AUTHORS)


@pytest.mark.parametrize(
    "miscode",
    [
        lambda sign: sign.encode("cp1251").decode("latin-1"),
        lambda sign: chr(ord(sign) - 0x1D6) if "А" <= sign <= "я" else sign,
    ],
    ids=["cp1251", "glyph numbers"],
)
def test_miscoded_cyrillic_is_read_rightly(path, miscode):
    lines = [*FIRST_PAGE, (60, 396, 10, "на две недели в июне.")]
    miscoded = [(*line[:3], "".join(map(miscode, line[3]))) for line in lines]
    assert papers_in(path, make_pdf(miscoded)) == papers_in(path, make_pdf(lines))


def test_accented_latin_is_not_taken_for_cyrillic(path):
    title = "Été à Genève: créée, agréée, hääyö, þýðða"
    assert papers_in(path, make_pdf(page((16, title), (10, ENGLISH))))[0].title == title


def test_a_hyphen_coded_as_a_control_sign_is_a_hyphen(path):
    lines = [(60, 200, 10, "Аннотация. Физико\x17химические свой\x17"), (60, 212, 10, "ства почв.")]
    [paper] = papers_in(path, make_pdf(page(HEAD) + lines))
    assert paper.texts[0].abstract == "Физико-химические свойства почв."


@pytest.mark.parametrize(
    "lines",
    [
        page((16, "ПPиМЕHЕ,ниЕ MЕToДoB aнaЛизa")) + paragraph(200),
        page(HEAD) + paragraph(200, "Bерхний cлой почвы выcыхает к cередине июня, а потом мокнет"),
        page(HEAD) + paragraph(200, "Soi1s a~d w0ter l1mit the yield of crops in the steppe"),
    ],
)
def test_bad_ocr_is_added_with_a_warning(path, lines):
    notice, record = items_in(path, make_pdf(lines))
    assert "OCR" in notice.message
    assert record.document
