"""What differs on Windows and in old locales, imitated here."""

import gc
import os
import subprocess
from pathlib import Path

import psutil
import pytest
from support import Command, read_jsonl, write_jsonl

from paperkin import Library, Paper, Text
from paperkin.demo import SAMPLE

LOCALES = {
    "cp1252": {"PYTHONIOENCODING": "cp1252"},
    "C": {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"},
    "C without UTF-8 mode": {"LC_ALL": "C", "PYTHONUTF8": "0"},
}
# Fails wherever our own code opens a text file in the locale's encoding.
STRICT = {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONWARNINGS": "always::EncodingWarning"}


@pytest.mark.parametrize("locale", LOCALES)
def test_cyrillic_survives_in_paths_arguments_pipes_and_files(tmp_path, locale):
    paperkin = Command(tmp_path / "моя библиотека")
    papers = write_jsonl(tmp_path / "статьи.jsonl", read_jsonl(SAMPLE)[:10])
    query = ["search", "распознавание речи", "--venue", "учебн", "--top", 1]
    found = tmp_path / "найдено.bib"
    runs = [
        paperkin(*arguments, env=os.environ | LOCALES[locale] | STRICT)
        for arguments in (["add", papers], query, [*query, "--format", "bibtex", "-o", found])
    ]
    assert "Распознавание спонтанной речи" in runs[1].stdout
    assert "распознавание речи" in runs[1].stdout
    assert "Учебн" in found.read_text(encoding="utf-8")
    warnings = [line for run in runs for line in run.stderr.splitlines() if "EncodingW" in line]
    assert not [line for line in warnings if f"{os.sep}paperkin{os.sep}" in line]


def test_a_console_that_lacks_cyrillic_gets_question_marks(sample_library):
    pty = pytest.importorskip("pty")
    screen, console = pty.openpty()
    argv = Command(sample_library._database.folder).argv("search", "пчёлы", "--top", 5)
    subprocess.run(argv, stdout=console, env=os.environ | LOCALES["cp1252"], check=True)
    os.close(console)
    with os.fdopen(screen, "rb", buffering=0) as shown:
        assert "????? <-> bee" in shown.read(10_000).decode("cp1252")


@pytest.fixture
def refusals(monkeypatch):
    """As on Windows, a mapped file can be neither deleted nor replaced. Lists the attempts."""
    if not hasattr(psutil.Process, "memory_maps"):
        pytest.skip("this system does not list a process's mapped files")
    refused = []

    def guarded(call):
        def guard(*paths, **options):
            mapped = {Path(each.path) for each in psutil.Process().memory_maps()}
            if held := mapped & {Path(path).resolve() for path in paths}:
                refused.extend(held)
                raise PermissionError(13, "The file is mapped", str(paths[0]))
            return call(*paths, **options)

        return guard

    for name in ("replace", "unlink"):
        monkeypatch.setattr(os, name, guarded(getattr(os, name)))
    return refused


def test_a_library_changes_while_a_reader_has_its_index_mapped(tmp_path, refusals):
    papers = write_jsonl(tmp_path / "papers.jsonl", read_jsonl(SAMPLE)[:8])
    with Library.open(tmp_path / "library") as writer, Library.open(tmp_path / "library") as reader:
        writer.add(papers)
        for number, title in enumerate(["Zeppelin mooring masts", "Glaciers of the Alps"]):
            reader.collection.map("en")
            writer.add(Paper(f"new-{number}", (Text("en", title),)), refit=True)
            for method in ("bridge", "bm25", "encoder"):
                assert reader.search(title, method=method)[0].id == f"new-{number}"
    assert refusals
    del reader, writer
    gc.collect()
    with Library.open(tmp_path / "library") as library:
        library.remove("new-0")
    assert len(list((tmp_path / "library" / "index" / "bridge").iterdir())) == 1
