"""The API's routes."""

from __future__ import annotations

from fastapi import APIRouter, Response

from reteller import api
from reteller.api.inputs import styles_of
from reteller.errors import InputError
from reteller.web import requests
from reteller.web.replies import Checked, Rewritten, Written, reply
from reteller.web.requests import text_of
from reteller.writing.corrections import Binding
from reteller.writing.style import Style
from reteller.writing.style_file import style_text

router = APIRouter(prefix="/api")


@router.post("/write", response_model=Written)
def write(asked: requests.Write) -> Response:
    """Write the report on a new table, in the words of an example."""
    style, *lenders = _styles(asked)
    fills = {f"your-{c.start}": c for c in asked.corrections if c.text is not None}
    report = api.write(
        asked.read(),
        [style.corrected(Binding(c.span, slot=name) for name, c in fills.items()), *lenders],
        [upload.file() for upload in asked.like_table] or None,
        replacements=asked.replacements | {name: c.text or "" for name, c in fills.items()},
        words=asked.words,
        season=asked.season.file() if asked.season else None,
        **asked.model_dump(include={"title", "like_title", "period", "unsupported", "engine"}),
    )
    return reply(report, asked.format)


@router.post("/check", response_model=Checked)
def check(asked: requests.Check) -> Response:
    """Say which claims of a text are true, false or unsupported."""
    season = asked.season.file() if asked.season else None
    result = api.check(text_of(asked.text), asked.read(), title=asked.title, season=season)
    return reply(result, asked.format)


@router.post("/summarize", response_model=Rewritten)
def summarize(asked: requests.Summarize) -> Response:
    """Shorten a text without changing what it says."""
    text, table = text_of(asked.text), asked.read() if asked.table else None
    return reply(
        api.summarize(text, words=asked.words, method=asked.method, table=table), asked.format
    )


@router.post("/simplify", response_model=Rewritten)
def simplify(asked: requests.Simplify) -> Response:
    """Put a text in plainer words without changing what it says."""
    text, table = text_of(asked.text), asked.read() if asked.table else None
    return reply(api.simplify(text, level=asked.level, table=table), asked.format)


@router.post("/learn", response_class=Response)
def learn(asked: requests.Write) -> Response:
    """The style of a request to write, with its corrected formulas, as TOML."""
    old = [upload.file() for upload in asked.like_table] or None
    style = api.learn(_styles(asked)[0], old, title=asked.like_title)
    return Response(style_text(style), media_type="application/toml")


def _styles(asked: requests.Write) -> list[Style]:
    style, *lenders = styles_of(list(map(text_of, asked.like)))
    if any(not c.start < c.end <= len(style.example.prose) for c in asked.corrections):
        raise InputError("a correction lies outside the example")
    bindings = (Binding(c.span, c.formula) for c in asked.corrections if c.formula)
    return [style.corrected(bindings), *lenders]
