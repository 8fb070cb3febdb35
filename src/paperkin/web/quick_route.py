"""A route for the ranked queries, which are most of what the site is asked."""

from collections.abc import Callable
from typing import Any, get_type_hints

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import BaseModel, ValidationError

from paperkin import Library
from paperkin.web.context import site_of


class QuickRoute(APIRoute):
    """Calls a GET endpoint `(request, asked)` directly, `asked` being a model of its parameters.

    FastAPI inspects each field's type anew at every request and visits a thread twice, which costs
    as much as a search. It still describes the route, and handles those of any other shape.
    """

    def get_route_handler(self) -> Callable[[Request], Any]:
        model: type[BaseModel] | None = get_type_hints(self.endpoint).get("asked")
        if model is None or self.body_field:
            return super().get_route_handler()
        lists = {name for name, kind in get_type_hints(model).items() if kind == list[str]}

        async def handle(request: Request) -> Response:
            query = request.query_params
            values = {name: query.getlist(name) if name in lists else query[name] for name in query}
            try:
                asked = model.model_validate(values)
            except ValidationError as error:
                raise RequestValidationError(error.errors()) from error
            # An indexed library computes briefly and never waits, so threads would only fight over
            # the interpreter. One that is behind may build its index first.
            library = site_of(request).library
            if isinstance(library, Library) and library.is_indexed():
                answer = self.endpoint(request, asked)
            else:
                answer = await run_in_threadpool(self.endpoint, request, asked)
            if isinstance(answer, Response):
                return answer
            return Response(answer.model_dump_json(), media_type="application/json")

        return handle
