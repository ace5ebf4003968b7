"""The application: the page, the API and its documentation, with no asset from elsewhere."""

from __future__ import annotations

import base64
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

import anyio
from anyio import to_process
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, HTMLResponse
from jinja2 import Environment, PackageLoader

from reteller import views
from reteller.api.examples import DEMOS, EXAMPLES
from reteller.errors import LimitError, ProofError, RetellerError
from reteller.web import teaching, verbs
from reteller.web.guards import guard, refusal

HERE = Path(__file__).parent
TEMPLATES = Environment(loader=PackageLoader("reteller.web"), autoescape=True)
# Python would ask the system, and a Windows registry may say that a script is plain text.
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript"}
ASSETS = {
    path.name: path
    for folder in (HERE / "static", Path(views.__file__).parent / "templates")
    for path in folder.iterdir()
    if path.suffix in MEDIA_TYPES
}
STATUSES: dict[type, int] = {LimitError: 413, ProofError: 409}


@asynccontextmanager
async def _with_a_worker_ready(_: FastAPI) -> AsyncIterator[None]:
    async def start() -> None:
        await to_process.run_sync(verbs.warm_up, cancellable=True, limiter=teaching.IN_TURN)

    async with anyio.create_task_group() as tasks:
        tasks.start_soon(start)
        yield
        tasks.cancel_scope.cancel()


# FastAPI's own documentation pages load their scripts from the internet.
app = FastAPI(
    title="reteller",
    version=version("reteller"),
    docs_url=None,
    redoc_url=None,
    lifespan=_with_a_worker_ready,
)
app.middleware("http")(guard)
app.include_router(verbs.router)
app.include_router(teaching.router)


@app.exception_handler(RetellerError)
def _bad_input(_: Request, error: RetellerError) -> Response:
    return refusal(STATUSES.get(type(error), 400), str(error))


@app.exception_handler(RequestValidationError)
def _bad_request(_: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    return refusal(422, f"{'.'.join(map(str, first['loc']))}: {first['msg']}")


@app.get("/", include_in_schema=False)
def _page() -> Response:
    return FileResponse(HERE / "static" / "index.html", media_type="text/html")


@app.get("/static/{name}", include_in_schema=False)
def _asset(name: str) -> Response:
    if name not in ASSETS:
        return refusal(404, "there is no such file")
    return FileResponse(ASSETS[name], media_type=MEDIA_TYPES[ASSETS[name].suffix])


@app.get("/docs", include_in_schema=False)
def _docs(request: Request) -> Response:
    page = TEMPLATES.get_template("docs.html").render(app.openapi(), host=request.url.netloc)
    return HTMLResponse(page)


@app.get("/demos", include_in_schema=False)
def _demos() -> dict[str, Any]:
    def upload(name: str) -> dict[str, str]:
        content = base64.b64encode((EXAMPLES / name).read_bytes())
        return {"name": Path(name).name, "base64": content.decode()}

    return {
        name: {part: [upload(file)] if file else [] for part, file in demo._asdict().items()}
        for name, demo in DEMOS.items()
    }
