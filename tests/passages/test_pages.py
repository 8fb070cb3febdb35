"""Pages and files, from the reader to the hit."""

import shutil

import pytest
from full_texts import FOLDER, PAGES, SECRET
from reading import make_pdf, papers_in
from support import write_jsonl

from paperkin import Library
from paperkin.readers.documents.pdf_lines import load_pages
from paperkin.text.words import split_words


def test_pages_that_give_the_body_nothing_are_counted_and_a_broken_word_stays_whole(tmp_path):
    broken = (60, 200, 11, "This long line of the second page ends in the middle of a recog-")
    pages = [
        PAGES[0][:2],
        [(60, 170, 11, "*Introduction"), broken],
        [(60, 100, 11, "nition task.")],
    ]
    [paper] = papers_in(tmp_path / "a.pdf", make_pdf(*pages, [], PAGES[2]))
    [text] = [text for text in paper.texts if text.body]
    assert "recognition task" in text.body
    openings = [text.body[start : start + 5] for start in text.page_starts]
    assert openings == ["Intro", "Intro", "task.", "Teles", "Teles"]


@pytest.mark.parametrize("name", ["en_twocolumn_naacl", "ru_regional_geosystems"])
def test_each_page_of_a_real_pdf_starts_with_its_own_words(data, name):
    path = data / "files" / f"{name}.pdf"
    [text] = [text for text in papers_in(path)[0].texts if text.body]
    printed = [
        " ".join(line.text for line in page.lines) for page in load_pages(path.read_bytes())[0]
    ]
    spans = list(zip(text.page_starts, [*text.page_starts[1:], len(text.body)], strict=True))
    assert len(spans) > 5
    for page, (start, end) in zip(printed, spans, strict=False):
        for edge in (text.body[start:end].split()[:6], text.body[start:end].split()[-6:]):
            assert len(set(split_words(" ".join(edge))) - set(split_words(page))) <= 1


def test_pages_outlive_an_export_and_bad_ones_are_refused(full_texts, tmp_path):
    full_texts.export(tmp_path / "notes.jsonl", ids=["notes"])
    assert FOLDER not in (tmp_path / "notes.jsonl").read_text(encoding="utf-8")
    bad = write_jsonl(tmp_path / "bad.jsonl", [{"body": "Some text.", "page_starts": [4, 2]}])
    with Library.open(tmp_path / "library") as library:
        report = library.add(tmp_path / "notes.jsonl", bad)
        passage = library.search(SECRET)[0].passage
    assert (passage.page, passage.file) == (2, None)
    assert "page_starts" in report.skipped[0].reason


def test_a_pdf_read_before_pages_were_kept_gains_them_and_its_file_is_followed(
    tmp_path, monkeypatch
):
    folder = tmp_path / "pdfs"
    folder.mkdir()
    (folder / "notes.pdf").write_bytes(make_pdf(*PAGES))
    with Library.open(tmp_path / "library") as library:
        with monkeypatch.context() as earlier:
            earlier.setattr("paperkin.readers.documents.outline.page_starts", lambda *_: ())
            library.add(folder)
        assert library.search(SECRET)[0].passage.page is None
        assert (library.add(folder).updated, len(library)) == (1, 1)
        assert library.search(SECRET)[0].passage.page == 2
        shutil.move(folder / "notes.pdf", folder / "moved.pdf")
        library.sync()
        assert library.search(SECRET)[0].passage.file == str((folder / "moved.pdf").resolve())


def test_another_methods_hits_have_passages_too(full_texts):
    passages = [hit.passage for hit in full_texts.search("exoplanets", method="bm25")]
    assert {passage.field for passage in passages if passage.marks} >= {"abstract", "body"}


def test_a_book_goes_on_after_a_chapters_references(tmp_path):
    prose = "The next chapter has short paragraphs, and none of them mentions a year. " * 3
    entries = ["A long entry with no date. " * 7, "Author. A work. 1999."]
    text = "\n\n".join(["A book", prose, "References", *entries, *[prose] * 5, "The axolotl."])
    [paper] = papers_in(tmp_path / "book.txt", text)
    assert paper.texts[0].body.endswith("The axolotl.")
    assert "entry" not in paper.texts[0].body
