"""What the API takes. Nothing in a request is ever a path."""

from __future__ import annotations

import json
from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt

from reteller import api
from reteller.api.inputs import grids_of, styles_of
from reteller.errors import InputError
from reteller.files import File, check_bytes
from reteller.language.spans import Span
from reteller.rewriting.controls import Level
from reteller.rewriting.summary import Method
from reteller.tables.table import Grid
from reteller.writing.corrections import Binding
from reteller.writing.report import Unsupported
from reteller.writing.styles.style import Style

MAY = {"name": "may.csv", "text": "Shop,April,May\nQuay,10200,11100\nElm,16250,17400"}
JUNE = {"name": "june.csv", "text": "Shop,May,June\nQuay,11100,9850\nElm,17400,18650"}
EXAMPLE = {"like": ["Quay rose $900 to $11,100 in May."], "like_table": [MAY]}
SHEETS = "One file, or one for each sheet."


def example(**fields: Any) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": [fields]})


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Upload(Strict):
    """A file, with its content in one of three forms."""

    name: str = Field(max_length=255, description="Its ending tells the format, as in may.docx.")
    text: str = Field("", description="The content of a text file.")
    base64: Base64Bytes = Field(default=b"", description="The content of any file.")
    data: Any = Field(default=None, description="The content of a JSON file, unquoted.")

    def file(self) -> File:
        text = self.text if self.data is None else json.dumps(self.data)
        content = self.base64 or text.encode(errors="replace")
        check_bytes(len(content), self.name)
        return File(self.name, content)


Text = Annotated[str | Upload, Field(description="The text itself, or a document.")]
Title = Annotated[
    str | None, Field(description="The table's title, if it holds a name that the cells don't.")
]
Ignored = Annotated[Any, Field(description="Taken as in a request to write, and ignored.")]


class Correction(Strict):
    """Of a span of the example's prose, which is its text without markup."""

    start: NonNegativeInt = Field(description="The offset of its first character.")
    end: NonNegativeInt = Field(description="The offset after its last.")
    formula: str = Field("", description="What its figure stands for.")
    text: str | None = Field(None, description="Words of your own, for this report alone.")

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


class OnExample(Strict):
    like: list[str | Upload] = Field(
        min_length=1, description="The example, or a saved style. For a game, more lend sentences."
    )
    like_table: list[Upload] = Field([], description="The table that the example was written from.")
    like_title: str | None = Field(None, description="The title of the example's table.")
    corrections: list[Correction] = Field([], description="Changes to the example's reading.")

    def styles(self) -> list[Style]:
        """The first with its corrected formulas."""
        style, *lenders = styles_of(list(map(text_of, self.like)))
        if any(not c.start < c.end <= len(style.example.prose) for c in self.corrections):
            raise InputError("a correction lies outside the example")
        bindings = (Binding(c.span, c.formula) for c in self.corrections if c.formula)
        return [style.corrected(bindings), *lenders]

    def old_table(self) -> list[File] | None:
        return [upload.file() for upload in self.like_table] or None


class OnTable(Strict):
    table: list[Upload] = Field([], description="A table to check the result against.")
    columns: dict[str, str] = Field({}, description="Headers to read under another name, old: new.")
    format: Literal["json", "text", "html", "docx", "pptx", "review"] = Field(
        "json",
        description="As the command shows or saves it. review adds an HTML fragment to the JSON.",
    )
    sources: list[str] = Field([], description="For html, the files to name; by default these.")

    def grids(self) -> list[Grid] | None:
        return grids_of([own.file() for own in self.table], self.columns) if self.table else None

    def names(self) -> list[str]:
        """Of its files."""
        values = (
            own for _, value in self for own in (value if isinstance(value, list) else [value])
        )
        return self.sources or [own.name for own in values if isinstance(own, Upload)]


class Write(OnTable, OnExample):
    model_config = example(**EXAMPLE, table=[JUNE])

    table: list[Upload] = Field(min_length=1, description=f"The new table. {SHEETS}")
    title: Title = None
    period: str | None = Field(None, description="The one to write about; by default the latest.")
    replacements: dict[str, str] = Field(
        {}, description="Words that no table holds, as old: new or slot: new."
    )
    unsupported: Unsupported = Field("drop", description="What to do with what no table backs.")
    engine: api.Engine = Field("edit", description="For a game, network writes its own sentences.")
    words: PositiveInt | None = Field(None, description="For a game: the space to fill.")
    season: Upload | None = Field(None, description="For a game: results and fixtures.")

    def fills(self) -> dict[Span, str]:
        return {own.span: own.text for own in self.corrections if own.text is not None}

    def options(self) -> dict[str, Any]:
        """Of `write`."""
        names = {"title", "like_title", "period", "replacements", "unsupported", "engine", "words"}
        files = {"like_table": self.old_table(), "season": self.season and self.season.file()}
        return self.model_dump(include=names) | files


class Learn(OnExample):
    """The other fields of a request to write may be given too, and are ignored."""

    model_config = example(**EXAMPLE)

    table: Ignored = None
    columns: Ignored = None
    format: Ignored = None
    title: Ignored = None
    period: Ignored = None
    replacements: Ignored = None
    unsupported: Ignored = None
    engine: Ignored = None


class Check(OnTable):
    model_config = example(text="Quay sold $9,000 in June.", table=[JUNE])

    text: Text
    table: list[Upload] = Field(min_length=1, description=SHEETS)
    title: Title = None
    season: Upload | None = Field(None, description="For a game: results and fixtures.")


class Summarize(OnTable):
    model_config = example(
        text="Quay sold $9,850 in June. Its roof was repaired.", words=6, method="extract"
    )

    text: Text
    words: PositiveInt | None = Field(None, description="The most words in all.")
    method: Method = Field("rewrite", description="extract picks whole sentences of the text.")


class Simplify(OnTable):
    model_config = example(text="The proprietor subsequently terminated the agreement.")

    text: Text
    level: Level = Field("plain", description="How far to go; light takes the fewest risks.")
    exact: bool = Field(False, description="Keep every detail, and take no word from a model.")


def text_of(given: str | Upload) -> File:
    return (given if isinstance(given, Upload) else Upload(name="the text", text=given)).file()
