"""A researcher's guide, on a real Zotero export and real PDFs."""

import re
import shutil

import bibtexparser
import httpx

PAGE = "guides/reading.md"


def keys(path):
    parsed = bibtexparser.parse_string(path.read_text(encoding="utf-8"))
    assert not parsed.failed_blocks
    return [entry.key for entry in parsed.entries]


def test_from_a_zotero_export_to_a_bibliography(guide, data):
    files, folder = data / "files", guide.folder
    shutil.copy(files / "zotero_export.bib", folder / "zotero.bib")
    (folder / "pdfs").mkdir()
    for pdf in files.glob("*.pdf"):
        shutil.copy(pdf, folder / ("draft.pdf" if pdf.stem == "ru_regional_geosystems" else "pdfs"))

    counts = re.match(r"Read 65: (\d+) added.* 0 skipped", guide("paperkin add").stdout)
    assert "oszlanyi_ab_2004" in guide("paperkin duplicates").stdout

    found = guide("paperkin search").stdout
    assert "The phase problem of X-ray crystallography" in found
    assert re.search(r"\*phase[^*]*\* \[фазов|фазов.* ↔ phase", found)

    assert re.search(r"\*metadata\* \[.*\n +p\. \d, .*naacl\.pdf", guide("paperkin search").stdout)

    # The Russian draft's author wrote two of the PDFs on the same subject, one in English.
    table = guide("paperkin similar").stdout
    paragraphs = guide("paperkin similar").stdout
    assert all(words in paragraphs for words in ("draft.pdf:20, ", "@en_legal_geography"))
    guide("paperkin similar")
    cited = keys(folder / "cite.bib")
    assert (len(cited), set(cited[:2])) == (5, {"en_legal_geography", "ru_conference_cli"})
    assert sorted(cited, key=table.index) == cited

    guide("paperkin export bibtex")
    exported = keys(folder / "library.bib")
    assert (len(exported), "hauptman_phase_1951" in exported) == (int(counts[1]), True)

    with guide.serving() as address:
        page = httpx.get(address, params={"q": "фазовая проблема"}).text
    assert "The phase problem of X-ray crystallography" in page
