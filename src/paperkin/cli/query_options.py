"""The options that `similar`, `search` and `neighbours` share, declared once."""

import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from paperkin.cli.cluster import EngineOption
from paperkin.cli.output import Output, writing_to
from paperkin.errors import UsageError
from paperkin.formats import read_years
from paperkin.papers import Filter

if TYPE_CHECKING:
    from paperkin import Options

HitFormat = Literal["table", "jsonl", "csv", "bibtex", "ris", "trec"]


def _option(metavar: str, help_text: str) -> Any:
    return typer.Option(metavar=metavar, help=help_text, show_default=False)


@dataclass(frozen=True)
class QueryOptions:
    top: Annotated[int, _option("N", "How many results for each query. Default: 10.")] = 10
    offset: Annotated[int, _option("N", "Pass over the first N results.")] = 0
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
        first, last = read_years(self.year) if self.year else (None, None)
        return {
            "top": self.top,
            "offset": self.offset,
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
            "passages": self.format not in ("bibtex", "ris", "trec"),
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
