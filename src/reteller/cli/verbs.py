"""`write` and `check`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from reteller import api
from reteller.cli.streams import Format, Output, protect, sheets_at, show, text_at
from reteller.errors import InputError
from reteller.files import write_atomically
from reteller.views.heat_map import as_svg
from reteller.views.terminal import report_notes, report_reasons
from reteller.writing.report import Unsupported

Title = Annotated[
    str | None, Option(help="The table's title, if it holds a name that the cells don't.")
]


def write(
    table: Annotated[
        list[Path],
        Argument(help="The new table: CSV, TSV or JSON; several, or a folder, for several sheets."),
    ],
    like: Annotated[
        list[Path], Option(help="The example report. For a game, more examples lend sentences.")
    ],
    like_table: Annotated[
        list[Path] | None, Option(help="The table that the example was written from.")
    ] = None,
    title: Title = None,
    like_title: Annotated[str | None, Option(help="The title of the example's table.")] = None,
    period: Annotated[
        str | None, Option(help="The period to write about. [default: the latest]")
    ] = None,
    replacements: Annotated[
        list[str] | None,
        Option("--set", metavar="OLD=NEW", help="Supply words that no table holds."),
    ] = None,
    unsupported: Annotated[
        Unsupported, Option(help="What to do with text that the table can't back.")
    ] = "drop",
    engine: Annotated[
        api.Engine, Option(help="Edit the example or, for a game, let the network write freely.")
    ] = "edit",
    model: Annotated[
        Path | None, Option(help="For a game: a folder that `reteller train` wrote.")
    ] = None,
    explain: Annotated[
        bool, Option("--explain", help="Say why each row was chosen, and where each fact is from.")
    ] = False,
    heat_map: Annotated[
        Path | None, Option(help="For a game: save the network's affinity matrix as SVG.")
    ] = None,
    output: Output = None,
    format_: Format = "text",
) -> None:
    """Write the report on a new table, in the words of an example."""
    inputs = [*table, *like, *(like_table or [])]
    protect(output, inputs)
    protect(heat_map, [*inputs, *filter(None, [output])])
    report = api.write(
        sheets_at(table),
        [text_at(path) for path in like],
        sheets_at(like_table) if like_table else None,
        title=title,
        like_title=like_title,
        period=period,
        replacements=dict(map(_replacement, replacements or [])),
        unsupported=unsupported,
        engine=engine,
        model=model,
    )
    if heat_map:
        if not report.heat_map:
            raise InputError("only a basketball game has a heat map")
        write_atomically(heat_map, as_svg(report.heat_map).encode())
    show(report, format_, output)
    for note in [*report_notes(report), *(report_reasons(report) if explain else ())]:
        typer.echo(note, err=True)


def check(
    text: Annotated[Path, Argument(help="The text to check, or - for standard input.")],
    table: Annotated[list[Path], Option(help="The table; give it again for each further sheet.")],
    title: Title = None,
    strict: Annotated[bool, Option("--strict", help="Fail on unsupported claims too.")] = False,
    output: Output = None,
    format_: Format = "text",
) -> None:
    """Say which claims of a text are true, false or unsupported. Exits with 1 if any is false."""
    protect(output, [text, *table])
    result = api.check(text_at(text), sheets_at(table), title=title)
    show(result, format_, output)
    raise typer.Exit(0 if result.passes(strict=strict) else 1)


def _replacement(option: str) -> tuple[str, str]:
    old, equals, new = option.partition("=")
    if not equals:
        raise InputError(f"--set takes OLD=NEW, but got {option!r}")
    return old, new
