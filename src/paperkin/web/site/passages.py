"""The page of a search within one paper."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from paperkin import Hit
from paperkin.web.context import site_of
from paperkin.web.parameters import Within
from paperkin.web.quick_route import QuickRoute
from paperkin.web.views import render

router = APIRouter(include_in_schema=False, route_class=QuickRoute)


@router.get("/passages")
def page(request: Request, asked: Annotated[Within, Query()]) -> Response:
    site = site_of(request)
    paper = site.paper(asked.id)
    hits: list[Hit] = []
    if any(map(str.isalnum, asked.q)):
        hits = site.library.search_in(paper.id, asked.q, top=asked.limit)
    return render(request, "passages.html", paper=paper, words=asked.q, hits=hits)
