import pytest
from support import Command, put_papers
from toy_languages import PAPERS, dictionary_file, vector_files

from paperkin import Library


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("laboratory")


@pytest.fixture(scope="module")
def sources(folder):
    files = vector_files(folder, "ru", "en")
    vectors = [part for lang, file in files.items() for part in ("--vectors", f"{lang}={file}")]
    return [*vectors, "--dictionary", dictionary_file(folder, "ru", "en")]


@pytest.fixture(scope="module")
def lab(folder, sources):
    """A library with the method `words`, which tests leave as it is."""
    with Library.open(folder / "library") as library:
        put_papers(library, PAPERS)
    command = Command(folder / "library")
    command("method", "add", "words", "--kind", "procrustes", "--centre", *sources)
    return command


def test_a_method_is_added_tested_listed_exported_and_removed(paperkin, sources, tmp_path):
    options = ("--kind", "procrustes", "--refine", 1, "--test-dictionary", sources[-1])
    (facts,) = paperkin.jsonl("method", "add", "muse", *options, *sources)
    assert (facts["precision@1"], facts["coverage"], facts["pairs"]) == (100, 100, 12)
    assert 50 < facts["precision@1_csls"] <= 100
    assert "--refine 1" in paperkin("method", "list").stdout
    written = paperkin("method", "export", "muse", tmp_path / "out").stdout.splitlines()
    assert written == [str(tmp_path / f"out/muse.{lang}.vec") for lang in ("ru", "en")]
    paperkin("method", "remove", "muse")
    assert "muse" not in [row["name"] for row in paperkin.jsonl("method", "list")]


def test_queries_and_measures_take_the_method(lab, tmp_path):
    (answer,) = lab.jsonl("search", "пчёлы", "--method", "words", "--lang", "en")
    assert answer["hits"][0]["id"] == "bees-en"
    (tmp_path / "pairs").write_text("bees-en\tbees-ru\n")
    overall, *_ = lab.jsonl("evaluate", "mates", tmp_path / "pairs", "--method", "words")
    assert (overall["recall@1"], overall["pool"]) == (100, 6)
    assert [row["tokens"] for row in lab.jsonl("evaluate", "coverage")] == [100, 100]
    assert [row["1-5"] for row in lab.jsonl("evaluate", "languages", "--method", "words")] == [
        60,
        60,
    ]


def test_a_run_from_the_product_scores_as_its_method_does(lab, tmp_path):
    qrels, run = tmp_path / "qrels", tmp_path / "run"
    qrels.write_text("bees-en 0 bees-ru 2\nbees-en 0 stars-en 1\nstars-ru 0 banks-ru 1\n")
    run.write_text(lab("neighbours", "--method", "words", "--format", "trec").stdout)
    by_run, by_method, *_ = lab.jsonl("evaluate", "qrels", qrels, run, "--method", "words")
    assert by_run | {"method": "words"} == by_method
    assert by_run["precision@10"] == 15


def test_ratings_need_no_library(paperkin, tmp_path):
    (tmp_path / "counts.csv").write_text("1,1,\n4,4,4\n")
    options = ("--out-of", 4, "--level", "ordinal")
    (row,) = paperkin.jsonl("evaluate", "ratings", tmp_path / "counts.csv", *options)
    assert (row["precision"], row["alpha"]) == (70, 1)
    assert not paperkin.library.exists()


def test_the_report_records_the_models_revision(lab, tmp_path):
    lab("evaluate", "report", tmp_path / "page.html", "--method", "encoder", "--method", "words")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "&#34;revision&#34;" in page
    assert "Not measured" in page


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("method add m --kind aligned --vectors ru=gone.vec", 1, "gone.vec: No such file"),
        ("method add m --kind aligned --vectors elvish=a.vec", 2, "a language's code"),
        ("method add m --kind aligned --vectors ru=a --vectors RUS=b", 2, "twice"),
        ("method add m --kind encoder", 2, "needs --model"),
        ("method remove bm25", 1, "built in"),
        ("method export bm25", 1, "no word vectors"),
        ("evaluate languages --method nothing", 1, "No method is named"),
        ("evaluate report library.sqlite", 2, "name an .html file"),
    ],
)
def test_a_mistake_gets_one_line(lab, arguments, status, cause):
    (line,) = lab(*arguments.split(), status=status).stderr.splitlines()
    assert cause in line
