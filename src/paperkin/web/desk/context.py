"""What every route of the desk works with."""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from fastapi import Depends, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from paperkin import Library, Report, UnavailableError, UsageError
from paperkin.web import limits
from paperkin.web.desk.causes import explain
from paperkin.web.desk.jobs import Job, JobKind, Jobs
from paperkin.web.desk.uploads import Uploads
from paperkin.web.views import Visit, render

_MOST_FIELDS = 1000


@dataclass(slots=True)
class Desk:
    library: Library
    jobs: Jobs
    uploads: Uploads
    duplicates: Job | None = None
    """The latest search for them, unless papers have come or changed since."""

    def take_in(self, kind: JobKind, work: Callable[[], Report], subject: str = "") -> Job:
        def run() -> Report:
            try:
                return work()
            finally:
                self.duplicates = None

        return self.jobs.start(kind, run, subject)

    def writable(self) -> Library:
        """A small change is refused rather than left to hang behind a long one."""
        if self.jobs.writer():
            raise UnavailableError("Sources are being read. Try again when that is done.")
        return self.library


class Posted(dict[str, str]):
    """A form's fields. One that was not sent is empty."""

    def __missing__(self, name: str) -> str:
        return ""

    def require_consent(self) -> None:
        if self["confirmed"] != "yes":
            raise UsageError("This cannot be undone, and was not confirmed.")


def desk_of(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


async def body_of(request: Request, most: int) -> AsyncIterator[bytes]:
    size, declared = 0, request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > most:
        raise HTTPException(413, "The request is too large.")
    async for chunk in request.stream():
        if (size := size + len(chunk)) > most:
            raise HTTPException(413, "The request is too large.")
        yield chunk


async def _posted(request: Request) -> Posted:
    body = b"".join([chunk async for chunk in body_of(request, limits.FORM_BYTES)])
    if body.count(b"&") >= _MOST_FIELDS:
        raise HTTPException(413, "The request is too large.")
    fields = parse_qsl(body.decode(errors="replace"), keep_blank_values=True)
    return Posted({k: v.replace("\r\n", "\n").replace("\0", "").strip() for k, v in fields})


Form = Annotated[Posted, Depends(_posted)]


def show(request: Request, page: str, status: int = 200, /, **context: Any) -> Response:
    lang = Visit(request).lang
    shared = {
        "desk": desk_of(request),
        "error": "",
        "typed": Posted(),
        "done": request.query_params.get("done", ""),
        "explain": lambda cause: explain(cause, lang),
    }
    return render(request, f"desk/{page}.html", status, **shared | context)


def go(request: Request, page: str, **values: Any) -> Response:
    """After a change, so that a reload or Back does not make it again."""
    return RedirectResponse(Visit(request).link(page, **values), 303)


def go_back(request: Request, back: str, done: str) -> Response:
    """To the page of the desk that a form names, with word of what was done."""
    address = urlsplit(own_page(back) or Visit(request).link())
    query = [pair for pair in parse_qsl(address.query) if pair[0] != "done"]
    return RedirectResponse(f"{address.path}?{urlencode([*query, ('done', done)])}", 303)


def own_page(address: str) -> str:
    path = address.partition("?")[0]
    return address if path == "./" or (path[:2] == "./" and path[2:].isalpha()) else ""
