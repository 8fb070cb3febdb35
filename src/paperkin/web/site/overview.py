"""The collection at a glance: its counts and its map."""

from collections.abc import Iterable, Mapping
from typing import Literal

from fastapi import APIRouter, Request, Response

from paperkin.web.context import site_of
from paperkin.web.parameters import Name
from paperkin.web.views import Visit, render

_COLOURS = 12
"""As many as the style sheet has. Groups beyond them are grey."""

router = APIRouter(include_in_schema=False)


@router.get("/overview")
def overview(request: Request) -> Response:
    counts = site_of(request).collection.counts()
    return render(
        request,
        "overview.html",
        counts=counts,
        colours=_colours(counts.languages),
        longest={
            "years": _largest(counts.years.values()),
            "venues": _largest(counts.venues.values()),
        },
    )


@router.get("/map")
def paper_map(
    request: Request, colour: Literal["lang", "topic"] = "lang", group: Name = ""
) -> Response:
    """`group` is the language or the topic whose papers are singled out."""
    collection, lang = site_of(request).collection, Visit(request).lang
    counts = collection.counts()
    by_size = sorted(counts.topics, key=lambda topic: -counts.topics[topic])
    groups = counts.languages if colour == "lang" else [topic.name for topic in by_size]
    return render(
        request,
        "map.html",
        points=collection.map(lang),
        counts=counts,
        topics=by_size,
        colour=colour,
        colours=_colours(groups),
        numbers={name: number for number, name in enumerate(groups)},
        chosen=group if group in groups else "",
    )


def _colours(groups: Iterable[str]) -> dict[str, str]:
    return {group: f"c{number}" for number, group in zip(range(_COLOURS), groups, strict=False)}


def _largest(groups: Iterable[Mapping[str, int]]) -> int:
    return max((sum(group.values()) for group in groups), default=0)
