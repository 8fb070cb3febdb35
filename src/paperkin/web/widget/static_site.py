"""The widget as static files, for hosts that cannot run Python.

The data files are scripts, not JSON, so that a page on another origin can load them from a host
that sends no CORS headers. They are ASCII, so that the host's default encoding cannot spoil them.
"""

import hashlib
import json
import re
from collections.abc import Mapping
from pathlib import Path

from paperkin import Library, UsageError
from paperkin.paths import UserPath, user_path, writing_at
from paperkin.web.widget.routes import SCRIPT, listing

SHARDS = 256

_OUR_LIST = re.compile(r"[0-9a-f]{16}\.js")
_DATA_START = "document.currentScript.paperkin="
_OUR_STARTS = (_DATA_START.encode(), b"/* Paperkin's")


def export_widget(library: Library, folder: UserPath, top: int = 10, lang: str = "any") -> int:
    """Write the files so that a folder being served stays whole. Returns the number of lists."""
    folder, collection = user_path(folder), library.collection
    for path in [folder / "widget.js", *(folder / "keys" / f"{n}.js" for n in range(SHARDS))]:
        if path.exists() and not _is_ours(path):
            raise UsageError(f"{path} is not Paperkin's, and would be lost: name another folder.")
    keys = {paper.id: collection.keys_of(paper) for paper in library}
    owners = {key: paper_id for paper_id in keys for key in keys[paper_id]}
    findable = set(owners.values())
    names: dict[str, str] = {}
    for paper_id, hits in library.neighbours(top=top, lang=lang, passages=False):
        if paper_id in findable:
            names[paper_id] = hashlib.sha256(paper_id.encode()).hexdigest()[:16]
            similar = collection.papers([hit.id for hit in hits]).values()
            own = [key for key in keys[paper_id] if not key.startswith("title:")]
            data = listing(list(similar)) | {"keys": own}
            _write_data(folder / "lists" / f"{names[paper_id]}.js", data)
            library.progress("Writing lists", len(names), len(findable))
    shards: list[dict[str, str]] = [{} for _ in range(SHARDS)]
    for key, paper_id in owners.items():
        if paper_id in names:
            shards[_shard(key)][key] = names[paper_id]
    for number, shard in enumerate(shards):
        _write_data(folder / "keys" / f"{number}.js", shard)
    script = SCRIPT.read_text(encoding="ascii")
    _write(folder / "widget.js", script.replace("const SHARDS = 0;", f"const SHARDS = {SHARDS};"))
    current = set(names.values())
    for path in list(folder.glob("lists/*.js")):
        if _OUR_LIST.fullmatch(path.name) and path.stem not in current and _is_ours(path):
            path.unlink()
    return len(names)


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_DATA_START)).startswith(_OUR_STARTS)


def _shard(key: str) -> int:
    return sum(key.encode()) % SHARDS


def _write_data(path: Path, data: Mapping[str, object]) -> None:
    _write(path, f"{_DATA_START}{json.dumps(data, separators=(',', ':'))};\n")


def _write(path: Path, content: str) -> None:
    """An unchanged file keeps its date, so that an upload sends only what changed."""
    data = content.encode("ascii")
    if not path.is_file() or path.read_bytes() != data:
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(".paperkin-part")
        with writing_at(path):
            unfinished.write_bytes(data)
        unfinished.replace(path)
