"""The site as an ASGI application."""

from pathlib import Path

from fastapi import APIRouter, FastAPI, Request
from fastapi.responses import PlainTextResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from paperkin import Cluster, Library, SearchLog
from paperkin.paths import UserPath
from paperkin.web import limits
from paperkin.web.api import answers, recommendations
from paperkin.web.api import people as people_api
from paperkin.web.api import routes as api
from paperkin.web.branding import Branding
from paperkin.web.context import Site, site_of
from paperkin.web.failures import handle_failures
from paperkin.web.headers import with_security_headers
from paperkin.web.rating import pages as rating
from paperkin.web.site import assets, overview, pages, passages, people, search
from paperkin.web.widget import routes as widget

# Baskets make endless addresses.
_ROBOTS = "User-agent: *\n" + "".join(
    f"Disallow: {path}\n" for path in ("/*like=", "/*.bib", "/results", "/rate/")
)

_service = APIRouter(tags=["Paperkin"])
ROUTERS = (
    api.router,
    people_api.router,
    recommendations.router,
    widget.router,
    search.router,
    pages.router,
    people.router,
    passages.router,
    overview.router,
    rating.router,
    assets.router,
    _service,
)


def create_app(
    library: Library | Cluster,
    title: str = "Paperkin",
    *,
    full_text: bool = False,
    logo: UserPath | None = None,
    css: UserPath | None = None,
    home: str = "",
    search_log: SearchLog | None = None,
) -> ASGIApp:
    """The site of a cluster has no rating, and so nothing that writes.

    With `full_text`, passages may come from papers' bodies. No file is ever named.
    """
    app = FastAPI(
        title=title,
        summary="Related academic papers, whatever language they are written in.",
        version="1",
        openapi_url="/api/v1/openapi.json",
        servers=[{"url": "../.."}],
        responses={"4XX": {"model": answers.Error}, 503: {"model": answers.Error}},
        docs_url=None,  # Both of FastAPI's viewers load from a CDN.
        redoc_url=None,
        redirect_slashes=False,
        max_body_size=limits.BODY_BYTES,
        strict_content_type=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.site = Site(
        library.public_view(full_text=full_text),
        library.collection,
        title,
        full_text,
        Branding.read(logo, css, home),
        search_log,
    )
    for router in ROUTERS:
        app.include_router(router)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    handle_failures(app)
    return with_security_headers(app)


@_service.get("/health")
@_service.head("/health", include_in_schema=False)
def health(request: Request) -> answers.Health:
    """Succeeds while the papers can be read."""
    return answers.Health(papers=site_of(request).collection.counts().papers)


@_service.get("/robots.txt", include_in_schema=False)
def robots() -> PlainTextResponse:
    return PlainTextResponse(_ROBOTS)
