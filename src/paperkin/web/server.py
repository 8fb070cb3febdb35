"""Running the site."""

import socket
from collections.abc import Callable
from contextlib import suppress

import anyio
import uvicorn
from starlette.types import ASGIApp

from paperkin.errors import UnavailableError
from paperkin.web import limits

# More threads would only take turns at the interpreter, each with a database cache of its own.
_THREADS = 4
_BACKLOG = 1024


def serve(app: ASGIApp, host: str, port: int, ready: Callable[[str], None]) -> None:
    """Answer until interrupted. `ready` gets the site's address once it can be opened."""
    config = uvicorn.Config(
        app,
        # Of uvicorn's parsers, this is the one that bounds the size of an address and headers.
        http="h11",
        h11_max_incomplete_event_size=limits.HEAD_BYTES,
        ws="none",
        lifespan="off",
        backlog=_BACKLOG,
        proxy_headers=False,
        server_header=False,
        access_log=False,  # It would hold visitors' queries and raters' secrets.
        log_config=None,
        timeout_graceful_shutdown=5,
    )

    async def run(listener: socket.socket) -> None:
        anyio.to_thread.current_default_thread_limiter().total_tokens = _THREADS
        await uvicorn.Server(config).serve([listener])

    with _listen(host, port) as listener, suppress(KeyboardInterrupt):
        name = f"[{host}]" if ":" in host else host
        ready(f"http://{name}:{listener.getsockname()[1]}/")
        anyio.run(run, listener)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        raise UnavailableError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port or --host."
        ) from error
    # Connections inherit it. Without it an answer's body waits for its head to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
