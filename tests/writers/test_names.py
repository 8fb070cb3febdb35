"""Exported names, as BibTeX and Biber themselves split them."""

import json
import os
import shutil
import subprocess

import pytest
from lxml import etree
from reading import papers_in

from paperkin import Paper, Text
from paperkin.writers.bibtex import write_bibtex
from paperkin.writers.ris import write_ris

# As stored, and its family name, given names and suffix.
NAMES = {
    "Kashkin E. V.": ("Kashkin", "E. V.", ""),
    "Kashkin E.V.": ("Kashkin", "E. V.", ""),
    "Иванов И. И.": ("Иванов", "И. И.", ""),
    "Иванов Иван Иванович": ("Иванов", "Иван Иванович", ""),
    "Karpov Alexey": ("Karpov", "Alexey", ""),
    "R.K.Doe": ("Doe", "R. K.", ""),
    "Doe JA": ("Doe", "J. A.", ""),
    "Jane Doe": ("Doe", "Jane", ""),
    "Anna van den Berg": ("van den Berg", "Anna", ""),
    "García Pérez, Juan": ("García Pérez", "Juan", ""),
    "John Doe Jr.": ("Doe", "John", "Jr."),
    "Doe, John, Jr.": ("Doe", "John", "Jr."),
    "Food and Drug Office": ("Food and Drug Office", "", ""),
    "World Health Organization": ("World Health Organization", "", ""),
    "Plato": ("Plato", "", ""),
}
PAPER = Paper("a", (Text("en", "T"),), tuple(NAMES), year=2020)
STYLE = """ENTRY {author} {} {} INTEGERS {n}
FUNCTION {misc} { #1 'n := { n author num.names$ > #0 = }
  { author n "{vv }{ll}|{ff}|{jj}" format.name$ write$ newline$ n #1 + 'n := } while$ }
READ ITERATE {call.type$}
"""


def run(folder, program, *arguments):
    if not shutil.which(program):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {program}")
    (folder / "a.bib").write_text("".join(write_bibtex([PAPER])), encoding="utf-8")
    here = os.environ | {"BIBINPUTS": ".", "BSTINPUTS": "."}
    subprocess.run([program, *arguments], cwd=folder, env=here, check=True, capture_output=True)


def test_bibtex_splits_them_rightly(tmp_path):
    (tmp_path / "names.bst").write_text(STYLE)
    (tmp_path / "a.aux").write_text("\\citation{*}\n\\bibdata{a}\n\\bibstyle{names}\n")
    run(tmp_path, "bibtex", "a")
    printed = (tmp_path / "a.bbl").read_text(encoding="utf-8")
    lines = printed.translate(str.maketrans("~", " ", "{}")).splitlines()
    assert [tuple(line.split("|")) for line in lines] == list(NAMES.values())


def test_biber_splits_them_rightly(tmp_path):
    run(tmp_path, "biber", "--tool", "--output-format=biblatexml", "--output-file=a.xml", "a.bib")

    def part(name, *kinds):
        found = (name.find(f"{{*}}namepart[@type='{kind}']") for kind in kinds)
        return " ".join(w for e in found if e is not None for w in " ".join(e.itertext()).split())

    names = etree.parse(tmp_path / "a.xml").iter("{*}name")
    split = [(part(n, "prefix", "family"), part(n, "given"), part(n, "suffix")) for n in names]
    assert split == list(NAMES.values())


def test_ris_has_the_family_name_before_the_first_comma():
    lines = "".join(write_ris([PAPER])).splitlines()
    written = [line.removeprefix("AU  - ") for line in lines if line.startswith("AU")]
    assert written == [", ".join(filter(None, parts)) for parts in NAMES.values()]


@pytest.mark.parametrize(
    ("other", "written"), [("Kashkin E. V.", "Keller, Bill"), ("E. V. Kashkin", "Bill, Keller")]
)
def test_a_name_in_doubt_follows_its_coauthors(other, written):
    paper = Paper("a", PAPER.texts, ("Keller Bill", other))
    assert f"author = {{{written} and Kashkin, E. V.}}" in "".join(write_bibtex([paper]))


def test_a_name_that_its_source_kept_whole_stays_whole(tmp_path):
    entry = "@misc{a, title={T}, author={{Groupe Sol} and Jane Doe}}"
    [paper] = papers_in(tmp_path / "a.bib", entry)
    [paper] = papers_in(tmp_path / "a.ris", "".join(write_ris([paper])))
    assert "author = {{Groupe Sol} and Doe, Jane}," in "".join(write_bibtex([paper]))


@pytest.mark.parametrize(
    ("venue", "citation", "kind"),
    [
        ("Proceedings of the 3rd Workshop on Soils", {}, "inproceedings"),
        ("Материалы конференции «Почвы»", {}, "inproceedings"),
        ("NAACL-HLT 2018", {}, "inproceedings"),
        ("Dialogue", {}, "inproceedings"),
        ("Dialogue", {"volume": "7"}, "article"),
        ("Proceedings of the National Academy of Sciences", {}, "article"),
        ("Journal of Conference Interpreting", {}, "article"),
        ("JAMA", {}, "article"),
        ("Soils", {"type": "inproceedings"}, "inproceedings"),
    ],
)
def test_a_conference_paper_is_in_proceedings(tmp_path, venue, citation, kind):
    line = json.dumps({"id": "a", "title": "T", "venue": venue, "citation": citation})
    papers = papers_in(tmp_path / "a.jsonl", line)
    written = "".join(write_bibtex(papers))
    assert written.startswith(f"@{kind}{{")
    assert f"{'journal' if kind == 'article' else 'booktitle'} = {{{venue}}}" in written
    assert ("TY  - CPAPER" in "".join(write_ris(papers))) == (kind == "inproceedings")
