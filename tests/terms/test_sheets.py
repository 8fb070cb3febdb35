import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from paperkin import PaperkinError, TermEntry
from paperkin.terms.files.formats import read_term_list
from paperkin.terms.files.sheets import write_sheet
from paperkin.text.cleaning import clean

ENTRIES = [
    ("разметка", "ru", "annotation", "en", "imported"),
    ("машинный перевод", "ru", "machine translation", "en", "imported"),
]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("разметка\tannotation\nмашинный перевод\tmachine translation\n", "utf-8"),
        ("ru,en\nразметка,annotation\nмашинный перевод,machine translation", "utf-8-sig"),
        (
            "Термины;\nRussian;English\n;\n"
            "разметка;annotation\nмашинный перевод;machine translation",
            "cp1251",
        ),
        (
            "RU\tEN\tnote\r\nразметка\tannotation\tx\r\nмашинный перевод\tmachine translation\r\n",
            "utf-16",
        ),
        ("id,ru,en\n1,разметка,annotation\n2,машинный перевод,machine translation", "utf-8"),
        ("1;разметка;annotation\n2;машинный перевод;machine translation", "utf-8"),
        ("Term,Translation\nразметка,annotation\nмашинный перевод,machine translation", "utf-8"),
        (
            "№,Термин (рус.),English term,Note\n1,разметка (корпуса),annotation,a; b\n"
            "2,машинный перевод,machine translation,c; d\n3,падеж,,",
            "utf-8",
        ),
    ],
)
def test_a_glossary_as_people_save_it(tmp_path, text, encoding):
    (tmp_path / "terms.csv").write_bytes(text.encode(encoding))
    assert read_term_list(tmp_path / "terms.csv") == ENTRIES


@pytest.mark.parametrize("word", ["мёд", "волны", "глубину"])
def test_a_lone_word_in_utf_8_is_not_misread(tmp_path, word):
    (tmp_path / "terms.csv").write_text(f"ru,en\n{word},word\n", "utf-8")
    assert read_term_list(tmp_path / "terms.csv") == [(word, "ru", "word", "en", "imported")]


def test_three_languages_link_each_to_each(tmp_path):
    (tmp_path / "terms.csv").write_text("ru,en,de\nсон,sleep,Schlaf\nритм,,Rhythmus\n", "utf-8")
    assert len(read_term_list(tmp_path / "terms.csv")) == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("разметка\nперевод\n", "needs a term and its translation"),
        ("машинный перевод machine translation\n", "name the languages in a first row"),
        ("ru,en\nразметка,\nперевод,\n", "the column en is blank"),
        ("en,ru,papers\nbee,,12\n,пчела,3\n", "a row needs a term and its translation"),
        ("разметка,\nперевод,\n", "the column 2 is blank"),
        ("term,term_lang,translation,translation_lang\nbee,en,,ru", "column translation is blank"),
        ("term,term_lang,translation,translation_lang\nbee,en,пчела,", "line 2: '' is not a lang"),
        ("term,term_lang,translation,translation_lang,source\na,en,б,ru,ban", "not 'ban'"),
        (f"ru,en\nслово,{'word ' * 50}", "line 2: a term is longer"),
    ],
)
def test_an_unclear_glossary_is_refused_by_cause(tmp_path, text, cause):
    (tmp_path / "terms.txt").write_text(text, "utf-8")
    with pytest.raises(PaperkinError, match=cause):
        read_term_list(tmp_path / "terms.txt")


@pytest.mark.parametrize(
    ("cell", "terms"),
    [
        ("single sign-on (SSO)", ["single sign-on", "SSO"]),
        ("Tuition (USA)", ["Tuition"]),
        ("poly(vinyl chloride)", ["poly(vinyl chloride)"]),
        ("corn; maize | sweetcorn", ["corn", "maize", "sweetcorn"]),
        ("'-ism", ["-ism"]),
    ],
)
def test_a_cell_may_have_synonyms_and_a_gloss(tmp_path, cell, terms):
    (tmp_path / "terms.csv").write_text(f"en,ru\n{cell},слово\n", "utf-8")
    assert [entry.term for entry in read_term_list(tmp_path / "terms.csv")] == terms


def test_a_workbook_is_a_sheet(tmp_path):
    workbook = Workbook()
    for row in [("ru", "en"), *((entry[0], entry[2]) for entry in ENTRIES)]:
        workbook.active.append(row)
    workbook.save(tmp_path / "terms.xlsx")
    assert read_term_list(tmp_path / "terms.xlsx") == ENTRIES


terms = st.text('aZё =#;,|"()`-', max_size=8).map(lambda text: clean(f"{text}q"))
languages = st.sampled_from(["en", "ru", "pt"])
kinds = st.sampled_from(["user", "imported", "blocked"])


@given(st.lists(st.builds(TermEntry, terms, languages, terms, languages, kinds), max_size=4))
def test_what_is_written_is_read(tmp_path_factory, entries):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_text("".join(write_sheet(entries)), "utf-8")
    assert read_term_list(path) == entries


def test_a_block_stays_one_under_a_reworded_header(tmp_path):
    text = "Term;Term Language;Translation;Translation lang;Source\nпадеж;ru;venus;en;Blocked"
    (tmp_path / "terms.csv").write_text(text, "utf-8")
    assert read_term_list(tmp_path / "terms.csv") == [("падеж", "ru", "venus", "en", "blocked")]
