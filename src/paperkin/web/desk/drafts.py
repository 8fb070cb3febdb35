"""A draft: what it might cite, what it reuses, and who could review it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Literal

from fastapi import APIRouter, Request, Response

from paperkin import (
    Draft,
    Library,
    NotFoundError,
    Paper,
    PaperkinError,
    ParagraphHits,
    Reviewer,
    Text,
    UnreadableError,
    UsageError,
    formats,
)
from paperkin.web.desk.context import Desk, Form, desk_of, go, show
from paperkin.web.parameters import Name
from paperkin.web.views import Visit

_FOR_A_PARAGRAPH = 3

router = APIRouter()


@dataclass(frozen=True, slots=True)
class DraftFindings:
    draft: Draft
    paragraphs: list[ParagraphHits]
    reviewers: list[Reviewer]
    papers: dict[str, Paper]
    """Those of the hits, as they were then."""

    @property
    def reused(self) -> list[ParagraphHits]:
        return [each for each in self.paragraphs if any(hit.reused for hit in each)]


@router.get("/draft")
def draft_page(request: Request) -> Response:
    return show(request, "draft")


@router.post("/draft")
def examine(request: Request, form: Form) -> Response:
    desk = desk_of(request)
    try:
        draft, stated = _uploaded(desk, form["batch"]) if form["batch"] else _pasted(form["text"])
    except PaperkinError as error:
        return show(request, "draft", 400, typed=form, error=str(error))
    people = [form[name].split(";") for name in ("authors", "affiliations")]
    work = partial(_findings, desk.library, draft, stated, *people)
    subject = draft.title or (draft.name if form["batch"] else "")
    return go(request, "job", id=desk.jobs.start("draft", work, subject).id)


@router.get("/findings")
def download(request: Request, id: Name, part: Literal["cite", "reuse", "reviewers"]) -> Response:
    found = desk_of(request).jobs.get(id).result
    if not isinstance(found, DraftFindings):
        raise NotFoundError("This result is no longer kept.")
    title, get = found.draft.title or found.draft.name, found.papers.__getitem__
    if part == "reuse":
        lang = "ru" if Visit(request).lang == "ru" else "en"
        name, text = "reuse.html", formats.write_reuse_report(found.paragraphs, get, title, lang)
    elif part == "cite":
        answers = [(each.id, each) for each in found.paragraphs]
        name, text = "to-cite.bib", "".join(formats.write_hits(answers, "bibtex", get))
    else:
        rows = formats.write_reviewers([(title, found.reviewers)], "csv")
        name, text = "reviewers.csv", "".join(rows)
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(text, media_type="application/octet-stream", headers=headers)


def _pasted(text: str) -> tuple[Draft, None]:
    if not text:
        raise UsageError("Paste a draft or choose its file.")
    return formats.parse_draft(text), None


def _uploaded(desk: Desk, batch: str) -> tuple[Draft, Paper | None]:
    """With the paper that the file makes, which may name its authors. The file is not kept."""
    path = next(iter(desk.uploads.waiting(batch).values()))
    try:
        draft, papers = formats.read_draft(path, alone=True), []
        # LaTeX that is read as a paper would draw in the files that it names.
        if path.suffix.lower() in (".pdf", ".docx"):
            with suppress(UnreadableError):
                papers = formats.read_papers(path)[0]
    except PaperkinError as error:
        raise UnreadableError(str(error).replace(str(path), path.name)) from error
    finally:
        desk.uploads.discard(batch)
    return draft, papers[0] if papers else None


def _findings(
    library: Library,
    draft: Draft,
    stated: Paper | None,
    authors: Sequence[str],
    affiliations: Sequence[str],
) -> DraftFindings:
    paragraphs = []
    for paragraph in library.similar_by_paragraph(draft, top=_FOR_A_PARAGRAPH):
        paragraphs.append(paragraph)
        library.progress("Answering", len(paragraphs), len(draft.paragraphs))
    body = "\n\n".join(paragraph.text for paragraph in draft.paragraphs)
    submission = stated or Paper("", (Text(title=draft.title, body=body),))
    reviewers = library.reviewers(submission, authors=authors, affiliations=affiliations)
    papers = {hit.id: library.get(hit.id) for paragraph in paragraphs for hit in paragraph}
    return DraftFindings(draft, paragraphs, reviewers, papers)
