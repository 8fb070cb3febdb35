import gzip

import pytest
from reading import items_in, papers_in, papers_of, titles

from paperkin.errors import UnreadableError
from paperkin.papers import Skipped
from paperkin.readers import limits

TITLE = "Разметка корпуса старых газет"
SAMPLES = {
    ".bib": f"% A comment\n@article{{a,\n title = {{{TITLE}}}\n}}\n",
    ".ris": f"TY  - JOUR\nTI  - {TITLE}\nER  - \n",
    ".json": f'[\n{{"title": "{TITLE}"}}\n]',
    ".jsonl": f'{{"title": "{TITLE}"}}\n',
    ".xml": f"<record><dc>\n<title>{TITLE}</title></dc></record>",
    ".csv": f"Название;Год\n{TITLE};2020\n",
    ".txt": f"{TITLE}\n\nТекст статьи.\n",
}


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1251", "koi8-r", "cp866"]
)
@pytest.mark.parametrize("suffix", SAMPLES)
def test_every_text_format_in_every_encoding(tmp_path, suffix, encoding):
    path = tmp_path / f"мои статьи{suffix.upper()}"
    items = items_in(path, SAMPLES[suffix].replace("\n", "\r\n"), encoding)
    assert titles(papers_of(items)) == [TITLE]


@pytest.mark.parametrize("name", ["export", "export.txt", "export.csv"])
@pytest.mark.parametrize("suffix", [".bib", ".ris", ".json", ".jsonl", ".xml"])
def test_content_counts_for_more_than_the_name(tmp_path, suffix, name):
    assert titles(papers_in(tmp_path / name, SAMPLES[suffix])) == [TITLE]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1251"])
def test_a_table_saved_as_text(tmp_path, encoding):
    [paper] = papers_in(tmp_path / "a.txt", f"Название\tГод\tТом\r\n{TITLE}\t2020\t1\r\n", encoding)
    assert (paper.title, paper.year) == (TITLE, 2020)


@pytest.mark.parametrize("suffix", SAMPLES)
def test_gzip(tmp_path, suffix):
    packed = gzip.compress(SAMPLES[suffix].encode())
    assert titles(papers_in(tmp_path / f"a{suffix}.gz", packed)) == [TITLE]


@pytest.mark.parametrize(
    ("title", "encoding"),
    [(TITLE, "cp1251"), ("Análisis de la educación", "cp1252"), ("The Connex® Monitor™", "utf-8")],
)
def test_a_few_entries_beyond_ascii_among_many(tmp_path, title, encoding):
    plain = "@article{a, title = {A plain English title}}\n" * 200
    content = plain + f"@article{{b, title = {{{title}}}}}\n" * 3 + plain * 2
    assert papers_in(tmp_path / "a.bib", content, encoding)[200].title == title


def test_a_file_that_changes_its_encoding_is_refused(tmp_path):
    content = (SAMPLES[".ris"] * 100).encode() + SAMPLES[".ris"].encode("cp1251")
    with pytest.raises(UnreadableError, match="mixed or unknown encoding"):
        items_in(tmp_path / "a.ris", content)


def test_a_folder_is_read_to_its_end(tmp_path):
    files = {
        "a.pdf": b"%PDF-1.4 cut short",
        "b.png": b"\x89PNG",
        "c.bib": b"",
        "deep/d.ris": SAMPLES[".ris"].encode(),
        ".git/e.txt": b"Not a paper",
        "~$f.xlsx": b"A lock",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    items = items_in(tmp_path)
    assert titles(papers_of(items)) == [TITLE]
    assert [item for item in items if isinstance(item, Skipped)] == [
        Skipped(str(tmp_path / "b.png"), "not a format that Paperkin reads"),
        Skipped(str(tmp_path / "c.bib"), "the file is empty"),
        Skipped(str(tmp_path / "a.pdf"), "a damaged PDF; download it again"),
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.bib", None, "no such file"),
        ("a.pdf", b"<!DOCTYPE html><html>Sign in", "a web page"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "save it as .xlsx"),
        ("a.bib.gz", gzip.compress(b"@article{a}" * 99, mtime=0)[:30], "damaged gzip"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(tmp_path, name, content, cause):
    with pytest.raises(UnreadableError, match=f"{name}: .*{cause}"):
        items_in(tmp_path / name, content)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_limit_on_a_file_holds_after_decompression(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 10_000)
    with pytest.raises(UnreadableError, match="larger than the limit"):
        items_in(tmp_path / "a.ris", pack(SAMPLES[".ris"].encode() * 1000))


def test_large_json_lines_are_read_past_the_limit_on_other_files(tmp_path, monkeypatch):
    content = "\ufeff" + SAMPLES[".jsonl"].replace("\n", "\r\n") * 300 + "{broken\n"
    whole = items_in(tmp_path / "a.jsonl", content)
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 10_000)
    monkeypatch.setattr(limits, "STREAMED_FROM_BYTES", 1000)
    assert len(whole) == 301
    assert items_in(tmp_path / "a.jsonl", content) == whole
    with pytest.raises(UnreadableError, match="must be in UTF-8"):
        items_in(tmp_path / "a.jsonl", content[1:].encode("cp1251"))
    with pytest.raises(UnreadableError, match="larger than the limit"):
        items_in(tmp_path / "a.jsonl", gzip.compress(content.encode()))


def test_an_oversized_record_is_skipped_alone(tmp_path):
    huge = f"TY  - JOUR\nAB  - {'x' * limits.MAX_RECORD_CHARS}!\nER  - \n"
    skipped, kept = items_in(tmp_path / "a.ris", huge + SAMPLES[".ris"])
    assert (skipped.reason, kept.paper.title) == (limits.RECORD_TOO_LARGE, TITLE)
