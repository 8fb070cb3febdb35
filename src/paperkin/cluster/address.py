"""Where a cluster is, from the command line, and how to be let in, from the environment."""

import os
import re
import ssl
from typing import NamedTuple

import httpx2

from paperkin.errors import UnreadableError, UsageError

DEFAULT_NAME = "paperkin"
VARIABLES = "PAPERKIN_OPENSEARCH_"
_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,99}")
# No message quotes what was typed, because it may hold a password.
_MALFORMED = "A cluster's address is like http://host:9200, or several such with commas between."


class Address(NamedTuple):
    nodes: tuple[str, ...]
    name: str
    """The alias under which one library is published."""


def parse_address(text: str) -> Address:
    """From `URL[/NAME]`, or several of them. What stands before the name is a proxy's prefix."""
    if "@" in text:
        raise UsageError(
            f"Keep credentials out of the address: set {VARIABLES}USER and {VARIABLES}PASSWORD."
        )
    parts = [_split(part) for part in re.split(r"[,;\s]+", text) if part]
    if not parts:
        raise UsageError(_MALFORMED)
    names = {name.lower() for _, name in parts if name} or {DEFAULT_NAME}
    if len(names) > 1:
        raise UsageError("The addresses end in different names: one library has one name.")
    if not _NAME.fullmatch(name := names.pop()):
        raise UsageError("The name that ends an address takes Latin letters, digits, - and _.")
    return Address(tuple(dict.fromkeys(node for node, _ in parts)), name)


def credentials() -> tuple[bytes, bytes] | None:
    user, password = _variable("USER"), _variable("PASSWORD") or ""
    return (os.fsencode(user), os.fsencode(password)) if user else None


def tls_context() -> ssl.SSLContext:
    """Certificates are always verified."""
    try:
        context = ssl.create_default_context(cafile=_variable("CA"))
        if certificate := _variable("CERT"):
            context.load_cert_chain(certificate, _variable("KEY"), _variable("KEY_PASSWORD") or "")
    except OSError as error:
        raise UnreadableError(
            f"A file that {VARIABLES}CA, _CERT or _KEY names cannot be used: {error.strerror}."
        ) from None
    return context


def _variable(name: str) -> str | None:
    return os.environ.get(VARIABLES + name) or None


def _split(text: str) -> tuple[str, str]:
    try:
        url = httpx2.URL(text)
        is_node = url.scheme in ("http", "https") and url.host
    except (httpx2.InvalidURL, UnicodeError):
        raise UsageError(_MALFORMED) from None
    has_wrong_port = url.port is not None and not 0 < url.port < 1 << 16
    if not is_node or has_wrong_port or url.query or url.fragment:
        raise UsageError(_MALFORMED)
    prefix, _, name = url.path.rstrip("/").rpartition("/")
    return f"{url.scheme}://{url.netloc.decode()}{prefix}", name
