"""The files that a draft names: its parts and its bibliography."""

import os
from collections.abc import Iterable
from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.readers.drafts.draft import Reference
from paperkin.readers.records import ReadOptions, Record

_MOST_WARNINGS = 20


class Neighbours:
    """Only files within the draft's own folder: a stranger's manuscript may name any at all."""

    def __init__(self, draft: Path | None) -> None:
        self.draft = draft and Path(os.path.realpath(draft))
        self._warnings: dict[str, None] = {}

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(self._warnings)[:_MOST_WARNINGS]

    def warn(self, name: str, cause: str) -> None:
        self._warnings[f"{name[:100]} was not read: {cause}"] = None

    def find(self, name: str, suffix: str, beside: Path | None = None) -> Path | None:
        """As TeX looks for it: from the draft's folder, with the suffix and then without."""
        if self.draft is None:
            self.warn(name, "the draft came without its folder")
            return None
        root, spelled = self.draft.parent, name.strip().strip('"').replace("\0", "")
        cause = "there is no such file"
        for folder in (root, beside.parent if beside else root):
            for ending in (suffix, ""):
                path = Path(os.path.realpath(folder / (spelled + ending)))
                if root not in path.parents:
                    cause = "it is outside the draft's folder"
                elif os.path.isfile(path):  # noqa: PTH113 - `is_file` raises for too long a name
                    return path
        self.warn(name, cause)
        return None

    def references(self, keys: Iterable[str], bibliographies: Iterable[str]) -> list[Reference]:
        """Each cited key, with its entry's titles and DOI where a bibliography has it."""
        from paperkin.readers.files import read_path

        entries: dict[str, str] = {}
        for name in dict.fromkeys(bibliographies):
            try:
                path = self.find(name, ".bib")
                for item in read_path(path, ReadOptions()) if path else ():
                    if isinstance(item, Record):
                        paper = item.paper
                        known = (*(text.title for text in paper.texts), paper.doi)
                        entries.setdefault(paper.citation.get("key") or paper.id, ". ".join(known))
            except UnreadableError as error:
                self.warn(name, str(error).rpartition(": ")[2])
        return [Reference(entries.get(key, ""), key) for key in dict.fromkeys(keys)]
