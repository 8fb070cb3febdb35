"""A draft read by the reader that its file calls for."""

from dataclasses import replace
from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.readers.content import naming, read_text
from paperkin.readers.drafts.draft import Draft
from paperkin.readers.drafts.latex import latex_draft, looks_like_latex
from paperkin.readers.drafts.neighbours import Neighbours
from paperkin.readers.drafts.prose import prose_draft
from paperkin.readers.formats import format_of
from paperkin.readers.limits import MAX_RECORD_CHARS, RECORD_TOO_LARGE

MAX_PARAGRAPHS = 10_000
_NOT_A_DRAFT = "a list of papers, not a draft in LaTeX, Markdown, plain text, Word or PDF"


def read_draft(path: Path, *, alone: bool = False) -> Draft:
    with naming(path):
        try:
            return _checked(replace(_read(path, alone), name=path.name))
        except OSError as error:
            raise UnreadableError((error.strerror or str(error)).lower()) from error


def parse_draft(text: str, name: str) -> Draft:
    with naming(Path(name)):
        text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        return _checked(
            replace(_from_text(text, Neighbours(None), looks_like_latex(text)), name=name)
        )


def _read(path: Path, alone: bool) -> Draft:
    form = format_of(path)
    if form == "pdf":
        from paperkin.readers.drafts.pdf import pdf_draft

        return pdf_draft(path)
    if form == "office":
        from paperkin.readers.drafts.word import word_draft

        return word_draft(path)
    if form not in ("latex", "plain_text"):
        raise UnreadableError(_NOT_A_DRAFT)
    text = read_text(path)
    if text.count("\0") > len(text) / 100:
        raise UnreadableError("binary data, not text")
    return _from_text(text, Neighbours(None if alone else path), form == "latex")


def _from_text(text: str, neighbours: Neighbours, is_latex: bool) -> Draft:
    if len(text) > MAX_RECORD_CHARS:
        raise UnreadableError(RECORD_TOO_LARGE)
    return (latex_draft if is_latex else prose_draft)(text, neighbours)


def _checked(draft: Draft) -> Draft:
    if not draft.paragraphs:
        raise UnreadableError("; ".join(("no paragraph of text", *draft.warnings[:1])))
    if len(draft.paragraphs) > MAX_PARAGRAPHS:
        raise UnreadableError(f"more than the limit of {MAX_PARAGRAPHS:,} paragraphs; split it")
    return draft
