"""Damaged files of every format give records, skips or one clear error, and harm nothing."""

import contextlib
import gzip
import io
import sqlite3

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reading import items_in, make_pdf, papers_in

from paperkin import Library, Paper, PaperkinError, Text
from paperkin.errors import UnreadableError
from paperkin.papers import Skipped
from paperkin.readers.records import Record
from paperkin.text.cleaning import clean


def workbook():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Title", "Year"])
    book.active.append(["Разметка", 2020])
    book.save(saved)
    return saved.getvalue()


def catalogue():
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        database.executescript(
            """PRAGMA page_size = 512;
            CREATE TABLE catalogue (
                conference_id, language, common_id, url, title, abstract, keywords);
            CREATE TABLE conference (id, name, year);
            CREATE TABLE author (id, author_id, name);
            CREATE TABLE affiliation (id, affiliation_id, name);
            CREATE TABLE author_catalogue (common_id, author_id, affiliation_id);
            INSERT INTO catalogue VALUES (1, 'ru', 'new', '-', 'Разметка', '-', 'корпус, текст');
            INSERT INTO author VALUES (1, 5, 'Doe J.');
            INSERT INTO author_catalogue VALUES ('new', 5, NULL);"""
        )
        return database.serialize()


TEXTS = {
    "a.bib": '@string{j = "Mind"}\n@article{a,\n title = {Разметка $x^2$ \\"o},\n'
    ' journal = j # "s",\n'
    " author = {Doe, J. and {A B}},\n crossref = {a},\n file = {:a.pdf:PDF}\n}\n",
    "a.ris": "TY  - JOUR\nTI  - Разметка\nAU  - Doe, J.\nKW  - a\nb\nSN  - 1\nER  - \n",
    "a.json": '[{"title": "Разметка", "author": [{"family": "Doe"}], "issued": {"raw": [2020]}}]',
    "a.jsonl": '{"title": "Разметка", "authors": ["Doe"], "texts": {"en": {"title": "Markup"}}}\n',
    "a.csv": 'Title,Authors,Year\nРазметка,"Doe, J.; Roe, R.",2020\n',
    "a.md": "---\nauthor: [Doe]\n---\n# Разметка\n\nAbstract\n\nText.\n\n"
    "Keywords:\n\na, b\n\nReferences\n",
    "oai.xml": "<OAI-PMH><request>http://example.org</request><record><header><identifier>a"
    "</identifier></header><metadata><dc><title>Разметка</title></dc></metadata></record></OAI-PMH>",
    "jats.xml": "<article><front><article-meta><title-group><article-title>Разметка</article-title>"
    "</title-group></article-meta></front><body><p>Text &amp; more</p></body></article>",
}
PAGE = [(60, 100, 16, "*Разметка"), (60, 130, 11, "J. Doe"), (60, 160, 11, "Abstract. Some text.")]
SAMPLES = {name: text.encode() for name, text in TEXTS.items()} | {
    "a.ris.gz": gzip.compress(TEXTS["a.ris"].encode(), mtime=0),
    "wide.csv": TEXTS["a.csv"].encode("utf-16"),
    "a.pdf": make_pdf(PAGE),
    "a.xlsx": workbook(),
    "a.sqlite": catalogue(),
}
SIGNS = [bytes([sign]) for sign in b'{}[]<>"\\,;:=@#$&%-\n\0\xff']
# Each edit is where it starts, as a share of the length, how much it cuts, and what it puts in.
EDITS = st.lists(
    st.tuples(
        st.integers(0, 1000),
        st.sampled_from([0, 1, 1, 5, 40, 10**6]),
        st.sampled_from(SIGNS) | st.binary(max_size=2),
    ),
    min_size=1,
    max_size=3,
)


def damaged(content, edits):
    for share, cut, put in edits:
        at = len(content) * share // 1000
        content = content[:at] + put + content[at + cut :]
    return content


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("damaged")


@pytest.mark.parametrize("name", SAMPLES)
def test_the_undamaged_samples_are_read(folder, name):
    [paper] = papers_in(folder / name, SAMPLES[name])
    assert paper.title.startswith("Разметка")


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=100)
@given(edits=EDITS)
def test_damage_gives_clean_records_or_a_cause(folder, name, edits):
    try:
        items = items_in(folder / name, damaged(SAMPLES[name], edits))
    except UnreadableError as error:
        assert str(error).startswith(str(folder / name))
        assert "\n" not in str(error)
        return
    for item in items:
        assert item.place.startswith(str(folder / name))
        if isinstance(item, Skipped):
            assert item.reason
        elif isinstance(item, Record):
            assert all(text.title == clean(text.title) for text in item.paper.texts)
            assert any(text.content for text in item.paper.texts)


@pytest.fixture(scope="module")
def library(folder):
    library = Library.open(folder / "library")
    library.add(Paper("a", (Text("en", "Stored before", "It must stay as it is."),), year=1999))
    return library


@settings(max_examples=40)
@given(name=st.sampled_from(list(SAMPLES)), edits=EDITS)
def test_damage_never_changes_a_stored_paper(folder, library, name, edits):
    stored = next(iter(library))
    (folder / name).write_bytes(damaged(SAMPLES[name], edits))
    with contextlib.suppress(PaperkinError):
        library.add(folder / name)
    assert next(iter(library)) == stored
    assert stored.title == "Stored before"
