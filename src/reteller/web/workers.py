"""Requests are worked on in other processes, which can be stopped when their client has left."""

from __future__ import annotations

import inspect
import traceback
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import anyio
from anyio import to_process
from fastapi import APIRouter, Request, Response

from reteller.errors import RetellerError

Work = TypeVar("Work", bound=Callable[[Any], Response])
GRACE = 2  # seconds; work that ends so soon costs less than starting another worker
CLIENT_LEFT = 499


def route(
    router: APIRouter, path: str, limiter: anyio.CapacityLimiter | None = None, **options: Any
) -> Callable[[Work], Work]:
    """Serves a function from a request's model to its response, as POST."""

    def register(work: Work) -> Work:
        async def endpoint(asked: Any, request: Request) -> Response:
            return await until_left(request.receive, work, asked, limiter)

        model = inspect.get_annotations(work, eval_str=True)["asked"]
        endpoint.__annotations__ = {"asked": model, "request": Request}
        router.post(path, name=work.__name__, description=inspect.getdoc(work), **options)(endpoint)
        return work

    return register


async def until_left(
    receive: Callable[[], Awaitable[Any]],
    work: Callable[[Any], Response],
    asked: Any,
    limiter: anyio.CapacityLimiter | None = None,
) -> Response:
    outcome: Response | Exception = Response(status_code=CLIENT_LEFT)
    async with anyio.create_task_group() as tasks:

        async def watch() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            tasks.cancel_scope.deadline = anyio.current_time() + GRACE
            await anyio.sleep_forever()

        tasks.start_soon(watch)
        try:
            outcome = await to_process.run_sync(
                _traced, work, asked, cancellable=True, limiter=limiter
            )
        except Exception as error:  # the task group would wrap it, and no handler would know it
            outcome = error
        tasks.cancel_scope.cancel()
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _traced(work: Callable[[Any], Response], asked: Any) -> Response:
    """A traceback doesn't leave its process."""
    try:
        return work(asked)
    except Exception as error:
        if not isinstance(error, RetellerError):
            error.add_note(traceback.format_exc())
        raise
