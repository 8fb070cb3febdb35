"""Lets `paperkin search sentiment -twitter` be typed without quotes."""

import re
from typing import Any

from typer.core import TyperCommand

from paperkin.cli.console import say

# `-oFILE` is the one short option that has something after its letter.
_EXCLUSION = re.compile(r'-(?!o\S*$|h$)(?:[^\W\d_]|["“„«(])')
_FILE_OR_EXCLUSION = re.compile("-o[a-z]+")
_MARK = "\0"
"""No argument of a process can hold it."""


class SearchCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        for word in filter(_FILE_OR_EXCLUSION.fullmatch, args):
            say(f"{word} names the output file {word[2:]}. To leave a word out: NOT {word[1:]}.")
        marked = [
            _MARK + argument if _EXCLUSION.match(argument) and not self._takes(before) else argument
            for before, argument in zip(["", *args], args, strict=False)
        ]
        rest = super().parse_args(ctx, marked)
        if words := ctx.params.get("words"):
            ctx.params["words"] = [word.removeprefix(_MARK) for word in words]
        return rest

    def _takes(self, option: str) -> bool:
        """Whether it is an option that a value follows."""
        return option.startswith("-") and any(
            option in each.opts and not getattr(each, "is_flag", False) for each in self.params
        )
