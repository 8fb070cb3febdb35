"""Running the site."""

import faulthandler
import socket
from collections.abc import Callable
from contextlib import suppress

import anyio
import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from paperkin.errors import UnavailableError
from paperkin.web import limits

# Each thread has a database cache of its own, so their number bounds the memory.
_THREADS = 8
_BACKLOG = 1024


class _BoundedHttp(HttpToolsProtocol):
    """uvicorn's fast parser, which by itself collects an address and headers of any length."""

    _head_bytes: int | None = 0

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)
        if (self._head_bytes or 0) > limits.HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response("The address and headers are too long.")

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()


def serve(app: ASGIApp, host: str, port: int, ready: Callable[[str], None]) -> None:
    """Answer until interrupted. `ready` gets the site's address once it can be opened."""
    # A disk that fails under a mapped file, or one cut in mid-query, must at least leave a trace.
    with suppress(OSError, ValueError, RuntimeError):  # The log is no real file.
        faulthandler.enable()
    config = uvicorn.Config(
        app,
        http=_BoundedHttp,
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
        anyio.run(run, listener, backend_options={"loop_factory": config.get_loop_factory()})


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
