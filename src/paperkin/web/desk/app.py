"""The desk as an ASGI application."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from paperkin import Library, NotFoundError, PaperkinError, UnavailableError, UsageError
from paperkin.paths import UserPath
from paperkin.web.context import Site
from paperkin.web.desk import drafts, dropping, editing, finding, merging, sources, terms
from paperkin.web.desk.context import Desk, show
from paperkin.web.desk.guard import guarded
from paperkin.web.desk.jobs import Jobs
from paperkin.web.desk.uploads import Uploads

_PAGES = (finding, editing, merging, sources, dropping, terms, drafts)
_EXPECTED = (PaperkinError, OSError, RequestValidationError, HTTPException, ClientDisconnect)


@contextmanager
def open_desk(path: UserPath, secret: str) -> Iterator[ASGIApp]:
    """The desk of the library in that folder, under `/SECRET/`. Serve them on loopback."""
    if not re.fullmatch(r"[\w-]{16,}", secret, re.ASCII):
        raise UsageError("A secret is at least 16 Latin letters, digits, hyphens or underscores.")
    jobs = Jobs()
    with (
        Library.open(path, progress=jobs.progress) as library,
        closing(Uploads(library.folder.resolve())) as uploads,
        closing(jobs),
    ):
        app = FastAPI(
            openapi_url=None,
            redirect_slashes=False,
            telemetry={"tracing": False, "metrics": False, "logs": False},
        )
        app.state.desk = Desk(library, jobs, uploads)
        app.state.site = Site(library, library.collection, "Paperkin", full_text=True)
        for pages in _PAGES:
            app.include_router(pages.router)
        app.mount("/static", StaticFiles(directory=Path(__file__).parents[1] / "static"))
        for kind in (*_EXPECTED, Exception):
            app.add_exception_handler(kind, _failure)
        yield guarded(app, secret)


def _failure(request: Request, error: Exception) -> Response:
    """Unlike a visitor, the owner is told the cause."""
    status, cause, parameter = 500, "The server failed.", ""
    match error:
        case RequestValidationError():
            status, parameter = 400, error.errors()[0]["loc"][1]
        case HTTPException():
            status, cause = error.status_code, error.detail if error.status_code == 413 else ""
        case NotFoundError():
            status, cause = 404, str(error)
        case UnavailableError() | OSError():
            status, cause = 503, str(error)
        case PaperkinError():
            status, cause = 400, str(error)
    return show(request, "error", status, code=status, cause=cause, parameter=parameter)
