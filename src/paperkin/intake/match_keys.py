"""Match keys: hashes by which a record finds the few papers that it may be of, without a scan.

They are stored, so a change to how one is made is a change of the library's format.
"""

import re
from collections.abc import Iterator
from hashlib import blake2b
from itertools import takewhile
from unicodedata import normalize

from paperkin.intake import likeness
from paperkin.store.records import RecordKind, StoredRecord

_TELLING_PATH_LENGTH = 18
_YEAR = re.compile(r"\d{4}")


def match_key(text: str) -> int:
    digest = blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest, "big", signed=True)


def name_key(kind: RecordKind, name: str, source: str = "") -> int:
    return match_key(f"{kind}\n{name}\n{source if kind is RecordKind.ENTRY else ''}")


def keys_of(record: StoredRecord) -> tuple[set[int], set[int]]:
    """The keys that lead to this record, and those that it follows to find its paper."""
    paper = record.paper
    shared = {record.digest, *(match_key(f"title\n{key}") for key in likeness.title_keys(paper))}
    shared.discard(0)  # A paper as edited has no digest.
    if paper.doi:
        shared.add(match_key(f"doi\n{paper.doi.lower()}"))
    if record.name and record.kind is not RecordKind.USER_ID:
        shared.add(name_key(record.kind, record.name, record.source))
    if not record.files:
        return shared, shared
    # Files look for entries and entries for files, or all `fulltext.pdf` would meet each other.
    files, entries = ({match_key(f"{side}\n{end}") for end in path_ends(record)} for side in "fe")
    left, followed = (files, entries) if record.kind is RecordKind.DOCUMENT else (entries, files)
    return shared | left, shared | followed


def _steps(path: str) -> list[str]:
    """Spelled alike on every system: macOS stores й as two characters."""
    steps = normalize("NFC", path).casefold().replace("\\", "/").split("/")
    return [step for step in steps if step.strip(".")]


def path_ends(record: StoredRecord) -> Iterator[str]:
    """Files move between machines, so an entry names one by the shortest telling end of its path.

    A document answers to that end, and to any shorter one that an entry may have as a whole path.
    """
    for steps in map(_steps, record.files):
        for start in reversed(range(len(steps))):
            end = "/".join(steps[start:])
            is_enough = start == 0 or len(end) >= _TELLING_PATH_LENGTH or _YEAR.search(end)
            if is_enough or record.kind is RecordKind.DOCUMENT:
                yield end
            if is_enough:
                break


def shared_path_length(document: StoredRecord, entry: StoredRecord) -> int:
    return max(
        len(list(takewhile(bool, map(str.__eq__, _steps(one)[::-1], _steps(other)[::-1]))))
        for one in document.files
        for other in entry.files
    )
