import csv
import io
from dataclasses import replace

import bibtexparser
import pytest
import rispy
from hypothesis import given
from hypothesis import strategies as st

from paperkin import Paper, Text
from paperkin.readers.files import read_path
from paperkin.readers.records import ReadOptions, Record
from paperkin.text.cleaning import clean
from paperkin.text.language import settle_languages
from paperkin.writers.bibtex import write_bibtex
from paperkin.writers.csv import csv_line, write_csv
from paperkin.writers.ris import write_ris

WRITERS = {"bib": write_bibtex, "ris": write_ris, "csv": write_csv}
PAPER = Paper(
    "p1",
    (
        Text(
            "ru", "Разметка ролей с BERT", "Мы выигрываем 5% на {BLEU}.", "", ("роли", "разметка")
        ),
        Text("en", "Labelling of the roles", "We gain 5% on x<y & co.", "", ("roles", "labels")),
    ),
    ("Сёмин, Павел", "Doe, Jane"),
    venue="Вопросы & ответы",
    year=2020,
    doi="10.1000/a_b",
    url="https://example.org/~a?x=1&y=50%25#top",
    citation={"key": "Syomin:2020", "type": "article", "volume": "3", "pages": "1-12"},
)


def read_back(folder, suffix, papers):
    path = folder / f"export.{suffix}"
    path.write_text("".join(WRITERS[suffix](papers)), encoding="utf-8")
    items = read_path(path, ReadOptions())
    return [item.paper for item in items if isinstance(item, Record)]


@pytest.mark.parametrize("suffix", WRITERS)
def test_an_export_reads_back_with_both_languages(tmp_path, suffix):
    (paper,) = map(settle_languages, read_back(tmp_path, suffix, [PAPER]))
    assert replace(paper, id="p1", citation=PAPER.citation) == PAPER
    assert paper.citation["pages"].replace("–", "-") == "1-12"


_SIGNS = st.lists(
    st.sampled_from([*"{}\\%$&#_^~\"'`-=@,;<>!? \n", "a", "Я", "BERT", "é"]), max_size=12
)


@pytest.mark.parametrize("suffix", WRITERS)
@given(signs=_SIGNS)
def test_any_title_survives_and_spoils_no_other_entry(tmp_path_factory, suffix, signs):
    title = clean(f"Start {''.join(signs)} end")
    papers = [Paper("a", (Text("en", title),)), Paper("b", (Text("en", "Next"),))]
    found = read_back(tmp_path_factory.getbasetemp(), suffix, papers)
    assert [paper.title for paper in found] == [title, "Next"]


def test_bibtex_keeps_the_users_keys_and_makes_the_rest_valid_and_distinct():
    keyless = replace(PAPER, id="oai:x,1 {a}", citation={})
    parsed = bibtexparser.parse_string("".join(write_bibtex([PAPER, keyless, PAPER])))
    assert [entry.key for entry in parsed.entries] == ["Syomin:2020", "oai:x-1-a-", "Syomin:2020-2"]
    assert parsed.entries[0]["title"] == "Разметка ролей с {BERT}"
    assert parsed.entries[0]["pages"] == "1--12"


def test_bibtex_does_not_split_an_organisation_into_people(tmp_path):
    paper = replace(PAPER, authors=("Food and Drug Office", "Doe, J."))
    assert read_back(tmp_path, "bib", [paper])[0].authors == paper.authors


def test_another_parser_reads_the_ris():
    hostile = replace(PAPER, texts=(Text("en", "T", "One.\n\nER  - \nTY  - JOUR"),))
    first, _ = rispy.loads("".join(write_ris([PAPER, hostile])))
    assert (first["type_of_reference"], first["id"]) == ("JOUR", "Syomin:2020")
    assert (first["title"], first["authors"]) == (PAPER.title, list(PAPER.authors))
    assert (first["start_page"], first["end_page"]) == ("1", "12")


@pytest.mark.parametrize("text", ["=1+1", "+7", "-x", "@SUM(A1)", "\t=1"])
def test_a_formula_stays_text_in_csv(text):
    assert next(csv.reader([csv_line([text, -0.5, None])])) == [f"'{text}", "-0.5", ""]


def test_csv_starts_with_the_mark_that_excel_needs_and_loses_the_apostrophe_again(tmp_path):
    paper = Paper("a", (Text("ru", "=Равенство"),))
    written = "".join(write_csv([paper])).encode()
    assert written.startswith(b"\xef\xbb\xbfid,")
    assert next(csv.DictReader(io.StringIO(written.decode())))["title"] == "'=Равенство"
    assert read_back(tmp_path, "csv", [paper])[0].title == "=Равенство"
