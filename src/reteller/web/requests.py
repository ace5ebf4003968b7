"""What the API takes. Nothing in a request is ever a path."""

from __future__ import annotations

import json
from typing import Any, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt

from reteller import api
from reteller.files import File, check_bytes
from reteller.language.spans import Span
from reteller.rewriting.controls import Level
from reteller.rewriting.summary import Method
from reteller.tables.table import Table
from reteller.writing.report import Unsupported


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Upload(Strict):
    """A file, with its content in one of three forms."""

    name: str = Field(max_length=255, description="Its ending tells the format, as in may.docx.")
    text: str = ""
    base64: Base64Bytes = b""
    data: Any = Field(default=None, description="The content of a JSON file, unquoted.")

    def file(self) -> File:
        text = self.text if self.data is None else json.dumps(self.data)
        content = self.base64 or text.encode(errors="replace")
        check_bytes(len(content), self.name)
        return File(self.name, content)


class Request(Strict):
    format: Literal["json", "html", "docx", "review"] = Field(
        "json", description="`review` adds the page's own HTML fragment to the JSON."
    )


class OnTable(Request):
    table: list[Upload] = Field([], description="One file, or one for each sheet.")
    columns: dict[str, str] = Field({}, description="Headers to read under another name.")

    def read(self) -> Table:
        return api.read_table([upload.file() for upload in self.table], columns=self.columns)


class Correction(Strict):
    """Of a span of the example's prose, as the page gives it: a formula, or words of your own."""

    start: NonNegativeInt
    end: NonNegativeInt
    formula: str = ""
    text: str | None = None

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


class Write(OnTable):
    table: list[Upload] = Field(min_length=1, description="One file, or one for each sheet.")
    like: list[str | Upload] = Field(min_length=1, description="The example, or a saved style.")
    like_table: list[Upload] = Field([], description="The table that the example was written from.")
    title: str | None = None
    like_title: str | None = None
    period: str | None = None
    replacements: dict[str, str] = Field({}, description="Words that no table holds, as old: new.")
    unsupported: Unsupported = "drop"
    engine: api.Engine = "edit"
    words: PositiveInt | None = Field(None, description="For a game: the space to fill.")
    season: Upload | None = Field(None, description="For a game: results and fixtures.")
    corrections: list[Correction] = []


class Check(OnTable):
    table: list[Upload] = Field(min_length=1, description="One file, or one for each sheet.")
    text: str | Upload
    title: str | None = None
    season: Upload | None = Field(None, description="For a game: results and fixtures.")


class Summarize(OnTable):
    text: str | Upload
    words: PositiveInt | None = None
    method: Method = "rewrite"


class Simplify(OnTable):
    text: str | Upload
    level: Level = "plain"


def text_of(given: str | Upload) -> File:
    return (given if isinstance(given, Upload) else Upload(name="the text", text=given)).file()
