import zipfile

import pytest
from full_texts import PAGES
from hypothesis import given
from hypothesis import strategies as st
from reading import make_pdf
from support import write_bibtex

from paperkin import Reference, UnreadableError
from paperkin.formats import parse_draft, read_draft, read_papers

MAIN = r"""\documentclass{article}
\usepackage[T2A]{fontenc} % Preamble.
\newcommand{\model}{KinNet\xspace}
\newcommand{\vect}[1]{\mathbf{#1}}
\title{A \emph{study} of \model\thanks{Money.}}\author{Ann Author}
\begin{document}\maketitle
\begin{abstract}
We run \model{} % Unsaid \cite{commented}.
at 95\% of schools~\citep[see][p.~3]{own, other}.
\end{abstract}
\section[Short]{Первый раздел}\label{s}
\input{parts/one}

% \input{gone}
The loss $L = \sum_i x_i$ is
\begin{equation}
a = b

\end{equation}
\label{loss}
low \[ c \] for na\"ive ones\footnote{See \url{http://a/b%20c}.} (\ref{s}):
\begin{itemize}[noitemsep]
\item[a)] music,
% A whole line.
\item sport.
\end{itemize}
\begin{figure*}[t]\caption{Unsaid \textcite{drawn}.}\end{figure*}
\iffalse Unsaid. \fi
\bibliography{refs}
\begin{thebibliography}{9}\bibitem[X]{listed} An author. \emph{A title}.\end{thebibliography}
\end{document}
Unsaid.
"""
W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def texts(draft):
    return [paragraph.text for paragraph in draft.paragraphs]


@pytest.fixture
def latex(tmp_path):
    (tmp_path / "draft/parts").mkdir(parents=True)
    (tmp_path / "draft/parts/one.tex").write_text("Пчёлы --- это \\input parts/two\n", "utf-8")
    (tmp_path / "draft/parts/two.tex").write_text("<<опылители>>.", "utf-8")
    write_bibtex(tmp_path / "draft/refs.bib", own={"title": "Mine"}, uncited={"title": "No"})
    (tmp_path / "draft/main.tex").write_text(MAIN, "utf-8")
    return tmp_path / "draft/main.tex"


def test_latex_gives_its_prose_and_its_citations(latex):
    draft = read_draft(latex)
    assert (draft.name, draft.title, draft.warnings) == ("main.tex", "A study of KinNet", ())
    assert [(p.section, p.text) for p in draft.paragraphs] == [
        ("Abstract", "We run KinNet at 95% of schools."),
        ("Первый раздел", "Пчёлы — это «опылители»."),
        ("Первый раздел", "The loss is low for naïve ones: music, sport."),
    ]
    assert {each.key: each.text for each in draft.references if each.key} == {
        "own": "Mine. ",
        "other": "",
        "drawn": "",
        "listed": "An author. A title.",
    }


def test_latex_is_also_one_paper(latex):
    [paper], _ = read_papers(latex)
    assert (paper.title, paper.texts[0].abstract) == (
        "A study of KinNet",
        "We run KinNet at 95% of schools.",
    )
    assert paper.texts[0].body.startswith("Пчёлы")


def test_latex_reads_nothing_outside_its_folder_and_says_what_it_passed_over(latex, tmp_path):
    (tmp_path / "secret.tex").write_text("A secret.")
    (latex.parent / "link.tex").symlink_to(tmp_path / "secret.tex")
    names = ["../secret", tmp_path / "secret", "link", "main", "lost", "x" * 300]
    latex.write_text("Own words.\n" + "".join(f"\\input{{{name}}}" for name in names))
    draft = read_draft(latex)
    assert texts(draft) == ["Own words."]
    causes = [warning.rpartition(" ")[2] for warning in draft.warnings]
    assert causes == ["folder", "folder", "folder", "itself", "file", "file"]


def test_an_upload_or_a_pasted_text_reads_no_other_file(latex, monkeypatch):
    monkeypatch.chdir(latex.parent)
    for draft in (read_draft(latex, alone=True), parse_draft(MAIN)):
        assert (len(draft.paragraphs), len(draft.warnings)) == (2, 2)


def test_inputs_that_multiply_are_refused(tmp_path):
    for level in range(12):
        (tmp_path / f"{level}.tex").write_text(f"Text. \\input{{{level + 1}}}" * 9)
    with pytest.raises(UnreadableError, match="limit"):
        read_draft(tmp_path / "0.tex")


SIGNS = (
    r"\section \cite \input \title \newcommand \bibitem \begin{figure} \item \[ \\ $ { } [ ] % word"
)


@given(st.lists(st.sampled_from([*SIGNS.split(), " ", "\n\n"]), max_size=30))
def test_broken_latex_keeps_the_text_before_it(pieces):
    draft = parse_draft("\\begin{document}\nKept words.\n\n" + "".join(pieces))
    assert texts(draft)[0] == "Kept words."


@pytest.mark.parametrize(
    ("text", "title", "paragraphs"),
    [
        ("Bees dance.\n\nAnts march.", "", ["Bees dance.", "Ants march."]),
        ("Bees " * 21 + "\n\nAnts march.", "", ["Bees " * 20 + "Bees", "Ants march."]),
        ("Bees dance in the hive. Or\n\nAnts.", "", ["Bees dance in the hive. Or", "Ants."]),
        ("bees and flowers\n\nants", "", ["bees and flowers", "ants"]),
        ("Bees dance.\r\nAnts march.\r\n", "", ["Bees dance.", "Ants march."]),
        (
            "Bees dance for\nHours on end.\n\nAnts march.",
            "",
            ["Bees dance for Hours on end.", "Ants march."],
        ),
        (
            "On insects\n\nBees dance.\n\n2. Ants\n\nThey march.",
            "On insects",
            ["Bees dance.", "They march."],
        ),
        (
            "# On insects\nBees *dance* [@a, p. 2].\n## Ants\nno stop",
            "On insects",
            ["Bees dance.", "no stop"],
        ),
        ("Abstract. Bees dance.\n\nKeywords: bees\n\nReferences\n1. A work.", "", ["Bees dance."]),
        (
            "Bees $x^2$ cost $5 or $6.\n\n$$ a $$\n\n| a cell |\n\n```\ncode\n```",
            "",
            ["Bees cost $5 or $6."],
        ),
    ],
)
def test_text_is_parted_into_a_title_and_paragraphs(text, title, paragraphs):
    draft = parse_draft(text)
    assert (draft.title, texts(draft)) == (title, paragraphs)


def test_markdown_cites_by_keys_footnotes_and_a_list(tmp_path):
    write_bibtex(tmp_path / "refs.bib", own={"title": "Mine"})
    (tmp_path / "a.md").write_text(
        "---\ntitle: Bees\nbibliography: refs.bib\n---\nAs @own says[^1], write to a@b.org.\n\n"
        "[^1]: A note.\n\n# References\n\n1. One work.\n2. Another.\n\n# Appendix\n\nMore."
    )
    draft = read_draft(tmp_path / "a.md")
    assert (draft.title, texts(draft)) == ("Bees", ["As @own says, write to a@b.org.", "More."])
    assert draft.references[0] == Reference("Mine. ", "own")
    assert [each.text.strip() for each in draft.references[1:]] == [
        "A note.",
        "1. One work.",
        "2. Another.",
    ]


def test_word_has_headings_by_style_and_citations_in_fields_and_footnotes(tmp_path):
    def paragraph(words, style="", more=""):
        styled = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>'
        return f"<w:p>{styled}<w:r><w:t>{words}</w:t>{more}</w:r></w:p>"

    field = '<w:instrText>ADDIN ZOTERO_ITEM CSL_CITATION {"title":"Cited work"}</w:instrText>'
    body = paragraph("Что дальше?", "1") + paragraph("Пчёлы танцуют.", more=field)
    body += f"<w:tbl><w:tc>{paragraph('A cell.')}</w:tc></w:tbl>"
    parts = {
        "document": body,
        "styles": '<w:style w:styleId="1"><w:name w:val="heading 1"/></w:style>',
        "footnotes": paragraph("A note."),
    }
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as archive:
        for name, content in parts.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {W}>{content}</w:{name}>")
    draft = read_draft(tmp_path / "a.docx")
    assert [(p.section, p.text) for p in draft.paragraphs] == [("Что дальше?", "Пчёлы танцуют.")]
    assert [each.text for each in draft.references] == ["Cited work", "A note."]


def test_a_pdfs_paragraphs_have_their_pages(tmp_path):
    listed = [(60, 100, 11, "*References"), (60, 130, 11, "Author. A cited work. 1999.")]
    (tmp_path / "a.pdf").write_bytes(make_pdf(*PAGES, listed))
    draft = read_draft(tmp_path / "a.pdf")
    assert [(p.text[:5], p.page) for p in draft.paragraphs] == [
        ("We re", None),
        ("Glaci", 1),
        ("Zymur", 2),
        ("Teles", 3),
    ]
    assert "A cited work" in draft.references[0].text


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.bib", "@article{a, title={A}}", "not a draft"),
        ("a.md", "# Only a title", "no paragraph"),
        ("a.tex", "\\input{lost}", "lost was not read"),
        ("a.txt", " ", "empty"),
        ("a.docx", "PK\3\4 cut short", "damaged"),
        ("lost.md", None, "no such file"),
    ],
)
def test_what_is_no_draft_is_named(tmp_path, name, content, cause):
    if content:
        (tmp_path / name).write_text(content)
    with pytest.raises(UnreadableError, match=f"{name}.*{cause}"):
        read_draft(tmp_path / name)
