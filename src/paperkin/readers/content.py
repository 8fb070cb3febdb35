"""A file's bytes and text, decompressed and within the limit on size.

Like every reader's, these errors give only the cause: `read_path` adds the file's name.
"""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.readers import limits

_GZIP = b"\x1f\x8b"
_NARROW = ["utf_8", "cp1251", "cp1252"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be"]
_WIDE_MARKS = (b"\xff\xfe", b"\xfe\xff")
_SPOT = re.compile(rb"[\0-\x7f]{0,60}+(?:[\x80-\xff]++[!-~]*+)+")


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

    is_wide = content.startswith(_WIDE_MARKS) or content.count(0, 0, 100) > 3
    sample, encodings = (content[:4096], _WIDE) if is_wide else (_beyond_ascii(content), _NARROW)
    matches = from_bytes(sample, cp_isolation=encodings, threshold=10.0)
    # What is valid UTF-8 is so by design, however odd its words look to the detector.
    match = min(matches, key=lambda each: "utf_8" not in each.could_be_from_charset, default=None)
    try:
        text = content.decode(match.encoding if match else "utf_8")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise UnreadableError(f"line {line} is not {error.encoding} text; save as UTF-8") from error
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _beyond_ascii(content: bytes) -> bytes:
    """The detector looks at a few spots only, and would miss one Russian entry among many."""
    lines = (line for line in io.BytesIO(content) if not line.isascii())
    spots = (spot[0] for line in lines for spot in _SPOT.finditer(line))
    return b" ".join(islice(spots, 300))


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
