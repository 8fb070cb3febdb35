"""Word vectors in word2vec's text and binary formats, plain, gzipped or in a zip archive."""

import codecs
import gzip
import re
import zipfile
import zlib
from array import array
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain, islice, takewhile
from pathlib import Path, PurePosixPath
from statistics import mode
from typing import IO, cast

import numpy as np

from paperkin.errors import UnreadableError
from paperkin.lab.alignment.space import WordSpace
from paperkin.paths import writing_at
from paperkin.progress import Progress, silent

_HEADER = re.compile(rb"\s*(\d{1,12})\s+([1-9]\d{0,4})\s*")
_NUMBER = re.compile(rb"[-+]?([\d.,]+(e[-+]?\d+)?|nan|inf)", re.IGNORECASE)
# A key may hold spaces ("route 66"), but one that ends like this has swallowed a value.
_SURPLUS_VALUE = re.compile(rb"\s-?([01]\.\d+|\d+\.\d{3,})(e[-+]?\d+)?$", re.IGNORECASE)
_FASTTEXT_MODEL = (793712314).to_bytes(4, "little")
_MEMBER_SUFFIXES = (".bin", ".vec", ".txt")
_SAMPLE_LINES = 20
_CHUNK = 1 << 20

_Entry = tuple[bytes, bytes]
"""A key, and its vector as float32 values."""


class _FormatError(Exception):
    pass


def read_vectors(path: Path, limit: int | None = None, progress: Progress = silent) -> WordSpace:
    """The file's first `limit` words. The format is told by the content, not by the name."""
    try:
        with ExitStack() as stack:
            promised, entries = _entries(_open(path, stack))
            expected = min(promised, limit or promised) if promised else None
            return _space(islice(entries, limit), expected, f"Reading {path.name}", progress)
    except _FormatError as error:
        raise UnreadableError(f"{path}: {error}.") from None
    except (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile) as error:
        raise UnreadableError(f"{path}: the archive is cut off or damaged ({error}).") from None


def write_vectors(path: Path, space: WordSpace) -> None:
    """As word2vec text with a header."""
    values = " %.6g" * space.dimension
    with writing_at(path), path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(f"{len(space.keys)} {space.dimension}\n")
        for key, vector in zip(space.keys, space.vectors, strict=True):
            file.write(f"{key}{values % tuple(vector.tolist())}\n")


def _open(path: Path, stack: ExitStack) -> IO[bytes]:
    file = stack.enter_context(path.open("rb"))
    magic = file.peek(4)
    if magic.startswith(b"\x1f\x8b"):
        return cast(IO[bytes], stack.enter_context(gzip.open(file)))
    if not magic.startswith(b"PK\x03\x04"):
        return file
    archive = stack.enter_context(zipfile.ZipFile(file))
    for suffix in _MEMBER_SUFFIXES:
        if members := [m for m in archive.infolist() if PurePosixPath(m.filename).suffix == suffix]:
            return stack.enter_context(archive.open(max(members, key=lambda m: m.file_size)))
    raise _FormatError("the archive holds no word vectors (a .bin, .vec or .txt file)")


def _entries(stream: IO[bytes]) -> tuple[int, Iterator[_Entry]]:
    """How many words the header promises, or 0 without one, and the words themselves."""
    head = [stream.readline(_CHUNK) for _ in range(_SAMPLE_LINES)]
    head[0] = head[0].removeprefix(codecs.BOM_UTF8)
    if head[0].startswith(_FASTTEXT_MODEL):
        raise _FormatError("this is a fastText model: give the .vec file that comes with it")
    if b"\r" in head[0].strip():
        raise _FormatError("these are not word vectors, or their lines end in a bare CR")
    header = _HEADER.fullmatch(head[0])
    promised, declared = (int(header[1]), int(header[2])) if header else (0, 0)
    body = head[1:] if header else head
    widths = [_width(line) for line in body if line.strip()]
    if not widths:
        raise _FormatError(f"the file is {'cut off after its header' if promised else 'empty'}")
    if header and widths[0] < min(declared, 2):
        return promised, _binary_entries(b"".join(body), stream, declared)
    width = declared if declared in widths else mode(widths)
    if not width:
        raise _FormatError("these are not word vectors: a line should be a word and its numbers")
    if header and width != declared:
        raise _FormatError(
            f"wrong dimension, or cut off: the header says {declared}, and lines have {width}"
        )
    return promised, _text_entries(enumerate(chain(body, stream), 2 if header else 1), width)


def _width(line: bytes) -> int:
    """How many numbers end the line."""
    return sum(1 for _ in takewhile(_NUMBER.fullmatch, reversed(line.split()[1:])))


def _text_entries(lines: Iterator[tuple[int, bytes]], dimension: int) -> Iterator[_Entry]:
    for number, line in lines:
        fields = line.rsplit(None, dimension)
        if not fields:
            continue
        if len(fields) == dimension and line[:1].isspace():
            fields.insert(0, b"")  # Some tokenisers take white space itself for a word.
        if len(fields) <= dimension and not line.endswith(b"\n"):
            raise _FormatError(f"the file is cut off in line {number}")
        if len(fields) <= dimension or _SURPLUS_VALUE.search(fields[0]):
            raise _FormatError(
                f"wrong dimension in line {number}: {_width(line)} numbers instead of {dimension}"
            )
        try:
            yield fields[0], array("f", map(float, fields[1:])).tobytes()
        except ValueError as error:
            raise _FormatError(f"line {number} is not a word and its numbers ({error})") from None


def _binary_entries(buffer: bytes, stream: IO[bytes], dimension: int) -> Iterator[_Entry]:
    start, size = 0, 4 * dimension
    while True:
        gap = buffer.find(b" ", start)
        if 0 <= gap < len(buffer) - size:
            yield buffer[start:gap], buffer[gap + 1 : gap + 1 + size]
            start = gap + 1 + size
        elif more := stream.read(_CHUNK):
            buffer, start = buffer[start:] + more, 0
        else:
            return


def _space(
    entries: Iterator[_Entry], expected: int | None, stage: str, progress: Progress
) -> WordSpace:
    keys: dict[str, None] = {}
    values = bytearray()
    count = 0
    for count, (spelling, vector) in enumerate(entries, 1):
        key = b" ".join(spelling.split()).decode(errors="replace")
        if key and key not in keys:
            keys[key] = None
            values += vector
        if count % 2000 == 0:
            progress(stage, count, expected)
    progress(stage, count, count)
    if expected and count < expected:
        raise _FormatError(f"the file is cut off: it ends after {count:,} of {expected:,} words")
    if not keys:
        raise _FormatError("the file has no words")
    space = WordSpace(list(keys), np.frombuffer(values, "<f4").reshape(len(keys), -1))
    if len(broken := np.flatnonzero(~(np.abs(space.vectors) < 1e9).all(axis=1))):
        raise _FormatError(
            f"the vector of {space.keys[broken[0]][:40]!r} is not finite: "
            "the file is damaged, or its header gives the wrong dimension"
        )
    return space
