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
def pair(request: Request, secret: str, number: Annotated[int, Query(ge=0)] = 0) -> Response:
    """The pair of that number, counted from 1, or else the first one that is not rated."""
    sheet = _studies(request).worksheet(secret)
    place = number - 1 if 0 < number <= len(sheet.pairs) else sheet.next_place
    if place is None:
        return _go(request, f"rate/{secret}")
    target, candidate = map(site_of(request).paper, sheet.pairs[place])
    return _page(
        request, "pair.html", secret, sheet=sheet, place=place, target=target, candidate=candidate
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
    batch_done = _studies(request).rate(secret, Pair(target, candidate), grade)
    return _go(request, f"rate/{secret}" if batch_done else f"rate/{secret}/pair")


def _studies(request: Request) -> Studies:
    if isinstance(library := site_of(request).library, Library):
        return library.studies
    raise NotFoundError("This site takes no ratings.")


def _page(request: Request, template: str, secret: str, **context: object) -> Response:
    page = render(
        request, template, 200, home=f"rate/{secret}", batch_size=Worksheet.batch_size, **context
    )
    page.headers.update(_PRIVATE)
    return page


def _go(request: Request, to: str) -> Response:
    return RedirectResponse(Visit(request).link(to), 303)
