"""What the API gives: the JSON of `--format json`, or a file."""

from __future__ import annotations

from fastapi import Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from reteller.reading.findings import Verdict
from reteller.views import Shown, shown_as
from reteller.views.data import Result, as_data
from reteller.views.page import as_fragment
from reteller.web.requests import OnTable

MEDIA_TYPES = {
    "text": "text/plain",
    "html": "text/html",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "pptx": "application/vnd.openxmlformats-officedocument.presentationml.presentation",
}


class Cell(BaseModel):
    sheet: str
    row: str
    column: str
    text: str
    reference: str = Field(description="In a workbook, such as Sales!B4.")


class Finding(BaseModel):
    start: int
    end: int
    text: str
    verdict: Verdict
    expected: str | None = Field(description="What the table says.")
    reason: str = Field(description="Why it is unsupported.")
    working: str
    formula: str
    cells: list[Cell]
    slide: int | None = Field(None, description="In a deck, from 1.")


class Checked(BaseModel):
    text: str
    findings: list[Finding]
    warnings: list[str]


class Question(BaseModel):
    text: str
    sentence: str
    answers: list[dict[str, str]] = Field(description="Each with gloss, formula and result.")


class Written(Checked):
    left_out: list[dict[str, str | int]] = Field(
        description="Each with text, reason, slot and, in a deck, slide."
    )
    choices: list[dict[str, str]] = Field(description="Each with row and reason.")
    questions: list[Question] = Field(description="Words whose likely readings print differently.")


class Link(BaseModel):
    start: int
    end: int
    text: str
    sources: list[tuple[int, int]] = Field(description="Character offsets in the source.")
    fallback: str = Field(description="Why the source's own sentence stands here, if it does.")
    left_out: list[str] = Field(description="The details that simplifying dropped from it.")


class Rewritten(Checked):
    links: list[Link]


def reply(result: Result, asked: OnTable) -> Response:
    if asked.format in ("json", "review"):
        review = {"html": as_fragment(result)} if asked.format == "review" else {}
        return JSONResponse(as_data(result) | review)
    shown: Shown = "html" if asked.format == "html" else "text"
    file = shown_as(shown, result, f"report.{asked.format}", asked.names())
    return Response(file.data, media_type=MEDIA_TYPES[asked.format])
