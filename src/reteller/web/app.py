"""The application: the page, the API and its documentation, with no asset from elsewhere."""

from __future__ import annotations

import base64
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, HTMLResponse
from fastapi.staticfiles import StaticFiles
from jinja2 import Environment, PackageLoader

from reteller import views
from reteller.api.examples import DEMOS, EXAMPLES
from reteller.errors import LimitError, RetellerError
from reteller.web.guards import guard, refusal
from reteller.web.verbs import router

HERE = Path(__file__).parent
TEMPLATES = Environment(loader=PackageLoader("reteller.web"), autoescape=True)

# FastAPI's own documentation pages load their scripts from the internet.
app = FastAPI(title="reteller", version=version("reteller"), docs_url=None, redoc_url=None)
app.middleware("http")(guard)
app.include_router(router)
app.mount("/static", StaticFiles(directory=HERE / "static"))
app.mount("/review", StaticFiles(directory=Path(views.__file__).parent / "templates"))


@app.exception_handler(RetellerError)
def _bad_input(_: Request, error: RetellerError) -> Response:
    return refusal(413 if isinstance(error, LimitError) else 400, str(error))


@app.exception_handler(RequestValidationError)
def _bad_request(_: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    return refusal(422, f"{'.'.join(map(str, first['loc']))}: {first['msg']}")


@app.get("/", include_in_schema=False)
def _page() -> Response:
    return FileResponse(HERE / "static" / "index.html")


@app.get("/docs", include_in_schema=False)
def _docs() -> Response:
    return HTMLResponse(TEMPLATES.get_template("docs.html").render(app.openapi()))


@app.get("/demos", include_in_schema=False)
def _demos() -> dict[str, Any]:
    def upload(name: str) -> dict[str, str]:
        content = base64.b64encode((EXAMPLES / name).read_bytes())
        return {"name": Path(name).name, "base64": content.decode()}

    return {
        name: {part: [upload(file)] if file else [] for part, file in demo._asdict().items()}
        for name, demo in DEMOS.items()
    }
