"""A route for the ranked queries, which are most of what the site is asked."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_type_hints

from anyio import CapacityLimiter, Lock, to_thread
from anyio.lowlevel import RunVar
from fastapi import Request, Response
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
        queues = RunVar[Lock]("queue")  # A lock cannot be shared between event loops.

        async def in_turn(library: Library, call: Callable[[], Any]) -> Any:
            """One queue, so that a query which waited for an index is not overtaken."""
            queues.set(queue := queues.get(None) or Lock())
            async with queue:
                if library.is_indexed():
                    # It computes briefly and never waits: threads would fight over the interpreter.
                    return call()
                # It may wait for an index, and must not use up the other routes' threads.
                return await to_thread.run_sync(call, limiter=CapacityLimiter(1))

        async def handle(request: Request) -> Response:
            query = request.query_params
            values = {name: query.getlist(name) if name in lists else query[name] for name in query}
            try:
                asked = model.model_validate(values)
            except ValidationError as error:
                raise RequestValidationError(error.errors()) from error
            library, call = site_of(request).library, partial(self.endpoint, request, asked)
            if isinstance(library, Library):
                answer = await in_turn(library, call)
            else:
                answer = await to_thread.run_sync(call)
            if isinstance(answer, Response):
                return answer
            return Response(answer.model_dump_json(), media_type="application/json")

        return handle
