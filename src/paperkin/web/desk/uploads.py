"""Files from the browser: held apart while they arrive, then kept in the library's folder."""

import filecmp
import re
import shutil
import time
from collections.abc import AsyncIterator
from itertools import count
from pathlib import Path

import anyio
from fastapi import HTTPException

from paperkin import NotFoundError, UsageError
from paperkin.paths import dropped_folder
from paperkin.web import limits

_BATCH = re.compile(r"[0-9a-f-]{8,40}")
_UNPORTABLE = re.compile(
    r'[\x00-\x1f\x7f<>:"|?*]|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)\.)', re.I
)
_NAME_BYTES = 240
_DEEPEST = 12
_ABANDONED_SECONDS = 3600


class Uploads:
    """A batch is the files of one drop. The page that sends them names it."""

    def __init__(self, library: Path) -> None:
        self._waiting, self.folder = library / "uploads", dropped_folder(library)
        self._sizes: dict[str, list[int]] = {}

    async def receive(self, batch: str, name: str, chunks: AsyncIterator[bytes]) -> None:
        path = self._batch(batch) / _relative(name)
        if batch not in self._sizes:
            self._drop_abandoned()
        sizes = self._sizes.setdefault(batch, [])
        room = limits.DROP_BYTES - sum(sizes) if len(sizes) < limits.DROP_FILES else -1
        path.parent.mkdir(parents=True, exist_ok=True)
        path, size = _unused(path), 0
        try:
            async with await anyio.open_file(path, "xb") as file:
                async for chunk in chunks:
                    if (size := size + len(chunk)) > room:
                        raise HTTPException(413, "The request is too large.")
                    await file.write(chunk)
        except BaseException:
            path.unlink(missing_ok=True)
            raise
        sizes.append(size)

    def waiting(self, batch: str) -> dict[str, Path]:
        if files := _files_in(self._batch(batch)):
            return files
        raise NotFoundError("These files are no longer waiting: drop them again.")

    def clashes(self, batch: str) -> list[str]:
        """The names under which other files are kept already."""
        return [name for name, file in self.waiting(batch).items() if self._clashes(name, file)]

    def keep(self, batch: str, *, replace: bool) -> list[Path]:
        kept = []
        for name, file in self.waiting(batch).items():
            path = self.folder / name
            if self._clashes(name, file) and not (replace and path.is_file()):
                path = _unused(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            file.replace(path)
            kept.append(path)
        self.discard(batch)
        # Entries come before the PDFs that may join them.
        return sorted(kept, key=lambda path: path.suffix.lower() == ".pdf")

    def discard(self, batch: str) -> None:
        shutil.rmtree(self._batch(batch), ignore_errors=True)
        self._sizes.pop(batch, None)

    def close(self) -> None:
        for batch in [*self._sizes]:
            self.discard(batch)

    def kept(self) -> dict[str, Path]:
        return _files_in(self.folder)

    def _clashes(self, name: str, file: Path) -> bool:
        kept = self.folder / name
        return kept.exists() and not filecmp.cmp(file, kept, shallow=False)

    def _batch(self, batch: str) -> Path:
        if not _BATCH.fullmatch(batch):
            raise UsageError("Choose a file first.")
        return self._waiting / batch

    def _drop_abandoned(self) -> None:
        for folder in self._waiting.glob("*"):
            if time.time() - folder.stat().st_mtime > _ABANDONED_SECONDS:
                self.discard(folder.name)


def _relative(name: str) -> Path:
    """A dropped folder keeps its shape, and no name leads out of it or hides its file."""
    parts = [part.lstrip(". ") for part in re.split(r"[/\\]", name)]
    if not parts[-1]:
        raise UsageError("The file has no name.")
    return Path(*(_shortened(_UNPORTABLE.sub("_", part)) for part in parts[-_DEEPEST:] if part))


def _shortened(name: str) -> str:
    suffix = Path(name).suffix if len(Path(name).suffix) < 10 else ""
    stem = name.removesuffix(suffix).encode(errors="replace")
    return stem[: _NAME_BYTES - len(suffix.encode())].decode(errors="ignore") + suffix


def _unused(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem} ({n})") if n > 1 else path for n in count(1))
    return next(name for name in names if not name.exists())


def _files_in(folder: Path) -> dict[str, Path]:
    files = sorted(path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in files}
