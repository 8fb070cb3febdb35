"""Nothing derived costs more than a rebuild, and a write that fails says where."""

import os
import shutil
import subprocess
import sys

import httpx2
import pytest
from sites import served
from support import HARMS, Command, read_jsonl, write_jsonl
from zotero_folder import Zotero

from paperkin import Library, PaperkinError
from paperkin.demo import SAMPLE
from paperkin.readers import limits
from paperkin.terms import real_words

posix_only = pytest.mark.skipif(os.name != "posix", reason="cuts a mapped file, or limits sizes")


@pytest.fixture
def library(tmp_path, sample_library):
    shutil.copytree(sample_library.folder, tmp_path / "library")
    with Library.open(tmp_path / "library") as library:
        yield library


def found(library, method="bridge"):
    return [hit.id for hit in library.search("sleep and memory", top=3, method=method)]


def index_files(library, part="*"):
    paths = list(library.folder.glob(f"index/bridge/*.{part}.index"))
    assert paths
    return paths


@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_index_is_not_called_current(library, harm):
    assert library.status().is_indexed
    HARMS[harm](index_files(library)[0])
    assert not library.status().is_indexed
    library.reindex()
    assert library.status().is_indexed


@posix_only
def test_a_site_outlives_an_index_that_is_cut_under_it(library, capfd):
    with served(library) as (address, _), httpx2.Client(trust_env=False, timeout=120) as http:
        for path in ("api/v1/search?q=sleep+memori", "paper?id=sleep-1"):
            before = http.get(address + path)
            os.truncate(index_files(library)[0], 100)
            after = http.get(address + path)
            assert (after.status_code, after.text) == (200, before.text)
            assert "sleep-3" in after.text
    assert capfd.readouterr().err.count(".base.index was cut short") == 2
    assert library.status().is_indexed


@posix_only
def test_another_methods_index_is_built_again_while_in_use(library):
    before = found(library, "bm25")
    for path in library.folder.glob("index/bm25/*"):
        os.truncate(path, 0)
    assert found(library, "bm25") == before != []


def test_the_map_is_drawn_from_a_rebuilt_index(library, monkeypatch):
    monkeypatch.setattr("paperkin.overview.paper_map.can_refine", lambda count: False)
    HARMS["missing"](index_files(library)[0])
    assert len(library.collection.map("en")) == len(library)


@pytest.mark.parametrize("harm", HARMS)
def test_a_cached_dictionary_is_made_again(tmp_path, monkeypatch, harm):
    monkeypatch.setenv("PAPERKIN_CACHE", str(tmp_path))
    monkeypatch.setattr(real_words, "_dictionary", lambda lang: map(str, range(5000)))
    load = real_words._digests.__wrapped__
    expected = load("en").tolist()
    held, (path,) = load("en"), tmp_path.glob("dictionaries/*")
    whole = path.read_bytes()
    HARMS[harm](path)
    assert held.tolist() == load("en").tolist() == expected
    assert path.read_bytes() == whole


def cramped(paperkin, scratch, limit, *arguments):
    """The error of a command that may write no file of more than `limit` bytes."""
    script = (
        f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, {limit}))\n"
        "from paperkin.cli import main; main()"
    )
    scratch.mkdir(exist_ok=True)
    argv = [sys.executable, "-B", "-c", script, *paperkin.argv(*arguments)[3:]]
    environment = os.environ | {"TMPDIR": str(scratch)}
    done = subprocess.run(argv, capture_output=True, text=True, env=environment, check=False)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    return done.stderr


@posix_only
def test_a_full_temporary_folder_is_named(library, tmp_path, monkeypatch):
    paperkin, scratch = Command(library.folder), tmp_path / "scratch"
    french = write_jsonl(tmp_path / "a.jsonl", [{"title": "Les abeilles des régions côtières"}])
    with monkeypatch.context() as patch:
        patch.setenv("PAPERKIN_CACHE", str(tmp_path / "cache"))
        said = cramped(paperkin, scratch, 2**21, "add", french)
    assert f"detector in {scratch}: File too large" in said

    zotero = Zotero(tmp_path / "Zotero")
    zotero.item(title="Bees", abstractNote="Bees. " * 2**19)
    zotero.close()
    assert f"copy in {scratch}" in cramped(paperkin, scratch, 2**21, "add", tmp_path / "Zotero")

    listing = ["export", "jsonl", "--output", tmp_path / "all.jsonl"]
    assert f"{scratch}: File too large" in cramped(paperkin, scratch, 2**15, *listing)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a full device")  # noqa: PTH110
def test_an_export_that_finds_no_room_names_its_file(sample_library):
    with pytest.raises(OSError, match=r"No space left on device: '/dev/full'"):
        sample_library.export("/dev/full", format="jsonl")


def test_json_lines_are_refused_by_their_own_limit(tmp_path, monkeypatch, lexical_default):
    papers = write_jsonl(tmp_path / "papers.jsonl", read_jsonl(SAMPLE))
    monkeypatch.setattr(limits, "MAX_STREAMED_BYTES", papers.stat().st_size - 1)
    with (
        Library.open(tmp_path / "library") as library,
        pytest.raises(PaperkinError, match="64 GiB"),
    ):
        library.add(papers)
