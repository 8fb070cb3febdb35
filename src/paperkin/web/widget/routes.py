"""The "similar papers" widget for journals: its script, and the lists that it shows."""

from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse, JSONResponse

from paperkin.papers import Paper
from paperkin.web.context import site_of
from paperkin.web.display import heading, source_link
from paperkin.web.parameters import Name, Words
from paperkin.web.translation import INTERFACE_LANGUAGES, translations

SCRIPT = Path(__file__).parent.with_name("static") / "widget.js"
MOST_SHOWN = 20

_MOST_KEYS = 20
_MOST_AUTHORS = 3
_CACHED = {"Cache-Control": "public, max-age=3600"}

router = APIRouter(include_in_schema=False)


@router.get("/widget.js")
def script() -> Response:
    return FileResponse(SCRIPT, media_type="text/javascript", headers=_CACHED)


@router.get("/api/v1/widget")
def similar_list(
    request: Request,
    key: Annotated[list[Words], Query(max_length=_MOST_KEYS)],
    lang: Name = "any",
    top: Annotated[int, Query(ge=1, le=MOST_SHOWN)] = 5,
) -> Response:
    """An unknown page gets an empty list, since a browser logs every failed request."""
    site = site_of(request)
    paper_id = site.collection.identify(key)
    hits = site.library.similar(paper_id, top=top, lang=lang, passages=False) if paper_id else []
    # The one route that other sites' scripts may read: a library on loopback is often private.
    # No cache may keep a list, or it would go on showing a paper that has been hidden.
    headers = {"Access-Control-Allow-Origin": "*", "Cache-Control": "no-cache"}
    return JSONResponse(listing([paper for paper, _ in site.with_papers(hits)]), headers=headers)


def listing(papers: list[Paper]) -> dict[str, Any]:
    """All that the script needs to show these papers to a reader of any language."""
    return {
        "headings": {
            lang: translations(lang).gettext("Similar papers") for lang in INTERFACE_LANGUAGES
        },
        "papers": [
            {
                "id": paper.id,
                "titles": {text.lang: text.title for text in paper.texts if text.title}
                or {paper.lang: heading(paper, paper.lang)},
                "url": source_link(paper),
                "byline": _byline(paper),
            }
            for paper in papers
        ],
    }


def _byline(paper: Paper) -> str:
    authors = "; ".join(paper.authors[:_MOST_AUTHORS]) + "…" * (len(paper.authors) > _MOST_AUTHORS)
    return " · ".join(filter(None, (authors, paper.venue, str(paper.year or ""))))
