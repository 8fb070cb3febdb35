"""Commands and their arguments in LaTeX, found in time that grows only as the text does."""

import re

_BRACE = re.compile(r"\\.|[{}]", re.S)
_OPTIONS = re.compile(
    r"\*?(?:\s?(?:\[(?:[^\[\]{}]|\{[^{}]*+\}){0,500}+\]|\([^()\n]{0,40}+\)(?=[\[{(])))*+"
)
_GAP = re.compile(r"[ \t]*+\n?[ \t]*+")


class LatexText:
    def __init__(self, source: str) -> None:
        self.source = source
        self._closings: dict[int, int] = {}
        self._absent: set[str] = set()
        opened = []
        for brace in _BRACE.finditer(source):
            if brace[0] == "{":
                opened.append(brace.start())
            elif brace[0] == "}" and opened:
                self._closings[opened.pop()] = brace.start()

    def arguments(self, at: int, count: int) -> tuple[list[str], int]:
        """At most that many in braces, and where they end. Optional ones are passed over."""
        found: list[str] = []
        while True:
            at = _end(_OPTIONS, self.source, at)
            start = _end(_GAP, self.source, at)
            if len(found) == count or start not in self._closings:
                return found, at
            found.append(self.source[start + 1 : self._closings[start]])
            at = self._closings[start] + 1
            if len(found) == count:
                return found, at

    def after(self, closing: str, at: int) -> int:
        """Where the next such closing ends. If none follows, nothing is passed over."""
        found = -1 if closing in self._absent else self.source.find(closing, at)
        if found < 0:
            self._absent.add(closing)
        return at if found < 0 else found + len(closing)


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at
