"""Searching within one paper: its page, and its route in the JSON API."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from paperkin import Hit
from paperkin.web.api import answers
from paperkin.web.context import site_of
from paperkin.web.parameters import Name, Words
from paperkin.web.quick_route import QuickRoute
from paperkin.web.views import render

MOST_PASSAGES = 20

router = APIRouter(tags=["Paperkin"], route_class=QuickRoute)


class Within(BaseModel):
    id: Name = Field(description="The paper's id, `DOI:…` or `URL:…`.")
    q: Words = Field("", description="A few words or a question, in any language.")
    limit: int = Field(10, ge=1, le=MOST_PASSAGES)


@router.get("/api/v1/passages")
def passages(request: Request, asked: Annotated[Within, Query()]) -> answers.Hits:
    """One paper's best passages. They are of its abstracts, unless the site serves full texts."""
    site = site_of(request)
    hits = site.library.search_in(site.paper(asked.id).id, asked.q, top=asked.limit)
    return answers.Hits(hits=hits)


@router.get("/passages", include_in_schema=False)
def page(request: Request, asked: Annotated[Within, Query()]) -> Response:
    site = site_of(request)
    paper = site.paper(asked.id)
    hits: list[Hit] = []
    if any(map(str.isalnum, asked.q)):
        hits = site.library.search_in(paper.id, asked.q, top=asked.limit)
    return render(request, "passages.html", paper=paper, words=asked.q, hits=hits)
