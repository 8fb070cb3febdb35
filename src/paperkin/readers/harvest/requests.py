"""One OAI-PMH request, repeated while the repository is busy, slow or answering nonsense."""

import logging
import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz

import httpx2

from paperkin.errors import UnavailableError, UnreadableError
from paperkin.readers.xml.tree import Element, name_of, parse_xml

TIMEOUT_SECONDS = 60.0
PAUSES = (1.0, 2.0, 4.0, 8.0)
"""Seconds before each further attempt at a failed request."""
MAX_WAIT_SECONDS = 900.0
"""For one page: to arrive, and in all the pauses that the repository asks for."""
MAX_PAGE_BYTES = 100 << 20
_RETRYABLE_STATUSES = (403, 408, 425, 429)

log = logging.getLogger(__name__)


class RefusalError(UnavailableError):
    """A failure that the same request would meet again."""


class _RetryableRequestError(Exception):
    """A failure that another attempt may not meet."""

    def __init__(self, cause: str, wait: float | None = None) -> None:
        super().__init__(cause)
        self.wait = wait


def new_client() -> httpx2.Client:
    headers = {"User-Agent": "Paperkin OAI-PMH harvester"}
    return httpx2.Client(headers=headers, timeout=TIMEOUT_SECONDS, follow_redirects=True)


def destination(client: httpx2.Client, url: str) -> str:
    """Where the address redirects to. One that does not answer leads only to itself."""
    try:
        identify = httpx2.URL(url).copy_merge_params({"verb": "Identify"})
        with client.stream("GET", identify) as response:
            is_answer = response.url.params.get("verb") == "Identify"  # Not a page for signing in.
            return str(response.url.copy_with(userinfo=b"")) if is_answer else url
    except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError):
        return url


def request(
    client: httpx2.Client, url: httpx2.URL, arguments: Mapping[str, str]
) -> tuple[Element, bool]:
    """The response's root, and whether it needed repair. Errors give only the cause."""
    pauses = list(PAUSES)
    waited = 0.0
    while True:
        try:
            return _attempt(client, url.copy_merge_params(arguments))
        except _RetryableRequestError as failure:
            if failure.wait is None and not pauses:
                raise UnavailableError(f"{failure}, in {len(PAUSES) + 1} attempts") from None
            pause = pauses.pop(0) if failure.wait is None else max(failure.wait, PAUSES[0])
            waited += pause
            if waited > MAX_WAIT_SECONDS:
                raise UnavailableError(f"{failure}, with a wait of {waited:,.0f} s") from None
            log.warning("%s: %s; trying again in %.0f s.", url.host, failure, pause)
            time.sleep(pause)


def _attempt(client: httpx2.Client, url: httpx2.URL) -> tuple[Element, bool]:
    try:
        with client.stream("GET", url) as response:
            content = _body(response)
    except httpx2.TimeoutException:
        raise _RetryableRequestError("no answer in time") from None
    except (httpx2.TooManyRedirects, httpx2.UnsupportedProtocol, UnicodeError) as error:
        raise UnavailableError(f"the address leads nowhere ({error})") from None
    except httpx2.HTTPError as error:
        raise _RetryableRequestError(f"the connection failed ({error})") from None
    status = f"HTTP {response.status_code}"
    if response.is_server_error or response.status_code in _RETRYABLE_STATUSES:
        raise _RetryableRequestError(status, _retry_after(response.headers.get("Retry-After", "")))
    cause = "the answer is a web page, not OAI-PMH"
    try:
        # Some repositories send their OAI-PMH errors with a status such as 400 or 422.
        root, repaired = parse_xml(content)
        if name_of(root) == "OAI-PMH":
            return root, repaired
    except UnreadableError as error:
        cause = cause if b"<html" in content[:1000].lower() else f"the answer is {error}"
    if response.is_client_error:
        raise RefusalError(status)
    raise _RetryableRequestError(cause)


def _body(response: httpx2.Response) -> bytes:
    deadline = time.monotonic() + MAX_WAIT_SECONDS
    content = bytearray()
    for chunk in response.iter_bytes():
        content += chunk
        if len(content) > MAX_PAGE_BYTES:
            raise RefusalError(f"a page is past the limit of {MAX_PAGE_BYTES >> 20} MiB")
        if time.monotonic() > deadline:
            raise UnavailableError(f"a page took more than {MAX_WAIT_SECONDS:.0f} s to arrive")
    return bytes(content)


def _retry_after(header: str) -> float | None:
    """It is either a number of seconds or a date."""
    if header.strip().isdecimal():
        return float(header)
    date = parsedate_tz(header)
    return mktime_tz(date) - time.time() if date and 1970 < date[0] < 3000 else None
