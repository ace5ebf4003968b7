"""A style as a TOML file that a user can read and correct. docs/styles.md describes it."""

from __future__ import annotations

import base64
import csv
import io
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

import tomli_w

from reteller.documents.document import Document
from reteller.documents.formats import read_document
from reteller.documents.sentences import sentences_of
from reteller.errors import InputError, LimitError
from reteller.files import File
from reteller.language.spans import Span
from reteller.tables.grid import Grid
from reteller.tables.reading import build_table
from reteller.writing.corrections import Binding
from reteller.writing.style import Style

T = TypeVar("T")
FORMAT_VERSION = 1
SUFFIX = ".toml"
PREAMBLE = """\
# A reteller style: give it to `reteller write` as --like.
#
# Each claim names some words of its sentence, and has one of:
#   formula = "cell('North') - cell('North', back=1)"   what the figure is worked out from
#   keep = true                                         the words stay as they are
#   slot = "cause-1"                                    left out, unless --set cause-1=… fills it
# Names, dates and words such as "rose" follow the figures.
"""


def style_text(style: Style) -> str:
    example, word = style.example, style.example.word
    head = {"version": FORMAT_VERSION} | ({"title": style.title} if style.title else {})
    parts = [PREAMBLE, tomli_w.dumps(head)]
    for _, span in sentences_of(example):
        if own := [binding for binding in style.bindings if span.holds(binding.span)]:
            parts.append(_sentence_text(example, span, own))
    parts += [_section("[[table]]", _grid_fields(g)) for g in getattr(style.table, "grids", ())]
    stored = {"docx": base64.encodebytes(word.data).decode()} if word else {"text": example.source}
    return "\n".join([*parts, _section("[example]", stored)])


def _sentence_text(example: Document, sentence: Span, bindings: Sequence[Binding]) -> str:
    text = sentence.of(example.prose)
    places = _occurrences(text, example.prose, Span(0, len(example.prose)))
    lines = ["[[sentence]]", *_pairs({"text": text} | _nth(places, sentence)), "claims = ["]
    for binding in bindings:
        words = binding.span.of(example.prose)
        nth = _nth(_occurrences(words, example.prose, sentence), binding.span)
        said = {key: value for key, value in vars(binding).items() if value and key != "span"}
        lines.append(f"  {{ {', '.join(_pairs({'words': words} | nth | said))} }},")
    return "\n".join([*lines, "]\n"])


def _nth(places: list[Span], own: Span) -> dict[str, Any]:
    return {"nth": places.index(own) + 1} if own in places[1:] else {}


def _occurrences(words: str, prose: str, within: Span) -> list[Span]:
    """Those that cut no word or number in two or, if there are none, any."""
    edge = r"(?:(?<![\w$£€])|(?!\w))(?<!\d[.,](?=\d))(?!(?<=\d)[.,]\d)"
    for pattern in (edge + re.escape(words) + edge, re.escape(words)):
        if found := [Span(*match.span()) for match in re.compile(pattern).finditer(prose, *within)]:
            return found
    return []


def _pairs(fields: Mapping[str, Any]) -> list[str]:
    return [tomli_w.dumps({key: value}).strip() for key, value in fields.items()]


def _section(name: str, fields: Mapping[str, Any]) -> str:
    """TOML's multi-line strings don't keep Windows line ends."""
    lines = (tomli_w.dumps({k: v}, multiline_strings="\r" not in str(v)) for k, v in fields.items())
    return f"{name}\n{''.join(lines)}"


def _grid_fields(grid: Grid) -> dict[str, Any]:
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows([grid.header, *grid.body])
    fields = {"name": grid.name, "notes": grid.notes, "semicolons": grid.may_use_decimal_comma}
    return {key: value for key, value in fields.items() if value} | {"csv": text.getvalue()}


def read_style(file: File) -> Style:
    try:
        data = tomllib.loads(file.text())
        if (version := data.get("version")) != FORMAT_VERSION:
            raise ValueError(f"it has format version {version}, not {FORMAT_VERSION}")
        fields = _Fields(data, "version", "title", "sentence", "table", "example")
        example = _example(_Fields(data.get("example"), "text", "docx"), file)
        grids = [_grid(table) for table in fields.get("table", list[Any]())]
        sentences = fields.get("sentence", list[Any]())
        bindings = [binding for sentence in sentences for binding in _bindings(sentence, example)]
    except (ValueError, csv.Error) as error:
        raise InputError(f"can't read {file.name} as a style: {error}") from error
    except RecursionError as error:
        raise LimitError(f"{file.name} is nested too deeply") from error
    slots = [binding.slot for binding in bindings if binding.slot]
    if repeated := next((name for name in slots if slots.count(name) > 1), None):
        raise InputError(f"{file.name} has two slots called {repeated}")
    return Style(
        example, build_table(grids) if grids else None, fields.get("title", "") or None, bindings
    )


class _Fields:
    def __init__(self, data: object, *allowed: str) -> None:
        if not isinstance(data, dict):
            raise ValueError(f"a part with {' or '.join(allowed)} is missing")
        if unknown := [key for key in data if key not in allowed]:
            raise ValueError(f"{unknown[0]} is not one of: {', '.join(allowed)}")
        self.data = data

    def get(self, key: str, default: T) -> T:
        value = self.data.get(key, default)
        if not isinstance(value, type(default)):
            raise ValueError(f"{key} should be a {type(default).__name__}, and is {value!r}")
        return value


def _example(fields: _Fields, file: File) -> Document:
    if packed := fields.get("docx", ""):
        return read_document(File(f"{file.stem}.docx", base64.b64decode(packed)))
    return read_document(fields.get("text", ""))


def _grid(data: object) -> Grid:
    fields = _Fields(data, "name", "notes", "semicolons", "csv")
    name = fields.get("name", "table")
    header, *body = list(filter(None, csv.reader(io.StringIO(fields.get("csv", ""))))) or [[]]
    if any(len(row) != len(header) for row in body):
        raise ValueError(f"the rows of {name} are not all as long as its header")
    return Grid(name, header, body, fields.get("notes", ""), fields.get("semicolons", False))


def _bindings(data: object, example: Document) -> Iterator[Binding]:
    def find(fields: _Fields, key: str, within: Span) -> Span:
        words = fields.get(key, "")
        found = dict(enumerate(_occurrences(words, example.prose, within) if words else (), 1))
        if not (span := found.get(fields.get("nth", 1))):
            raise ValueError(
                f"“{words}” is not in {'its sentence' if key == 'words' else 'the example'}"
            )
        return span

    sentence = _Fields(data, "text", "nth", "claims")
    within = find(sentence, "text", Span(0, len(example.prose)))
    for claim in sentence.get("claims", list[Any]()):
        fields = _Fields(claim, "words", "nth", "formula", "keep", "slot")
        span, keep = find(fields, "words", within), fields.get("keep", False)
        yield Binding(span, "" if keep else fields.get("formula", ""), keep, fields.get("slot", ""))
