"""A file's bytes and text, decompressed and within the limit on size.

Like every reader's, these errors give only the cause: `read_path` adds the file's name.
"""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.readers import limits

_GZIP = b"\x1f\x8b"
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "cp1251", "cp1252", "koi8_r", "cp866"]
"""Only with ASCII among them does the detector stop at valid UTF-8, and not misread a ™ or ↔."""
_PROBES = 2000
"""Of 512 bytes each. The default five would miss the one accented name in a bibliography."""


@contextmanager
def _opened(path: Path) -> Iterator[io.BufferedIOBase]:
    try:
        with path.open("rb") as stored:
            yield gzip.GzipFile(fileobj=stored) if stored.peek(2).startswith(_GZIP) else stored
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise UnreadableError(f"a damaged gzip file ({error})") from error


def read_start(path: Path, size: int) -> bytes:
    """At most the first `size` bytes."""
    with _opened(path) as stream:
        return stream.read(size)


def plain_size(path: Path) -> int:
    """The file's size in bytes, or 0 if it is compressed."""
    with _opened(path) as stream:
        return 0 if isinstance(stream, gzip.GzipFile) else path.stat().st_size


def read_bytes(path: Path) -> bytes:
    usual = limits.MAX_FILE_BYTES // 16
    with _opened(path) as stream:
        content = stream.read(usual)
        if len(content) < usual:
            return content
        # Seeking measures a large file without holding it in memory.
        stream.seek(limits.MAX_FILE_BYTES)
        if stream.read(1):
            raise UnreadableError(limits.FILE_TOO_LARGE)
        stream.seek(0)
        return stream.read()


def read_text(path: Path) -> str:
    """The text in whatever encoding it was saved, with `\\n` at the end of each line."""
    return decode(read_bytes(path))


def decode(content: bytes) -> str:
    from charset_normalizer import from_bytes

    matches = from_bytes(
        content, steps=_PROBES, threshold=0.5, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    # They come best first, but in a text of a few words the best is often a misreading of UTF-8.
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if match is None:
        raise UnreadableError("the text is in a mixed or unknown encoding; save it as UTF-8")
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
