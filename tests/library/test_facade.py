import ast
import io
import subprocess
import sys
from pathlib import Path

import pytest

import paperkin
from paperkin import Filter, Library, NotFoundError, Recipe, Topic, UsageError, evaluation, formats


def test_type_checkers_see_the_names_that_are_exported():
    tree = ast.parse(Path(paperkin.__file__).read_text(encoding="utf-8"))
    (block,) = (node for node in tree.body if isinstance(node, ast.If))
    assert sorted(name.asname for line in block.body for name in line.names) == paperkin.__all__


@pytest.mark.parametrize(
    ("code", "heavy"),
    [
        ("import paperkin.cli", "numpy paperkin.library"),
        ("import paperkin.evaluation", "matplotlib"),
        ("from paperkin import Library", "fastapi httpx2 jinja2 lxml scipy paperkin.lab.rating"),
    ],
)
def test_an_import_loads_only_what_it_needs(code, heavy):
    script = f"{code}; import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "paperkin" in loaded
    assert set(heavy.split()) & set(loaded) == set()


def test_a_backup_is_restored_and_indexed(archive, tmp_path):
    archive.backup(tmp_path / "backup")
    with Library.restore(tmp_path / "backup", tmp_path / "new") as library:
        assert not library.is_indexed()
        library.reindex()
        status = library.status()
        assert (status.papers, status.hidden, status.is_indexed) == (len(archive), 1, True)
        assert library.hidden() == {"editorial"}
        assert list(library.topics) == list(archive.topics) != []


@pytest.mark.parametrize("name", ["all.BIB", "all.ris", "all.csv", "all.jsonl"])
def test_an_export_is_in_the_format_of_its_name(sample_library, tmp_path, name):
    sample_library.export(tmp_path / name)
    papers, skipped = formats.read_papers(tmp_path / name)
    assert skipped == []
    for read, stored in zip(papers, sample_library, strict=True):
        assert read.title in {text.title for text in stored.texts}


def test_a_refused_export_leaves_the_file(sample_library, tmp_path):
    (file := tmp_path / "kept.bib").write_text("kept")
    with pytest.raises(NotFoundError):
        sample_library.export(file, ids=["sleep-1", "absent"])
    with pytest.raises(UsageError, match="bibtex, ris"):
        sample_library.export(file, format="word")
    assert file.read_text() == "kept"
    sample_library.export(text := io.StringIO(), format="bibtex", ids="sleep-1")
    assert text.getvalue().count("@") == 1


def test_a_collection_is_browsed_and_looked_up(archive):
    total, papers = archive.collection.browse(Filter(year_from=2018), "Russian", count=3)
    assert total > len(papers) == 3
    assert all(paper.text_in("ru") and paper.year >= 2018 for paper in papers)
    assert archive.collection.locate("DOI:https://doi.org/10.1234/SAMPLE/sleep-1") == "sleep-1"
    assert archive.collection.keys_of(archive.get("editorial")) == []


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda library: library.export("papers.txt"), "ending in .bib"),
        (lambda library: library.topics.replace([Topic("A"), Topic("A", "b")]), "Two topics"),
        (lambda library: library.methods.add("m", Recipe(kind="magic")), "one of translation"),
        (lambda library: library.studies.create("s", targets=0), "at least 1"),
        (lambda library: library.studies.rate("secret", ("a", "b"), 4), "A grade is"),
        (lambda library: library.collection.browse(lang="other"), "Without a query"),
        (lambda library: library.collection.browse(start=-1), "negative"),
        (lambda library: evaluation.mates(library, sample=0), "sample must"),
        (lambda library: evaluation.qrels(library, {}), "No query"),
        (lambda library: evaluation.qrels(None, {"q": {"a": 1}}), "only runs"),
        (lambda library: evaluation.ratings("counts.csv", level="Ratio"), "not a level"),
    ],
)
def test_what_the_command_line_would_refuse_is_refused(sample_library, call, cause):
    with pytest.raises(UsageError, match=cause):
        call(sample_library)
