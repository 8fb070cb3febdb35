"""What makes the site a journal's own: its logo, its style sheet and a link to its main site."""

import hashlib
import logging
import re
from dataclasses import dataclass
from typing import NamedTuple, Self

from paperkin.errors import NotFoundError, UnreadableError, UsageError
from paperkin.paths import UserPath, user_path
from paperkin.web import limits

_IMAGES = {
    "image/png": rb"\x89PNG",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF....WEBP",
    "image/avif": rb"....ftypavi[fs]",
    "image/x-icon": rb"\0\0\x01\0",
    "image/svg+xml": rb"(?!.*<html)(?:\xef\xbb\xbf)?\s*(?=<).*<svg[\s>]",
}
_HOME = re.compile(r"(?:https?://[^\s/]+|(?=/(?![/\\])))\S*", re.IGNORECASE)
_FOREIGN = re.compile(rb"""(?:url\(\s*["']?|@import\s*["'])\s*((?:https?:)?//[^\s"')]+)""", re.I)

log = logging.getLogger(__name__)


class Asset(NamedTuple):
    content: bytes
    media_type: str
    version: str
    """A part of its address, so that no browser keeps an earlier file."""


@dataclass(frozen=True, slots=True)
class Branding:
    logo: Asset | None = None
    css: Asset | None = None
    home: str = ""

    @classmethod
    def read(cls, logo: UserPath | None, css: UserPath | None, home: str) -> Self:
        if (home := home.strip()) and not _HOME.fullmatch(home):
            raise UsageError(f"The link home must begin with https://, http:// or /: not {home!r}.")
        return cls(_logo(logo) if logo else None, _style_sheet(css) if css else None, home)


def _logo(file: UserPath) -> Asset:
    content = _content(file)
    for media_type, signature in _IMAGES.items():
        if re.match(signature, content, re.DOTALL):
            return _asset(content, media_type)
    raise UnreadableError(f"{file} is not an SVG, PNG, JPEG, WebP, AVIF, GIF or ICO image.")


def _style_sheet(file: UserPath) -> Asset:
    content = _content(file)
    is_utf16 = content.startswith((b"\xff\xfe", b"\xfe\xff"))
    if (b"\0" in content and not is_utf16) or content.lstrip().startswith((b"<", b"{\\rtf")):
        raise UnreadableError(f"{file} is not a style sheet: save it as plain CSS.")
    if foreign := _FOREIGN.search(content):
        address = foreign[1].decode(errors="replace")
        log.warning("The site loads nothing from other hosts, so %s will not get %s", file, address)
    return _asset(content, "text/css")


def _content(file: UserPath) -> bytes:
    path = user_path(file)
    if not path.is_file():
        raise NotFoundError(f"There is no file {file}.")
    if path.stat().st_size > limits.ASSET_BYTES:
        raise UsageError(f"{file} is larger than {limits.ASSET_BYTES >> 20} MB.")
    return path.read_bytes()


def _asset(content: bytes, media_type: str) -> Asset:
    return Asset(content, media_type, hashlib.sha256(content).hexdigest()[:12])
