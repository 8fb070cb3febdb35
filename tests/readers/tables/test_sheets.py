import datetime
import zipfile

import openpyxl
import pytest
from reading import items_in, papers_in, papers_of, titles

from paperkin.errors import UnreadableError, UsageError
from paperkin.readers import limits
from paperkin.readers.records import Notice

HEADER = "Название статьи;Автор(ы);Год;Аннотация\n"
ROW = 'Разметка, опыт;Иванов И.И., Петров П.П.;2019;"Описана разметка; её ошибки."\n'


@pytest.fixture
def path(tmp_path):
    return tmp_path / "статьи.csv"


@pytest.mark.parametrize(
    "content",
    [
        HEADER + ROW,
        HEADER.upper().replace(";", "\t") + ROW.replace(";", "\t", 3),
        "sep=;\n" + HEADER + ROW,
        "Статьи, 2019;;;\n\n" + HEADER + ";;;\n" + ROW + HEADER,
        ";" + HEADER + ";" + ROW,
    ],
)
def test_a_home_made_sheet_however_it_is_laid_out(path, content):
    [paper] = papers_in(path, content)
    assert (paper.title, paper.year) == ("Разметка, опыт", 2019)
    assert paper.authors == ("Иванов И.И.", "Петров П.П.")
    assert paper.texts[0].abstract == "Описана разметка; её ошибки."


def test_a_row_of_totals_is_no_paper(path):
    items = items_in(path, HEADER + ROW + "Итого:;;1;\n")
    assert titles(papers_of(items)) == ["Разметка, опыт"]
    assert "footer" in items[1].message


def test_columns_that_name_a_language(path):
    [paper] = papers_in(
        path, "Название,Название на английском,abstract_en\nРазметка,Markup,We mark it up.\n"
    )
    assert [(text.lang, text.title) for text in paper.texts] == [
        ("ru", "Разметка"),
        ("en", "Markup"),
    ]
    assert paper.text_in("en").abstract == "We mark it up."


def test_scopus(path):
    [paper] = papers_in(
        path,
        "Authors,Author full names,Title,Year,Source title,Abstract,Document Type,Source,EID\n"
        '"Doe J.; Roe R.","Doe, Jane (1); Roe, Rick (2)",Markup,2020,Mind,[No abstract available],'
        "Article,Scopus,2-s2.0-1\n",
    )
    assert (paper.id, paper.venue, paper.authors) == ("2-s2.0-1", "Mind", ("Doe J.", "Roe R."))
    assert paper.texts[0].abstract == ""


def test_web_of_science_is_known_by_its_content(tmp_path):
    content = 'PT\tAU\tBA\tTI\tPY\nJ\tDoe, J\t\t"Quoted" words\t2020\nJ\tRoe, R\t\tPlain\t2021\n'
    assert titles(papers_in(tmp_path / "savedrecs.txt", content)) == ['"Quoted" words', "Plain"]


def test_unknown_headers_are_listed_and_can_be_chosen(path):
    with pytest.raises(UnreadableError, match=r"Titel, Jahr.*--column title="):
        items_in(path, "Titel,Jahr\nMarkup,2020\n")
    [paper] = papers_in(path, title="titel", year="Jahr")
    assert (paper.title, paper.year) == ("Markup", 2020)
    with pytest.raises(UnreadableError, match="'Tittel'"):
        items_in(path, title="Tittel")
    with pytest.raises(UsageError, match="no field 'tilte'"):
        items_in(path, tilte="Titel")


def test_an_open_quote_swallows_no_later_row(path):
    content = 'title,year\n"Open,2019\nPlain,2020\n"Closed, well",2021\n'
    assert titles(papers_in(path, content)) == ['"Open', "Plain", "Closed, well"]


def test_a_row_split_at_an_unquoted_comma_is_skipped(path):
    [skipped] = items_in(path, "title,year\nOne, two,2019\n")
    assert (skipped.place, skipped.reason[:23]) == (f"{path}, line 2", "3 cells under 2 headers")


def test_a_single_column_keeps_its_commas_and_loses_its_formula_guard(path):
    assert titles(papers_in(path, "Title\nOne, two\n'=1+1\n")) == ["One, two", "=1+1"]


@pytest.fixture
def workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Papers")
    for row in (["Our papers"], [], ["Title", "Date"], [1984.0, datetime.date(2020, 3, 1)]):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    return tmp_path / "a.xlsx"


def test_each_sheet_of_a_workbook_is_read_or_reported(workbook):
    record, notice = items_in(workbook)
    assert (record.paper.title, record.paper.year) == ("1984", 2020)
    assert record.place == f"{workbook}, sheet Papers, row 4"
    assert notice.place == f"{workbook}, sheet Sheet"


@pytest.mark.parametrize(
    ("member", "cause"), [(" " * 10**6, "larger than the limit"), ('<!ENTITY a "b">', "entities")]
)
def test_a_workbook_is_refused_before_it_is_unpacked(workbook, monkeypatch, member, cause):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 10**5)
    with zipfile.ZipFile(workbook, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings2.xml", member)
    with pytest.raises(UnreadableError, match=cause):
        items_in(workbook)


@pytest.mark.parametrize(
    ("title", "language", "expected"),
    [
        ("Markup of newspapers; [Разметка газет]", "Russian", {"ru": "Разметка газет"}),
        ("Markup of newspapers [Разметка старых газет]", "", {"ru": "Разметка старых газет"}),
        ("Markup of newspapers [Marcação de jornais]", "Portuguese", {"pt": "Marcação de jornais"}),
        ("Markup of newspapers [Электронный ресурс]", "", {}),
        ("Markup of newspapers [an invited talk]", "English", {}),
    ],
)
def test_scopus_gives_the_original_title_in_brackets(path, title, language, expected):
    header = "Title,Abstract,Language of Original Document"
    [paper] = papers_in(path, f"{header}\n{title},We mark them up.,{language}\n")
    found = {text.lang: text.title for text in paper.texts if text.title}
    if expected:
        assert found == {"en": "Markup of newspapers"} | expected
    else:
        assert paper.title == title
    assert paper.text_in("en").abstract == "We mark them up."


@pytest.mark.parametrize(
    "header",
    [
        "display_name,authorships.author.display_name,publication_year,"
        "primary_location.source.display_name",
        "dc.title[en],dc.contributor.author,dc.date.issued,dc.relation.ispartof",
        "Название,Ф.И.О. автора,Год изд.,Журнал",
    ],
    ids=["OpenAlex", "DSpace", "abbreviated"],
)
def test_other_exports_headers(path, header):
    [paper] = papers_in(path, f"{header}\nMarkup,Jane Doe||Rick Roe,2020,Mind\n")
    assert (paper.title, paper.year, paper.venue) == ("Markup", 2020, "Mind")
    assert paper.authors == ("Jane Doe", "Rick Roe")


def test_a_year_that_is_left_out_gets_one_notice(path):
    items = items_in(path, "Title,Year\nOne,\nTwo,#REF!\nThree,soon\n")
    [notice] = [item for item in items if isinstance(item, Notice)]
    assert (notice.place, notice.message[:21]) == (f"{path}, line 3", "'#REF!' is not a year")
    assert len(papers_of(items)) == 3
