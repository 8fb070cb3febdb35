"""The paths in an entry's `file` field, as Zotero, JabRef, Mendeley and EndNote write it."""

import re
from urllib.parse import unquote

_FILE_URL = re.compile(
    r"(?:file:(?://(?:localhost)?)?(?:/(?=[A-Za-z]:))?|internal-pdf://)(.*)", re.I
)
# `description:path:type`. Mendeley leaves the colon after a drive letter bare.
_DESCRIBED = re.compile(r"(?:\\.|[^:\\])*+:((?:[A-Za-z]:)?(?:\\.|[^:\\])*+):[\w/.+ -]*(?::.*)?")
_ESCAPED = re.compile(r"\\([\\:;_&%#${}])")


def split_attachments(value: str) -> list[str]:
    """Local paths only: a web address is no attachment."""
    parts = re.split(r"(?<!\\);|\n", value.replace("$\\backslash$", "\\"))
    paths = (_path(part.strip()) for part in parts)
    return [path for path in paths if path and "://" not in path]


def _path(part: str) -> str:
    if url := _FILE_URL.fullmatch(part):
        return unquote(url[1])
    if described := _DESCRIBED.fullmatch(part):
        return _ESCAPED.sub(r"\1", described[1])
    return _ESCAPED.sub(r"\1", part) if "\\:" in part else part
