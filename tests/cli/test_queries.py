import csv
import io
import json
import subprocess
import sys
from dataclasses import asdict

import bibtexparser
import ir_measures
import pytest
from support import Command, put_papers, write_jsonl

from paperkin import Filter, Library, Paper, Text
from paperkin.cli import main

LONG_ID = "oai:journal.example:article/" + "0123456789" * 8
AWKWARD = [
    Paper(
        LONG_ID,
        (Text("en", "=SUM(A1) [bold]glaciers[/bold], 100% \x1b[31mred\u2028tail"),),
        authors=("Иванов, И.", "Second, A.", "Third, A."),
        venue="Some Journal",
        year=2020,
    ),
    Paper("with space", (Text("en", abstract="Untitled notes on a glacier."),)),
]


@pytest.fixture(scope="module")
def folder(sample_library, tmp_path_factory):
    folder = tmp_path_factory.mktemp("queries")
    put_papers(Library.open(folder), [*sample_library, *AWKWARD]).close()
    return folder


@pytest.fixture
def run(folder, monkeypatch, capsys):
    """The command line in this process, ranking by BM25, whose hits can be foreseen."""

    def call(command, *arguments, status=0):
        given = [command, "--method", "bm25", *map(str, arguments)]
        monkeypatch.setattr(sys, "argv", ["paperkin", "--library", str(folder), *given])
        with pytest.raises(SystemExit) as ended:
            main()
        printed = capsys.readouterr()
        assert ended.value.code == status, printed.err
        return printed

    return call


@pytest.fixture
def answers(run):
    return lambda *given: list(map(json.loads, run(*given, "--format", "jsonl").out.splitlines()))


def ids(answer):
    return [hit["id"] for hit in answer["hits"]]


def test_jsonl_holds_what_the_api_gives(answers, folder):
    with Library.open(folder) as library:
        hits = library.search("wild bee", method="bm25")
    [answer] = answers("search", "wild", "bee")
    plain = json.loads(json.dumps(list(map(asdict, hits))))
    assert answer == {"id": "wild bee", "hits": plain, "notes": []}
    assert ["bee", "bees"] in answer["hits"][0]["because"]


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--top 2", {"top": 2}),
        ("--lang ru", {"lang": "ru"}),
        ("--lang other", {"lang": "other"}),
        ("--lang same --query-lang ru", {"lang": "same", "query_lang": "ru"}),
        ("--year 2018", {"where": Filter(year_from=2018, year_to=2018)}),
        ("--year 2015..2020", {"where": Filter(year_from=2015, year_to=2020)}),
        ("--year 2015–2020", {"where": Filter(year_from=2015, year_to=2020)}),
        ("--year 2019..", {"where": Filter(year_from=2019)}),
        ("--year ..2016", {"where": Filter(year_to=2016)}),
        ("--venue workshop", {"where": Filter(venue="workshop")}),
        ("--min-score 5", {"min_score": 5}),
        ("--unlike speech-1 --unlike speech-2", {"unlike": ["speech-1", "speech-2"]}),
    ],
)
def test_each_option_reaches_the_ranking(answers, folder, flags, options):
    with Library.open(folder) as library:
        expected = [hit.id for hit in library.similar("speech-5", method="bm25", **options)]
    [plain], [narrowed] = (answers("similar", "speech-5", *more) for more in ([], flags.split()))
    assert [] != ids(narrowed) == expected != ids(plain)


def test_an_author_is_matched_in_either_script(answers):
    assert ids(answers("search", "glacier", "--author", "Ivanov")[0]) == [LONG_ID]


def test_several_papers_and_a_draft_make_one_query(answers, tmp_path):
    draft = write_jsonl(tmp_path / "draft.jsonl", [{"title": "Lithium anodes in a battery"}])
    [answer] = answers("similar", "--file", draft)
    assert answer["id"] == "draft.jsonl"
    assert ids(answer)[0].startswith("batteries")
    [answer] = answers("similar", "sleep-1", "verse-1", "--file", draft)
    assert answer["id"] == "sleep-1+verse-1+draft.jsonl"
    assert {"sleep-3", "verse-3", "batteries-3"} <= set(ids(answer))


def test_a_file_with_no_paper_is_no_draft(run, tmp_path):
    path = write_jsonl(tmp_path / "draft.jsonl", [{"id": "draft", "year": 2020}])
    complaint = run("similar", "--file", path, status=1).err
    assert "line 1" in complaint
    assert "no paper to compare with" in complaint


def test_neighbours_gives_a_line_to_every_paper(answers, sample_library):
    found = answers("neighbours", "--top", 3)
    assert [answer["id"] for answer in found] == [p.id for p in (*sample_library, *AWKWARD)]
    assert found[0] == answers("similar", found[0]["id"], "--top", 3)[0]
    assert len(ids(found[0])) == 3


def test_a_bad_query_line_is_reported_and_the_rest_is_answered(run, tmp_path):
    path = tmp_path / "queries.jsonl"
    path.write_text('{"id": "a", "text": "bees"}\n{"id": \n{"id": "c", "text": "qqq"}\n')
    printed = run("search", "--queries", path, "--format", "jsonl")
    first, last = map(json.loads, printed.out.splitlines())
    assert (first["id"], ids(first)[0][:-2]) == ("a", "pollinators")
    assert last == {"id": "c", "hits": [], "notes": []}
    assert f"{path}, line 2: not valid JSON" in printed.err
    table = run("search", "--queries", path).out
    assert table.startswith("a\n")
    assert table.endswith("c\nNo papers found.\n\n")


def test_a_file_with_no_query_fails(run, tmp_path):
    path = write_jsonl(tmp_path / "queries.jsonl", [{"id": 1, "title": "bees"}])
    assert "no query to answer" in run("search", "--queries", path, status=1).err


def test_the_table_shows_the_words_and_takes_titles_literally(run, answers):
    first, second = (hit["score"] for hit in answers("search", "glacier")[0]["hits"])
    assert run("search", "glacier").out.splitlines() == [
        "#  Score  Lang  Year  Paper",
        f"1  {first:5.2f}  en          Untitled notes on a glacier.",
        "                      glacier",
        "                      with space",
        "",
        f"2  {second:5.2f}  en    2020  =SUM(A1) [bold]glaciers[/bold], 100%  [31mred tail",
        "                      glacier ↔ glaciers",
        f"                      {LONG_ID}  Иванов, И. et al. | Some Journal",
        "",
    ]


def test_a_narrow_terminal_wraps_all_but_the_id(run, monkeypatch):
    monkeypatch.setattr("paperkin.cli.hit_table.line_width", lambda: 50)
    lines = run("search", "glacier lithium anodes battery charging capacity").out.splitlines()
    assert [line.strip() for line in lines if len(line) > 50] == [LONG_ID]
    assert not any(line.endswith("↔") or line.strip().startswith("↔") for line in lines)


def test_finding_nothing_is_no_failure(run):
    assert tuple(run("search", "qqq")) == ("", "No papers found.\n")
    assert "query,rank,id," in run("search", "qqq", "--format", "csv").out


def test_csv_has_a_row_a_hit_and_no_formula(run):
    text = run("search", "glacier", "--format", "CSV").out.removeprefix("\ufeff")
    first, second = csv.DictReader(io.StringIO(text))
    assert (first["query"], first["rank"], first["id"]) == ("glacier", "1", "with space")
    assert second["title"] == f"'{AWKWARD[0].title}"
    assert (second["year"], second["because"]) == ("2020", "glacier ↔ glaciers")


def test_bibtex_has_each_hit_once(run, answers):
    entries = bibtexparser.parse_string(run("neighbours", "--format", "bibtex").out)
    assert not entries.failed_blocks
    assert len(entries.entries) == len({i for found in answers("neighbours") for i in ids(found)})
    assert entries.entries


def test_a_trec_run_is_read_by_ir_measures(run, answers):
    [answer] = answers("search", "a glacier")
    rows = list(ir_measures.read_trec_run(run("search", "a glacier", "--format", "trec").out))
    assert [(row.query_id, row.doc_id) for row in rows] == [
        ("a%20glacier", "with%20space"),
        ("a%20glacier", LONG_ID),
    ]
    assert [row.score for row in rows] == [hit["score"] for hit in answer["hits"]]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["similar"], 2, "Name a paper"),
        (["similar", "nothing"], 1, "'nothing'"),
        (["similar", "sleep-1", "--unlike", "nothing"], 1, "'nothing'"),
        (["similar", "--file", "missing.pdf"], 1, "missing.pdf"),
        (["search"], 2, "--queries"),
        (["search", "bees", "--queries", "q.jsonl"], 2, "either"),
        (["search", "--queries", "missing.jsonl"], 1, "missing.jsonl"),
        (["search", " "], 2, "empty"),
        (["search", "bees", "--top", "0"], 2, "at least 1"),
        (["search", "bees", "--lang", "klingon"], 2, "'klingon'"),
        (["search", "bees", "--year", "recent"], 2, "'recent'"),
        (["search", "bees", "--year", "20155"], 2, "'20155'"),
        (["search", "bees", "--year", "2020..2015"], 2, "backwards"),
        (["search", "bees", "--min-score", "nan"], 2, "number"),
        (["neighbours", "--method", "nothing", "--format", "csv"], 1, "'nothing'"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(run, arguments, status, cause):
    printed = run(*arguments, status=status)
    assert printed.out == ""
    assert cause in printed.err
    assert printed.err.count("\n") == 1


def test_a_query_starts_no_library(paperkin):
    assert str(paperkin.library) in paperkin("search", "bees", status=1).stderr
    assert not paperkin.library.exists()


@pytest.mark.parametrize("arguments", [["neighbours"], ["search", "bees", "--format", "jsonl"]])
def test_a_closed_pipe_ends_quietly(folder, arguments):
    argv = Command(folder).argv(*arguments, "--method", "bm25")
    with subprocess.Popen(argv, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_help_loads_nothing_heavy():
    argv = [sys.executable, "-X", "importtime", "-m", "paperkin", "search", "--help"]
    done = subprocess.run(argv, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "scipy", "onnxruntime", "fastapi", "lxml", "paperkin.library"}


@pytest.mark.parametrize("query", ["machine translation", "машинный перевод"])
def test_a_search_by_a_listed_term_loads_neither_scipy_nor_the_encoder(tmp_path, query):
    with Library.open(tmp_path) as library:
        library.add(Paper("mt", (Text("en", "On machine translation"),)))
    command = ["-m", "paperkin", "--library", tmp_path, "search", query]
    argv = [sys.executable, "-X", "importtime", *command]
    done = subprocess.run(argv, capture_output=True, encoding="utf-8", check=True)
    assert "On machine translation" in done.stdout
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert not loaded & {"scipy", "onnxruntime", "simplemma", "rapidfuzz"}
