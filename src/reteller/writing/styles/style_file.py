"""A style as a TOML file that a user can read and correct. docs/styles.md describes it.

Version 1 held only the formulas of figures, kept words and slots. They are read as bindings, which
are imposed when the example is read. A style without a script is still saved in that way.
"""

from __future__ import annotations

import base64
import csv
import io
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import tomli_w

from reteller.documents.document import Document
from reteller.documents.formats import OFFICE, read_document
from reteller.documents.sentences import sentences_of
from reteller.errors import InputError, LimitError
from reteller.files import File, utf8_text
from reteller.language.spans import Span
from reteller.query.nodes import Naming, Node
from reteller.query.parsing import parse_formula
from reteller.query.sorts import Sort
from reteller.reading.scene import Doubt
from reteller.statements.statement import Habits, Statement
from reteller.tables.cells import Grid, HiddenRows
from reteller.tables.matches.reshaping import SIDES, MatchTable, as_match
from reteller.tables.reading import build_table
from reteller.tables.table import Table
from reteller.writing.corrections import Binding
from reteller.writing.script import Script
from reteller.writing.styles.chart_entries import ChartReader, chart_entry
from reteller.writing.styles.doubt_entries import doubt_entries, doubt_in, is_open
from reteller.writing.styles.statement_entries import definitions_for, entry_of, statement_in
from reteller.writing.styles.stored import Fields, Stored, find_words, occurrences

FORMAT_VERSION = 2
SUFFIX = ".toml"
PREAMBLE = """\
# A reteller style: give it to `reteller write` as --like.
#
# Each statement starts with its kind and some words of its sentence:
#   { level = "$900", formula = "cell('North') - cell('North', back=1)" }   a figure
#   { comparison = "rose", formula = "…", up = "rose", down = "fell" }      words that follow a sign
#   { constant = "96%" }, { standing = "…" }                                words that stay
#   { gap = "…", slot = "cause-1" }                    left out, unless --set cause-1=… fills it
# Words that no statement names stay as they are. The manual's page on styles has every kind.
"""


def style_text(style: Stored) -> str:
    head: dict[str, Any] = {"version": FORMAT_VERSION} | (
        {"title": style.title} if style.title else {}
    )
    parts = list(_script_parts(style.script, head) if style.script else _binding_parts(style, head))
    parts += [_section("[[table]]", _grid_fields(g)) for g in getattr(style.table, "grids", ())]
    return "\n".join([PREAMBLE, *parts, _section("[example]", _example_fields(style.example))])


def _example_fields(example: Document) -> dict[str, Any]:
    if file := example.file:
        return {file.suffix[1:]: base64.encodebytes(file.data).decode()}
    return {"text": example.source} | ({"plain": True} if example.is_plain else {})


def _script_parts(script: Script, head: Mapping[str, Any]) -> Iterator[str]:
    habits, prose = script.habits, script.example.prose
    if isinstance(script.table, MatchTable):
        head = {**head, "contest": "match" if script.table.sheet(SIDES) else "field"}
    yield tomli_w.dumps({**head, "spells_small_numbers": habits.spells_small})
    defined = definitions_for(script.all)
    naming = Naming(len(script.table.sheets) > 1, defined)
    if defined:
        yield _section(
            "[define]", {name: node.as_formula(naming) for node, name in defined.items()}
        )
    if habits.names:
        yield _section("[names]", habits.names)
    for span, statements in script.statements.items():
        entries = [entry_of(statement, prose, span, naming) for statement in statements]
        doubts = list(doubt_entries(script, span, naming))
        lists = {"statements": entries} | ({"doubts": doubts} if doubts else {})
        yield from [_sentence_text(prose, span, lists)] * bool(entries)
    for number, plot in script.plots.items():
        yield "\n".join(["[[chart]]", *_pairs(chart_entry(number, plot, naming)), ""])


def _binding_parts(style: Stored, head: Mapping[str, Any]) -> Iterator[str]:
    yield tomli_w.dumps(head)
    prose = style.example.prose
    for _, span in sentences_of(style.example):
        entries = [
            {"words": (words := binding.span.of(prose))}
            | _nth(occurrences(words, prose, span), binding.span)
            | {key: value for key, value in vars(binding).items() if value and key != "span"}
            for binding in style.bindings
            if span.holds(binding.span)
        ]
        yield from [_sentence_text(prose, span, {"claims": entries})] * bool(entries)


def _sentence_text(
    prose: str, sentence: Span, lists: Mapping[str, Sequence[Mapping[str, Any]]]
) -> str:
    text = sentence.of(prose)
    nth = _nth(occurrences(text, prose, Span(0, len(prose))), sentence)
    lines = ["[[sentence]]", *_pairs({"text": text} | nth)]
    for key, entries in lists.items():
        lines += [f"{key} = [", *(f"  {{ {', '.join(_pairs(own))} }}," for own in entries), "]"]
    return "\n".join([*lines, ""])


def _nth(places: list[Span], own: Span) -> dict[str, Any]:
    return {"nth": places.index(own) + 1} if own in places[1:] else {}


def _pairs(fields: Mapping[str, Any]) -> list[str]:
    def printed(value: Any) -> str:
        if isinstance(value, list):  # on one line, which tomli_w doesn't do
            return f"[{', '.join(map(printed, value))}]"
        if isinstance(value, dict):
            return f"{{ {', '.join(_pairs(value))} }}" if value else "{}"
        return tomli_w.dumps({"key": value}).strip().removeprefix("key = ")

    return [f"{key} = {printed(value)}" for key, value in fields.items()]


def _section(name: str, fields: Mapping[str, Any]) -> str:
    """TOML's multi-line strings don't keep Windows line ends."""
    lines = (tomli_w.dumps({k: v}, multiline_strings="\r" not in str(v)) for k, v in fields.items())
    return f"{name}\n{''.join(lines)}"


def _grid_fields(grid: Grid) -> dict[str, Any]:
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows([grid.header, *grid.body])
    fields = {"name": grid.name, "notes": grid.notes, "semicolons": grid.may_use_decimal_comma}
    fields["hidden_rows"] = grid.hidden_rows
    return {key: value for key, value in fields.items() if value} | {"csv": text.getvalue()}


def read_stored(file: File) -> Stored:
    try:
        stored = _stored(tomllib.loads(utf8_text(file)), file)
    except (ValueError, csv.Error) as error:
        raise InputError(f"can't read {file.name} as a style: {error}") from error
    except RecursionError as error:
        raise LimitError(f"{file.name} is nested too deeply") from error
    slots = [binding.slot for binding in stored.bindings if binding.slot]
    if repeated := next((name for name in slots if slots.count(name) > 1), None):
        raise InputError(f"{file.name} has two slots called {repeated}")
    return stored


def _stored(data: Mapping[str, Any], file: File) -> Stored:
    if (version := data.get("version")) not in (1, FORMAT_VERSION):
        raise ValueError(f"it has format version {version}, not 1 or {FORMAT_VERSION}")
    keys = ["version", "title", "contest", "sentence", "table", "example"]
    fields = Fields(
        data, *keys, *["spells_small_numbers", "define", "names", "chart"] * (version > 1)
    )
    example = _example(Fields(data.get("example"), "text", "plain", "docx", "pptx"), file)
    grids = [_grid(table) for table in fields.get("table", list[Any]())]
    table, title = build_table(grids) if grids else None, fields.get("title", "") or None
    contest = fields.get("contest", "")
    if table and contest and not (table := as_match(table, has_sides=contest == "match")):
        raise ValueError(f"its table is not that of a {contest}")
    sentences = fields.get("sentence", list[Any]())
    has_statements = any(isinstance(s, dict) and "statements" in s for s in sentences)
    if table and version > 1 and (has_statements or "chart" in data):
        script = _script(fields, example, table)
        return Stored(example, table, title, script.bindings, script)
    return Stored(example, table, title, [b for own in sentences for b in _bindings(own, example)])


def _script(fields: Fields, example: Document, table: Table) -> Script:
    names: dict[str, Node] = {}
    for name, formula in _words(fields, "define").items():
        names[name] = parse_formula(formula, table, Sort.ANY, names)
    statements: dict[Span, tuple[Statement, ...]] = {span: () for _, span in sentences_of(example)}
    doubts: list[Doubt] = []
    for data in fields.get("sentence", list[Any]()):
        sentence = Fields(data, "text", "nth", "statements", "doubts")
        span = _sentence(sentence, example)
        entries = sentence.get("statements", list[Any]())
        # The file's own sentences stand, even if another release would part the text otherwise.
        cut = [own for own, said in statements.items() if not said and own.overlaps(span)]
        statements = {own: said for own, said in statements.items() if own not in cut}
        statements |= dict.fromkeys(_remainders(cut, span, example.prose), ())
        if any(map(span.overlaps, statements)) or not any(
            b.span.holds(span) for b in example.blocks
        ):
            raise ValueError(
                f"“{span.of(example.prose)[:40]}” is given twice, or is not one sentence"
            )
        statements[span] = tuple(
            statement_in(e, example.prose, span, table, names) for e in entries
        )
        entries = sentence.get("doubts", list[Any]())
        found = (doubt_in(own, example.prose, span, table, names) for own in entries)
        doubts += (doubt for doubt in found if is_open(doubt, statements[span]))
    habits = Habits(_words(fields, "names"), fields.get("spells_small_numbers", False))
    plots = dict(map(ChartReader(example, table, names).plot_in, fields.get("chart", list[Any]())))
    return Script(example, table, dict(sorted(statements.items())), habits, doubts, plots=plots)


def _remainders(sentences: Sequence[Span], taken: Span, prose: str) -> Iterator[Span]:
    for own in sentences:
        for start, end in ((own.start, taken.start), (taken.end, own.end)):
            if found := re.compile(r"\w.*\S", re.S).search(prose, start, end):
                yield Span(*found.span())


def _words(fields: Fields, key: str) -> dict[str, str]:
    section = fields.get(key, dict[str, Any]())
    return {name: Fields(section, *section).get(name, "") for name in section}


def _sentence(fields: Fields, example: Document) -> Span:
    whole = Span(0, len(example.prose))
    return find_words(
        fields.get("text", ""), fields.get("nth", 1), example.prose, whole, "the example"
    )


def _example(fields: Fields, file: File) -> Document:
    for suffix in OFFICE:
        if packed := fields.get(suffix[1:], ""):
            return read_document(File(file.stem + suffix, base64.b64decode(packed)))
    return replace(read_document(fields.get("text", "")), is_plain=fields.get("plain", False))


def _grid(data: object) -> Grid:
    fields = Fields(data, "name", "notes", "semicolons", "hidden_rows", "csv")
    name = fields.get("name", "table")
    header, *body = list(filter(None, csv.reader(io.StringIO(fields.get("csv", ""))))) or [[]]
    if any(len(row) != len(header) for row in body):
        raise ValueError(f"the rows of {name} are not all as long as its header")
    notes, semicolons = fields.get("notes", ""), fields.get("semicolons", False)
    return Grid(name, header, body, notes, semicolons, HiddenRows(fields.get("hidden_rows", "")))


def _is_no_longer_prose(text: str, example: Document) -> bool:
    """Version 1 took front matter, HTML tables and a control's prompt for sentences."""

    def letters(words: str) -> str:
        return re.sub(r"<[^<>]*>|&\w+;|[\W_]", "", words)

    return text not in example.prose and letters(text) in letters(example.source)


def _bindings(data: object, example: Document) -> Iterator[Binding]:
    sentence = Fields(data, "text", "nth", "claims")
    if _is_no_longer_prose(sentence.get("text", ""), example):
        return
    within = _sentence(sentence, example)
    for claim in sentence.get("claims", list[Any]()):
        fields = Fields(claim, "words", "nth", "formula", "keep", "slot")
        words, nth, keep = fields.get("words", ""), fields.get("nth", 1), fields.get("keep", False)
        span = find_words(words, nth, example.prose, within, "its sentence")
        formula = "" if keep else fields.get("formula", "")
        if any(block.span.overlaps(span) for block in example.blocks):  # unlike a contents entry
            yield Binding(span, formula, keep, fields.get("slot", ""))
