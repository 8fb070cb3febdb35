"""What a failed request gets: `{"error": ...}` from the API, and a page elsewhere."""

import logging

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from paperkin.errors import NotFoundError, PaperkinError, UsageError
from paperkin.web.views import render

_SCHOLAR_PATH = "/recommendations/"
_JSON_PATHS = ("/api/", _SCHOLAR_PATH, "/health")

log = logging.getLogger(__name__)


def handle_failures(app: FastAPI) -> None:
    for kind in (PaperkinError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _answer)


def _answer(request: Request, error: Exception) -> Response:
    status, message = _explain(error)
    if request.scope["path"].startswith(_SCHOLAR_PATH) and status >= 500:
        # Semantic Scholar's client reads `message` here, and takes a 503 for an empty answer.
        response: Response = JSONResponse({"error": message, "message": message}, 500)
    elif request.scope["path"].startswith(_JSON_PATHS):
        response = JSONResponse({"error": message}, status)
    else:
        parameter = _parameter(error) if isinstance(error, RequestValidationError) else ""
        response = render(
            request, "error.html", status, code=status, message=message, parameter=parameter
        )
    response.headers.update(getattr(error, "headers", None) or {})
    return response


def _parameter(error: RequestValidationError) -> str:
    return [part for part in error.errors()[0]["loc"] if isinstance(part, str)][-1]


def _explain(error: Exception) -> tuple[int, str]:
    match error:
        case RequestValidationError():
            return 400, f"{_parameter(error)}: {error.errors()[0]['msg']}."
        case HTTPException():
            return error.status_code, error.detail
        case UsageError():
            return 400, str(error)
        case NotFoundError():
            return 404, str(error)
        case PaperkinError():
            # The cause may name the server's folders or cluster: it is for the owner alone.
            log.error("%s", error)
            return 503, "The library is unavailable for now."
    return 500, "The server failed."
