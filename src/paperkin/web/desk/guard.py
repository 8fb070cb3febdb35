"""Who may use the desk: whoever has its link, on this machine, from its own pages."""

import re
from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paperkin.web.headers import with_security_headers
from paperkin.web.translation import interface_language, translations

# Any port will do, so that a tunnel works. A name that only resolves to loopback will not.
_LOOPBACK = re.compile(r"(?:127\.0\.0\.1|localhost|\[::1\])(?::\d{1,5})?", re.IGNORECASE)


def guarded(app: ASGIApp, secret: str) -> ASGIApp:
    """The app under `/SECRET/`. A cookie would also go to every other server on this machine."""

    async def admit(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        given, slash, path = scope["path"].removeprefix("/").partition("/")
        has_secret = compare_digest(given.encode(errors="replace"), secret.encode())
        if not (has_secret and _is_own(headers, is_entrance=scope["method"] == "GET" and not path)):
            await _refusal(headers)(scope, receive, send)
        elif not slash:
            await RedirectResponse(f"/{secret}/")(scope, receive, send)
        else:
            await app({**scope, "path": f"/{path}"}, receive, send)

    secured = with_security_headers(admit)

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_private(message: Message) -> None:
            if message["type"] == "http.response.start":
                _make_private(MutableHeaders(scope=message))
            await send(message)

        if scope["type"] == "http":
            await secured(scope, receive, send_private)

    return answer


def _is_own(headers: Headers, *, is_entrance: bool) -> bool:
    host = headers.get("host", "")
    if not _LOOPBACK.fullmatch(host) or headers.get("origin") not in (None, f"http://{host}"):
        return False
    # The link itself may be clicked in a terminal that runs in a browser.
    is_link = is_entrance and headers.get("sec-fetch-dest") == "document"
    return is_link or headers.get("sec-fetch-site", "none") in ("none", "same-origin")


def _refusal(headers: Headers) -> PlainTextResponse:
    _ = translations(interface_language(headers.get("accept-language", ""))).gettext
    return PlainTextResponse(_("Open the link that “paperkin desk” printed when it started."), 403)


def _make_private(headers: MutableHeaders) -> None:
    headers["Cache-Control"] = "no-store"
    headers["Cross-Origin-Resource-Policy"] = "same-origin"
    # Under `no-referrer` a browser gives the desk's own forms the origin `null`.
    headers["Referrer-Policy"] = "same-origin"
    if headers.get("content-type") == "application/pdf":
        # A browser's viewer is an embedded object, which the pages' policy forbids.
        headers["Content-Security-Policy"] = "frame-ancestors 'none'"
