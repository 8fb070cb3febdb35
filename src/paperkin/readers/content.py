"""A file's bytes and text, decompressed and within the limit on size.

Like every reader's, these errors give only the cause: `read_path` adds the file's name.
"""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.readers import limits

_GZIP = b"\x1f\x8b"
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1251", "cp1252"]


def read_start(path: Path, size: int) -> bytes:
    """At most the first `size` bytes."""
    try:
        with path.open("rb") as stored:
            if stored.peek(2).startswith(_GZIP):
                return gzip.GzipFile(fileobj=stored).read(size)
            return stored.read(size)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise UnreadableError(f"a damaged gzip file ({error})") from error


def read_bytes(path: Path) -> bytes:
    if path.stat().st_size <= limits.MAX_FILE_BYTES:
        content = read_start(path, limits.MAX_FILE_BYTES + 1)
        if len(content) <= limits.MAX_FILE_BYTES:
            return content
    raise UnreadableError(limits.FILE_TOO_LARGE)


def read_text(path: Path) -> str:
    """The text in whatever encoding it was saved, with `\\n` at the end of each line."""
    return decode(read_bytes(path))


def decode(content: bytes) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(content, cp_isolation=_ENCODINGS, steps=max(5, min(len(content) // 512, 2000))).best()
    if match is None:
        raise UnreadableError("not text in a known encoding; save it as UTF-8")
    return str(match).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Add the file's name to a cause, for a file that is not read through `read_path`."""
    try:
        yield
    except UnreadableError as error:
        raise UnreadableError(f"{path}: {error}.") from error


def plain_name(path: Path) -> Path:
    """The file's name without `.gz`."""
    return Path(path.stem if path.suffix.lower() == ".gz" else path.name)
