import csv
import io
import json

import pytest
from full_texts import SECRET, TRANSLATED
from support import write_jsonl
from typer.testing import CliRunner

from paperkin import UsageError
from paperkin.cli.app import app


@pytest.fixture
def run(full_texts):
    def run(*arguments):
        words = map(str, ("--library", full_texts.folder, *arguments))
        return CliRunner().invoke(app, list(words), catch_exceptions=False)

    return run


@pytest.fixture
def draft(tmp_path):
    text = f"An eruption covers a town with ash [@ivanov2001].\n\n{TRANSLATED}"
    (tmp_path / "draft.md").write_text(text, encoding="utf-8")
    return tmp_path / "draft.md"


def test_the_table_marks_and_glosses_and_gives_the_page_and_the_file(run):
    shown = run("search", "телескоп", "--in", "notes").stdout
    assert "*Telescopes* [телескоп] found" in shown
    assert next(line for line in shown.splitlines() if "p. 3, " in line).endswith("notes.pdf")


def test_a_line_of_queries_may_name_a_paper(run, tmp_path):
    lines = [{"text": SECRET, "in": "notes"}, {"text": "ice", "in": "lost"}, {"text": "sleep"}]
    done = run("search", "--queries", write_jsonl(tmp_path / "q.jsonl", lines), "--format", "jsonl")
    within, plain = map(json.loads, done.stdout.splitlines())
    passage = within["hits"][0]["passage"]
    assert (passage["marks"], passage["page"], passage["field"]) == ([[0, len(SECRET)]], 2, "body")
    assert (plain["id"], len({hit["id"] for hit in plain["hits"]}) > 1) == ("3", True)
    assert "'lost'" in done.stderr


def test_a_draft_is_answered_in_each_format_and_reported(run, draft, tmp_path):
    asked = "similar", "--file", draft, "--by-paragraph", "--top", 1
    table = run(*asked, "--report", tmp_path / "report.html")
    assert "@ivanov2001  already cited" in table.stdout
    assert "@pollinators-1  reused" in table.stdout
    assert any("Шмелей" in line and "| Bumblebees" in line for line in table.stdout.splitlines())
    assert "not a verdict" in table.stderr
    assert "Bumblebees" in (tmp_path / "report.html").read_text(encoding="utf-8")
    _, row = map(json.loads, run(*asked, "--format", "jsonl").stdout.splitlines())
    assert (row["id"], row["text"], row["hits"][0]["reused"]) == ("draft.md:2", TRANSLATED, True)
    cells = list(csv.DictReader(io.StringIO(run(*asked, "--format", "csv").stdout)))
    assert (cells[0]["key"], cells[0]["cited"]) == ("ivanov2001", "True")
    assert "{ivanov2001," in run(*asked, "--format", "bibtex").stdout


@pytest.mark.parametrize(
    "arguments",
    [
        "similar both --by-paragraph",
        "similar both --report r.html",
        "similar --file a.md --by-paragraph --report a.md",
        "search ice --in notes --facets",
    ],
)
def test_options_that_do_not_go_together_are_refused(run, arguments):
    with pytest.raises(UsageError):
        run(*arguments.split())
