"""The pages behind a rater's secret link. Nothing else on the site writes."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse

from paperkin import Library, NotFoundError, Pair, Studies, Worksheet
from paperkin.web.context import site_of
from paperkin.web.parameters import Name
from paperkin.web.views import Visit, render

_PRIVATE = {"Cache-Control": "no-store", "X-Robots-Tag": "noindex"}

router = APIRouter(prefix="/rate/{secret}", include_in_schema=False)


@router.get("")
def guidelines(request: Request, secret: str) -> Response:
    """Where a rater starts, rests between batches and comes back to."""
    return _page(request, "guidelines.html", secret, sheet=_studies(request).worksheet(secret))


@router.get("/pair")
def pair(
    request: Request,
    secret: str,
    number: Annotated[int, Query(ge=0)] = 0,
    target: Name = "",
    candidate: Name = "",
) -> Response:
    """The pair of those papers or of that number, from 1, or else the first that is not rated."""
    sheet, named = _studies(request).worksheet(secret), Pair(target, candidate)
    if any(named) and named not in sheet.pairs:
        return _go_on(request, secret, sheet, gone=True)
    number = sheet.pairs.index(named) + 1 if any(named) else number
    place = number - 1 if 0 < number <= len(sheet.pairs) else sheet.next_place
    if place is None:
        return _go_on(request, secret, sheet)
    first, second = map(site_of(request).paper, sheet.pairs[place])
    return _page(
        request, "pair.html", secret, sheet=sheet, place=place, target=first, candidate=second
    )


@router.post("/pair")
def rate(
    request: Request,
    secret: str,
    target: Name,
    candidate: Name,
    grade: Annotated[int | None, Query(ge=0, le=3)] = None,
) -> Response:
    """No grade means that the rater cannot judge. The redirect is the acknowledgement."""
    studies = _studies(request)
    try:
        batch_done = studies.rate(secret, Pair(target, candidate), grade)
    except NotFoundError:
        return _page(request, "guidelines.html", secret, 404, sheet=studies.worksheet(secret))
    if batch_done:
        return RedirectResponse(Visit(request).link(f"rate/{secret}"), 303)
    return _go_on(request, secret, studies.worksheet(secret))


def _studies(request: Request) -> Studies:
    if isinstance(library := site_of(request).library, Library):
        return library.studies
    raise NotFoundError("This site takes no ratings.")


def _page(
    request: Request, template: str, secret: str, status: int = 200, **context: object
) -> Response:
    gone = status == 404 or "gone" in request.query_params
    context |= {"home": f"rate/{secret}", "batch_size": Worksheet.batch_size, "gone": gone}
    page = render(request, template, status, **context)
    page.headers.update(_PRIVATE)
    return page


def _go_on(request: Request, secret: str, sheet: Worksheet, *, gone: bool = False) -> Response:
    """Each pair has an address of its own, so that Back and reload show the pair that was there."""
    visit, home = Visit(request), f"rate/{secret}"
    if sheet.next_place is None:
        return RedirectResponse(visit.link(home, gone=gone), 303)
    following = sheet.pairs[sheet.next_place]._asdict()
    return RedirectResponse(visit.link(f"{home}/pair", gone=gone, **following), 303)
