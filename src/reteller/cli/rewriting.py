"""`summarize` and `simplify`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from reteller import api
from reteller.cli.streams import Format, Output, protect, show, table_at, text_at
from reteller.reading.findings import Check
from reteller.rewriting.controls import Level
from reteller.rewriting.result import Rewrite
from reteller.rewriting.summary import Method
from reteller.views import Shown
from reteller.views.terminal import check_text

Text = Annotated[Path, Argument(help="The text, or - for standard input.")]
Table = Annotated[
    list[Path] | None, Option(help="Check the result against this; exit with 1 if it is false.")
]
Model = Annotated[Path | None, Option(help="A folder that `reteller train` wrote.")]


def summarize(
    text: Text,
    words: Annotated[int | None, Option(help="A hard limit, met with whole sentences.")] = None,
    method: Annotated[
        Method, Option(help="Write new sentences, or pick the text's own.")
    ] = "rewrite",
    table: Table = None,
    model: Model = None,
    output: Output = None,
    format_: Format = "text",
) -> None:
    """Shorten a text, with a guard against changed facts."""
    protect(output, [text, *(table or [])])
    sheets = table_at(table) if table else None
    result = api.summarize(text_at(text), words=words, method=method, table=sheets, model=model)
    _finish(result, format_, output, text, table or [])


def simplify(
    text: Text,
    level: Annotated[Level, Option(help="How far to go.")] = "plain",
    exact: Annotated[
        bool, Option("--exact", help="Keep every detail, and take no word from a model.")
    ] = False,
    table: Table = None,
    model: Model = None,
    output: Output = None,
    format_: Format = "text",
) -> None:
    """Put a text in plainer words, with a guard against changed facts."""
    protect(output, [text, *(table or [])])
    sheets = table_at(table) if table else None
    result = api.simplify(text_at(text), level=level, exact=exact, table=sheets, model=model)
    _finish(result, format_, output, text, table or [])


def _finish(
    result: Rewrite, format_: Shown, output: Path | None, text: Path, table: list[Path]
) -> None:
    show(result, format_, output, [text, *table])
    for warning in result.warnings:
        typer.echo(f"warning: {warning}", err=True)
    if table:
        check = Check(result.text, result.findings)
        typer.echo(check_text(check), err=True, nl=False)
        raise typer.Exit(0 if check.passes() else 1)
