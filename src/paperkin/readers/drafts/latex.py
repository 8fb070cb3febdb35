"""A draft in LaTeX: its prose, with no preamble, comments, formulas, tables or figures."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.papers import Paper, Text
from paperkin.readers.citations.latex import from_latex
from paperkin.readers.content import read_text
from paperkin.readers.documents.outline import document_record
from paperkin.readers.drafts.draft import Draft, Reference
from paperkin.readers.drafts.latex_scanning import LatexText
from paperkin.readers.drafts.latex_source import LatexSource, split_preamble
from paperkin.readers.drafts.neighbours import Neighbours
from paperkin.readers.drafts.sections import Piece, draft_of
from paperkin.readers.limits import MAX_RECORD_CHARS, RECORD_TOO_LARGE
from paperkin.readers.records import Item, Notice, ReadOptions
from paperkin.text.cleaning import clean

_SURELY_LATEX = re.compile(
    r"^[ \t]*\\(?:documentclass|begin\{|(?:sub)*section\*?\{|chapter\{)", re.M
)
_CITE = re.compile(
    r"\\(?!nocite|[A-Za-z]*style|cite[a-z]*(?:text|font))([A-Za-z]{0,9}[cC]ite[A-Za-z]{0,9})"
)
_TOKEN = re.compile(
    r"\\(?P<edge>begin|end)\s*+\{(?P<environment>[^{}]*+)\}|\\(?P<name>[A-Za-z]++)"
    r"|(?P<display>\$\$|\\\[|\\\()|\$(?:[^$\\\n]|\\.|\n(?![ \t]*\n))*+\$|(?P<row>\\\\)|\\.",
    re.S,
)
_CLOSINGS = {"$$": "$$", r"\[": r"\]", r"\(": r"\)"}
_NO_PROSE = frozenset(
    """equation align alignat flalign gather multline eqnarray displaymath math subequations dmath
    IEEEeqnarray figure wrapfigure sidewaysfigure table wraptable sidewaystable tabular tabularx
    longtable tikzpicture picture algorithm algorithmic thebibliography keywords keyword
    IEEEkeywords titlepage CCSXML""".split()
)
_HEADINGS = frozenset("part chapter section subsection subsubsection paragraph".split())
# By how many of their arguments are no part of the text.
_DROPPED = {
    name: count
    for count, names in enumerate(
        (
            "item maketitle tableofcontents printbibliography appendix noindent centering",
            """title author date thanks affiliation affil address institute email orcid keywords
            label ref eqref pageref autoref cref Cref url href footnote footnotetext caption index
            includegraphics bibliography bibliographystyle addbibresource nocite usepackage todo
            vspace hspace pagestyle thispagestyle selectlanguage foreignlanguage color textcolor
            documentclass graphicspath hypersetup ensuremath titlerunning
            authorrunning marginpar""",
            """newcommand renewcommand providecommand setlength setcounter addtocounter markboth
            fontsize DeclareMathOperator""",
            "addcontentsline newenvironment renewenvironment definecolor",
        )
    )
    for name in names.split()
}
_DEFINITION = re.compile(r"\\(?:(?:re)?newcommand\*?\s*+\{?|def\s*+)\\([A-Za-z]++)\}?\s*+(?=\{)")
_LONGEST_MACRO = 100
_HEADING_MARK = "\x01"
# What is left where a citation or a formula stood.
_LEFTOVERS = re.compile(r" ?\( ?[,; ]*+\)|(?<=\w) (?=[,.;:](?: |$))")


def looks_like_latex(text: str) -> bool:
    return bool(_SURELY_LATEX.search(text)) and "```" not in text


def read_latex(path: Path, options: ReadOptions) -> Iterator[Item]:
    """The document as one paper."""
    draft = latex_draft(read_text(path), Neighbours(path), with_references=False)
    yield from (Notice(str(path), warning) for warning in draft.warnings)
    abstract, body = (
        "\n\n".join(p.text for p in draft.paragraphs if (p.section == "Abstract") is wanted)
        for wanted in (True, False)
    )
    yield document_record(Paper("", (Text("", draft.title, abstract, body),)), path)


def latex_draft(source: str, neighbours: Neighbours, *, with_references: bool = True) -> Draft:
    whole = LatexText(LatexSource(neighbours).whole(source.replace(_HEADING_MARK, "")))
    macros = _macros(whole)
    body = LatexText(_with_macros(split_preamble(whole.source)[1], macros))
    references = _references(whole, body, neighbours) if with_references else []
    title = _plain(_with_macros(next(_arguments_of("title", whole), ""), macros))
    pieces = (
        Piece(_LEFTOVERS.sub("", clean(from_latex(block))), 2 * (_HEADING_MARK in block))
        for block in re.split(r"\n\s*\n", _prose(body))
    )
    return replace(draft_of(pieces, title, references), warnings=neighbours.warnings)


def _prose(text: LatexText, *, is_heading: bool = False) -> str:
    """Still LaTeX, but with only the commands that set text. Blank lines part its blocks."""
    kept, at = [], 0
    while token := _TOKEN.search(text.source, at):
        kept.append(text.source[at : token.start()])
        count = len(kept)
        at, name = token.end(), token["name"] or ""
        if environment := token["environment"]:
            if token["edge"] == "begin" and environment.rstrip("*") in _NO_PROSE:
                at = text.after(rf"\end{{{environment}}}", at)
            elif environment == "abstract":
                kept.append(_heading("Abstract" if token["edge"] == "begin" else ""))
            elif token["edge"] == "begin" and text.source[at : at + 1] in ("[", "{"):
                at = text.arguments(at, text.source[at] == "{")[1]
        elif token["display"]:
            at = text.after(_CLOSINGS[token[0]], at)
        elif name in _HEADINGS and not is_heading:
            words, at = text.arguments(at, 1)
            kept.append(_heading(_prose(LatexText("".join(words)), is_heading=True)))
        elif _CITE.fullmatch(token[0]):
            at = text.arguments(at, 20 if name.endswith("cites") else 1)[1]
        elif name in _DROPPED or token["row"]:
            at = text.arguments(at, _DROPPED.get(name, 0))[1]
            kept += [] if _DROPPED.get(name) else ["{} "]
        elif not token[0].startswith("$"):
            kept.append("\n\n" if name == "par" else token[0])
        # A line that held only what was dropped must not become a blank one.
        kept += ["{}"] * (len(kept) == count)
    return "".join(kept) + text.source[at:]


def _heading(words: str) -> str:
    return f"\n\n{_HEADING_MARK}{' '.join(words.split())}\n\n"


def _plain(source: str) -> str:
    return clean(from_latex(_prose(LatexText(source), is_heading=True)))


def _arguments_of(command: str, text: LatexText) -> Iterator[str]:
    at, pattern = 0, re.compile(rf"\\(?:{command})(?![A-Za-z])")
    while found := pattern.search(text.source, at):
        arguments, at = text.arguments(found.end(), 1)
        yield from arguments


def _macros(text: LatexText) -> dict[str, str]:
    """Those that stand for a few words, such as a model's name."""
    macros, at = {}, 0
    while found := _DEFINITION.search(text.source, at):
        meaning, at = text.arguments(found.end(), 1)
        if meaning and len(meaning[0]) <= _LONGEST_MACRO and found[1] not in _DROPPED:
            macros[found[1]] = meaning[0].replace(r"\xspace", "")
    return macros


def _with_macros(source: str, macros: dict[str, str]) -> str:
    parts = re.split(r"(?<!command\{)(?<!command)(\\[A-Za-z]++)", source)
    parts[1::2] = (macros.get(command[1:], command) for command in parts[1::2])
    if sum(map(len, parts)) > MAX_RECORD_CHARS:
        raise UnreadableError(RECORD_TOO_LARGE)
    return "".join(parts)


def _references(whole: LatexText, body: LatexText, neighbours: Neighbours) -> list[Reference]:
    keys, at = [], 0
    while found := _CITE.search(body.source, at):
        listed, at = body.arguments(found.end(), 20 if found[1].endswith("cites") else 1)
        keys += [key.strip() for each in listed for key in each.split(",") if key.strip()]
    named = ",".join(_arguments_of("bibliography|addbibresource", whole)).split(",")
    references = neighbours.references(keys, filter(None, map(str.strip, named)))
    for item in re.split(r"\\bibitem\b", body.source)[1:]:
        item = item.partition(r"\end{thebibliography}")[0]
        key, end = LatexText(item).arguments(0, 1)
        references.append(Reference(clean(from_latex(item[end:])), "".join(key).strip()))
    notes = _arguments_of("footnote", body)
    return references + [Reference(clean(from_latex(note))) for note in notes]
