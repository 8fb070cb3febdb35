"""Searching full texts, a paper's page, and its files."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse

from paperkin import NotFoundError, UsageError
from paperkin.web import limits
from paperkin.web.context import site_of
from paperkin.web.desk.context import desk_of, go, show
from paperkin.web.parameters import Name, Words
from paperkin.web.site.pages import PAGE_SIZE, Paged, Results
from paperkin.web.site.search import SearchForm, search_page

_SIMILAR = 5

router = APIRouter()


@router.get("/")
def search(request: Request, asked: Annotated[SearchForm, Query()]) -> Response:
    if not len(desk_of(request).library):
        return show(request, "welcome")
    page = search_page(site_of(request), asked)
    return show(request, "search", page.status, form=asked, **page.shown)


@router.get("/hidden")
def hidden(request: Request, asked: Annotated[Paged, Query()]) -> Response:
    library = desk_of(request).library
    ids, end = sorted(library.hidden()), asked.start + PAGE_SIZE
    rows = [(library.get(paper_id), None) for paper_id in ids[asked.start : end]]
    return show(request, "hidden", form=asked, results=Results(rows, len(ids) > end, len(ids)))


@router.get("/paper")
def paper(request: Request, id: Name, q: Words = "") -> Response:
    library = desk_of(request).library
    shown = library.get(id)
    is_hidden = shown.id in library.hidden()
    is_asked = any(map(str.isalnum, q)) and not is_hidden
    found, error = None, ""
    try:
        found = library.search_in(shown.id, q, top=limits.PASSAGES) if is_asked else None
    except UsageError as refusal:
        error = str(refusal)
    similar = [] if is_hidden or is_asked else library.similar(shown.id, top=_SIMILAR)
    return show(
        request,
        "paper",
        400 if error else 200,
        error=error,
        paper=shown,
        is_hidden=is_hidden,
        words=q,
        found=found,
        similar=site_of(request).with_papers(similar),
        documents=library.documents(shown.id),
        sources=library.sources.of(shown.id),
        notes=library.notes(shown.id),
    )


@router.get("/person")
def person(request: Request, name: Name) -> Response:
    """Where a byline leads: here, to that author's papers."""
    return go(request, "", author=name)


@router.get("/document")
def document(request: Request, id: Name, lang: Name) -> Response:
    """A request names a paper and never a path, so that no other file can be asked for."""
    path = desk_of(request).library.documents(id).get(lang)
    if path is None or not path.is_file():
        raise NotFoundError("The paper has no such file, or it has moved. Sync may find it again.")
    with path.open("rb") as file:
        is_pdf = b"%PDF-" in file.read(1024)
    return FileResponse(
        path,
        media_type="application/pdf" if is_pdf else "application/octet-stream",
        filename=path.name.encode(errors="replace").decode(),
        content_disposition_type="inline" if is_pdf else "attachment",
    )
