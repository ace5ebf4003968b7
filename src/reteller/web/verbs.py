"""The API's routes."""

from __future__ import annotations

from fastapi import APIRouter, Response

from reteller import api
from reteller.api.teaching import Trial
from reteller.web import requests
from reteller.web.replies import Checked, Rewritten, Written, reply
from reteller.web.requests import text_of
from reteller.web.workers import route
from reteller.writing.styles.style import Style
from reteller.writing.styles.style_file import style_text

router = APIRouter(prefix="/api")


@route(router, "/write", response_model=Written)
def write(asked: requests.Write) -> Response:
    """Write the report on a new table, in the words of an example."""
    return reply(trial_of(asked).report, asked)


@route(router, "/check", response_model=Checked)
def check(asked: requests.Check) -> Response:
    """Say which claims of a text are true, false or unsupported."""
    text, season = text_of(asked.text), asked.season.file() if asked.season else None
    return reply(api.check(text, asked.grids() or [], title=asked.title, season=season), asked)


@route(router, "/summarize", response_model=Rewritten)
def summarize(asked: requests.Summarize) -> Response:
    """Shorten a text, with a guard against changed facts."""
    text, table = text_of(asked.text), asked.grids()
    return reply(api.summarize(text, words=asked.words, method=asked.method, table=table), asked)


@route(router, "/simplify", response_model=Rewritten)
def simplify(asked: requests.Simplify) -> Response:
    """Put a text in plainer words, with a guard against changed facts."""
    text, table = text_of(asked.text), asked.grids()
    return reply(api.simplify(text, level=asked.level, exact=asked.exact, table=table), asked)


@route(router, "/learn", response_class=Response)
def learn(asked: requests.Learn) -> Response:
    """Read an example against its own table, and give its style as TOML, to use as like."""
    return Response(style_text(style_of(asked)), media_type="application/toml")


def style_of(asked: requests.Learn) -> Style:
    return api.learn(asked.styles()[0], asked.old_table(), title=asked.like_title)


def trial_of(asked: requests.Write, style: Style | None = None) -> Trial:
    """With `style` in place of the request's own."""
    own, *lenders = asked.styles()
    return Trial.of(style or own, asked.grids() or [], lenders, asked.fills(), **asked.options())


def warm_up() -> None:
    """Loads the reader's models while the user is still choosing files."""
    write(requests.Write.model_validate(requests.EXAMPLE | {"table": [requests.JUNE]}))
