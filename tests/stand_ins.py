"""Loopback servers that stand where an OpenSearch node would, to fail when a test wants them to."""

import json
import socket
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import httpx2


class Asked(NamedTuple):
    method: str
    path: str
    body: bytes
    authorization: str | None


@contextmanager
def stand_in(answer, tls=None):
    """Its address. `answer` turns what is asked into a status and a body, of bytes or for JSON."""

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, content = answer(
                Asked(self.command, self.path, body, self.headers["Authorization"])
            )
            content = content if isinstance(content, bytes) else json.dumps(content).encode()
            with suppress(OSError):  # The caller may have given up, or been killed.
                self.send_response(status)
                self.send_header("Content-Length", str(len(content)))
                self.end_headers()
                self.wfile.write(content)

        do_GET = do_PUT = do_POST = do_DELETE = respond  # noqa: N815

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def relay(node, meddle):
    """A stand-in before a real node. `meddle` gets what is asked, and a way to pass that on."""
    headers = {"Content-Type": "application/json"}
    with httpx2.Client(base_url=node, headers=headers, timeout=120, trust_env=False) as http:

        def pass_on(asked):
            response = http.request(asked.method, asked.path, content=asked.body)
            return response.status_code, response.content

        with stand_in(lambda asked: meddle(asked, pass_on)) as address:
            yield address


@contextmanager
def dead_node(*, silent=False):
    """An address that refuses connections, or takes them and never answers."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if silent:
            held.listen()
        yield f"http://127.0.0.1:{held.getsockname()[1]}"
