"""A LaTeX document's source as one text: its parts put in, and its comments taken out."""

import re
from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.readers.content import read_text
from paperkin.readers.drafts.neighbours import Neighbours
from paperkin.readers.limits import MAX_NESTING, MAX_RECORD_CHARS, RECORD_TOO_LARGE

_MOST_INPUTS = 2000
_UNREAD = re.compile(
    r"""
      (?P<kept> \\(?:url|href)\{[^{}\n]*+\} | \\[\\%] )
    | %.*+ (?:\n[ \t]*+(?!\n))?
    | \\begin\{(?P<name>verbatim\*?|Verbatim|lstlisting|minted|comment|filecontents\*?)\}
      (?s:.*?) (?:\\end\{(?P=name)\}|\Z)
    | \\verb\*?(?P<sign>[^\w\s]) [^\n]{0,200}? (?P=sign)
    | (?<![\w}])\\iffalse\b (?s:.*?) (?:\\(?:fi|else)\b|\Z)
    | \\endinput\b (?s:.*)
    """,
    re.X,
)
_INPUT = re.compile(
    r"\\(?:input|include|subfile)\s*+\{(?P<name>[^{}]*+)\}|\\input\s++(?P<bare>[^\s{}\\]++)"
    r"|\\(?:sub)?(?:import|inputfrom|includefrom)\*?\{(?P<folder>[^{}]*+)\}\{(?P<file>[^{}]*+)\}"
)
_DOCUMENT = re.compile(r"\\begin\s*\{document\}")
_DOCUMENT_END = re.compile(r"\\end\s*\{document\}")


def split_preamble(source: str) -> tuple[str, str]:
    """A part of a document has none."""
    *preamble, body = _DOCUMENT.split(source, maxsplit=1)
    return "".join(preamble), _DOCUMENT_END.split(body, maxsplit=1)[0]


class LatexSource:
    def __init__(self, neighbours: Neighbours) -> None:
        self._neighbours = neighbours
        self._inputs = self._size = 0

    def whole(self, source: str) -> str:
        draft = self._neighbours.draft
        return self._expanded(source, (draft,) if draft else ())

    def _expanded(self, source: str, within: tuple[Path, ...]) -> str:
        self._size += len(source)
        if self._size > MAX_RECORD_CHARS:
            raise UnreadableError(RECORD_TOO_LARGE)
        source = _UNREAD.sub(lambda found: found["kept"] or "", source)
        if len(within) > 1:
            source = split_preamble(source)[1]
        return _INPUT.sub(lambda found: self._part(found, within), source)

    def _part(self, command: re.Match[str], within: tuple[Path, ...]) -> str:
        self._inputs += 1
        if self._inputs > _MOST_INPUTS or len(within) > MAX_NESTING:
            raise UnreadableError(f"more than the limit of {_MOST_INPUTS:,} inputs, or too deep")
        name = command["name"] or command["bare"] or command["file"] or ""
        name = str(Path(command["folder"], name)) if command["folder"] else name
        # With a parameter in it, it stands in a macro's definition.
        if "#" in name or not (path := self._neighbours.find(name, ".tex", *within[-1:])):
            return ""
        if path in within:
            self._neighbours.warn(name, "it includes itself")
            return ""
        try:
            source = read_text(path)
        except (UnreadableError, OSError) as error:
            self._neighbours.warn(name, getattr(error, "strerror", None) or str(error))
            return ""
        apart = "\n\n" if command[0].startswith((r"\include", r"\subfile")) else ""
        return apart + self._expanded(source, (*within, path)) + apart
