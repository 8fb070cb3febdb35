"""The options that `similar`, `search` and `neighbours` share, declared once."""

import inspect
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from paperkin.cli.cluster import EngineOption
from paperkin.cli.output import Output, writing_to
from paperkin.errors import UsageError
from paperkin.papers import Filter

if TYPE_CHECKING:
    from paperkin import Options

HitFormat = Literal["table", "jsonl", "csv", "bibtex", "trec"]

_YEARS = re.compile(r"(\d{1,4})?\s*(\.{2,3}|[-–—:])?\s*(\d{1,4})?")


def _option(metavar: str, help_text: str) -> Any:
    return typer.Option(metavar=metavar, help=help_text, show_default=False)


@dataclass(frozen=True)
class QueryOptions:
    top: Annotated[int, _option("N", "How many results for each query. Default: 10.")] = 10
    lang: Annotated[
        str,
        _option(
            "any|same|other|CODE",
            "Only papers in the query's language, in another, or with a text in CODE.",
        ),
    ] = "any"
    method: Annotated[str, _option("NAME", "Rank by another method: see `method list`.")] = ""
    year: Annotated[str, _option("YEARS", "Only 2018, 2015..2020, 2015.. or ..2020.")] = ""
    author: Annotated[str, _option("NAME", "Only this author's papers, in either script.")] = ""
    venue: Annotated[str, _option("TEXT", "Only venues with this in their name.")] = ""
    tag: Annotated[str, _option("NAME", "Only papers with this Zotero tag.")] = ""
    collection: Annotated[str, _option("NAME", "Only papers in this Zotero collection.")] = ""
    min_score: Annotated[float | None, _option("X", "Leave out results that score less.")] = None
    query_lang: Annotated[str, _option("CODE", "The query's language, if it is ambiguous.")] = ""
    format: Annotated[
        HitFormat, typer.Option(case_sensitive=False, help="How to print the results.")
    ] = "table"
    engine: EngineOption = None
    output: Output = None

    def for_finder(self) -> "Options":
        if self.min_score is not None and math.isnan(self.min_score):
            raise UsageError("--min-score needs a number.")
        first, last = _year_range(self.year)
        return {
            "top": self.top,
            "lang": self.lang,
            "method": self.method,
            "where": Filter(
                year_from=first,
                year_to=last,
                author=self.author,
                venue=self.venue,
                tag=self.tag,
                collection=self.collection,
            ),
            "min_score": self.min_score,
            "query_lang": self.query_lang,
        }


def with_query_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of `QueryOptions` in place of the command's `options` parameter."""
    shared = inspect.signature(QueryOptions).parameters
    own = [p for p in inspect.signature(command).parameters.values() if p.name != "options"]

    @wraps(command, assigned=("__name__", "__doc__"))
    def gathering(**given: Any) -> None:
        options = QueryOptions(**{name: given.pop(name) for name in shared})
        with writing_to(options.output):
            command(options=options, **given)

    gathering.__signature__ = inspect.Signature([*own, *shared.values()])  # type: ignore[attr-defined]
    return gathering


def _year_range(text: str) -> tuple[int | None, int | None]:
    if not text:
        return None, None
    found = _YEARS.fullmatch(text.strip())
    if not found or not (found[1] or found[3]) or (found[3] and not found[2]):
        raise UsageError(f"{text!r} is not a year or a range: write 2018, 2015..2020 or 2015..")
    first, last = (int(year) if year else None for year in (found[1], found[3]))
    if first is not None and last is not None and first > last:
        raise UsageError(
            f"The years {text!r} run backwards: write both in full, the earlier first."
        )
    return first, last if found[2] else first
