"""What is public is kept for good: a line of `surface.txt` may grow, and is never taken away."""

from pathlib import Path
from typing import Literal, get_args, get_origin

from fastapi.openapi.utils import get_openapi
from surface import commands, flags, python_names

import paperkin
from paperkin.engines.finder import Options
from paperkin.web.app import ROUTERS

PINNED = Path(__file__).with_name("surface.txt")
# It serves the widget's script alone, and changes with it.
UNPROMISED = "/api/v1/widget"


def command_lines():
    for name, command in commands():
        choices = {
            parameter.opts[0]: "=" + "|".join(get_args(kind))
            for parameter in command.params
            if get_origin(kind := parameter.type_descriptor.annotation) is Literal
        }
        yield " ".join([name, *(flag + choices.get(flag, "") for flag in sorted(flags(command)))])


def route_lines():
    """The API's routes have their parameters, from its OpenAPI description."""
    routes = [route for router in ROUTERS for route in router.routes if route.path != UNPROMISED]
    described = get_openapi(title="Paperkin", version="1", routes=routes)["paths"]
    for route in routes:
        for method in sorted(route.methods - {"HEAD"}):
            operation = described.get(route.path_format, {}).get(method.lower(), {})
            names = sorted(p["name"] for p in operation.get("parameters", ()) if p["in"] == "query")
            yield " ".join([method, route.path_format, *names])


def test_the_surface_is_the_pinned_one():
    lines = [
        f"from paperkin import {', '.join(paperkin.__all__)}",
        *python_names(),
        f"options: {', '.join(Options.__annotations__)}",
        *command_lines(),
        *route_lines(),
    ]
    assert sorted(lines) == sorted(PINNED.read_text(encoding="utf-8").splitlines())
