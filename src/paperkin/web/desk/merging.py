"""Likely duplicates side by side, and making one paper of two."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from paperkin import Duplicate, Library, NotFoundError, Paper, UsageError
from paperkin.web.desk.context import Form, desk_of, go, go_back, own_page, show
from paperkin.web.parameters import Name, Words
from paperkin.web.site.pages import PAGE_SIZE, Paged

_PATIENCE_SECONDS = 1

router = APIRouter()


@router.get("/duplicates")
def duplicates(request: Request, asked: Annotated[Paged, Query()]) -> Response:
    desk = desk_of(request)
    job = desk.duplicates = desk.duplicates or desk.jobs.start(
        "duplicates", desk.library.duplicates
    )
    is_running = not job.ended.wait(_PATIENCE_SECONDS)
    pairs = _unsettled(desk.library, job.result or [])
    start = min(asked.start, max(len(pairs) - 1, 0) // PAGE_SIZE * PAGE_SIZE)
    return show(
        request,
        "duplicates",
        job=job,
        is_running=is_running,
        pairs=pairs[start : start + PAGE_SIZE],
        total=len(pairs),
        page=start // PAGE_SIZE + 1,
        more=len(pairs) > start + PAGE_SIZE,
    )


@router.post("/duplicates")
def look_again(request: Request) -> Response:
    desk_of(request).duplicates = None
    return go(request, "duplicates")


@router.get("/merge")
def confirm_merge(request: Request, id: Name, other: Name, back: Words = "") -> Response:
    kept, joined = _two(desk_of(request).library, id, other)
    return show(request, "merge", kept=kept, joined=joined, back=own_page(back))


@router.post("/merge")
def merge(request: Request, id: Name, other: Name, form: Form) -> Response:
    form.require_consent()
    library = desk_of(request).writable()
    merged = library.merge(*(paper.id for paper in _two(library, id, other)))
    if form["back"]:
        return go_back(request, form["back"], "merged")
    return go(request, "paper", id=merged.id, done="merged")


def _two(library: Library, first: str, second: str) -> tuple[Paper, Paper]:
    one, other = library.get(first), library.get(second.strip())
    if one.id == other.id:
        raise UsageError("Choose two different papers.")
    return one, other


def _unsettled(library: Library, found: list[Duplicate]) -> list[tuple[Duplicate, Paper, Paper]]:
    """Those that no merge, removal or hiding has settled since, with the papers as they are now."""
    hidden, pairs = library.hidden(), {}
    for pair in found:
        with suppress(NotFoundError, UsageError):
            one, other = _two(library, pair.first, pair.second)
            if not hidden & {one.id, other.id}:
                pairs[frozenset((one.id, other.id))] = (pair, one, other)
    return [*pairs.values()]
