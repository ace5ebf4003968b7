"""`write`, `learn` and `check`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from reteller import api
from reteller.cli.streams import Columns, Format, Output, pairs_in, protect, show, table_at, text_at
from reteller.documents.formats import check_format
from reteller.errors import InputError, TableError
from reteller.files import write_atomically
from reteller.views.terminal import report_notes, report_reasons, style_notes
from reteller.writing.report import Unsupported

Title = Annotated[
    str | None, Option(help="The table's title, if it holds a name that the cells don't.")
]
Season = Annotated[
    Path | None, Option(help="For a game: the season's results and fixtures, a line for each.")
]


def write(
    table: Annotated[
        list[Path],
        Argument(
            help="The new table: CSV, Excel, ODS, JSON, Parquet. Several files are its sheets."
        ),
    ],
    like: Annotated[
        list[Path], Option(help="The example report, or a style. For a game, more lend sentences.")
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
        Option(
            "--set", metavar="OLD=NEW", help="Supply words that no table holds, or fill a slot."
        ),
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
    words: Annotated[
        int | None, Option(min=1, help="For a game: the space to fill. [default: what it takes]")
    ] = None,
    season: Season = None,
    explain: Annotated[
        bool, Option("--explain", help="Say why each row was chosen, and where each fact is from.")
    ] = False,
    heat_map: Annotated[
        Path | None, Option(help="For a game: save the network's affinity matrix as SVG.")
    ] = None,
    columns: Columns = None,
    batch: Annotated[
        bool, Option("--batch", help="Write a report for each file of the folder, into -o.")
    ] = False,
    each: Annotated[
        str | None, Option(metavar="COLUMN", help="Write a report for each value, into -o.")
    ] = None,
    workers: Annotated[int | None, Option(min=1, help="For a batch. [default: one a core]")] = None,
    output: Output = None,
    format_: Format = "text",
) -> None:
    """Write the report on a new table, in the words of an example."""
    inputs = [*table, *like, *(like_table or []), *filter(None, [season])]
    protect(output, inputs)
    if heat_map:
        check_format(heat_map, ".svg")
        protect(heat_map, inputs)
        if output and output.resolve() == heat_map.resolve():
            raise InputError(f"{output} can't hold both the report and the heat map")
    examples, old = [text_at(path) for path in like], like_table or None
    options: dict[str, Any] = {
        "title": title,
        "like_title": like_title,
        "period": period,
        "replacements": pairs_in("--set", replacements),
        "unsupported": unsupported,
        "engine": engine,
        "model": model,
        "words": words,
        "season": season,
    }
    if batch or each or table[0].suffix.lower() == ".jsonl":
        if not output or len(table) > 1 or explain or heat_map:
            raise InputError("a batch takes one source and a folder as -o, and explains nothing")
        from reteller.cli.batches import follow

        options |= {"each": each, "workers": workers, "columns": pairs_in("--column", columns)}
        follow(
            api.write_batch(table[0], examples, old, folder=output, format=format_, **options),
            output,
        )
    report = api.write(table_at(table, columns), examples, old, **options)
    if heat_map:
        if not report.heat_map:
            raise InputError("only a game has a heat map")
        from reteller.views.heat_map import as_svg

        write_atomically(heat_map, as_svg(report.heat_map).encode())
    is_empty = not any(finding.verdict == "true" for finding in report.findings)
    if not is_empty:
        show(report, format_, output, inputs)
    for note in [*report_notes(report), *(report_reasons(report) if explain else ())]:
        typer.echo(note, err=True)
    if is_empty:
        raise TableError("nothing that the example says could be told of this table")


def learn(
    example: Annotated[Path, Argument(help="The example report.")],
    output: Annotated[
        Path, Option("--output", "-o", help="The style's file, such as weekly.toml.")
    ],
    table: Annotated[list[Path] | None, Option(help="The table that it was written from.")] = None,
    title: Title = None,
    columns: Columns = None,
) -> None:
    """Save an example's statements as a style, to correct by hand and to give as --like."""
    check_format(output, ".toml")
    protect(output, [example, *(table or [])])
    style = api.learn(text_at(example), table_at(table, columns) if table else None, title=title)
    style.save(output)
    slots = [binding for binding in style.bindings if binding.slot]
    formulas = sum(bool(binding.formula) for binding in style.bindings)
    typer.echo(f"{output}: formulas: {formulas}, slots: {len(slots)}", err=True)
    for note in style_notes(style):
        typer.echo(note, err=True)


def check(
    text: Annotated[Path, Argument(help="The text to check, or - for standard input.")],
    table: Annotated[list[Path], Option(help="The table; give it again for each further sheet.")],
    title: Title = None,
    season: Season = None,
    strict: Annotated[bool, Option("--strict", help="Fail on unsupported claims too.")] = False,
    columns: Columns = None,
    output: Output = None,
    format_: Format = "text",
) -> None:
    """Say which claims of a text are true, false or unsupported. Exits with 1 if any is false."""
    inputs = [text, *table, *filter(None, [season])]
    protect(output, inputs)
    result = api.check(text_at(text), table_at(table, columns), title=title, season=season)
    show(result, format_, output, inputs)
    for warning in result.warnings:
        typer.echo(f"warning: {warning}", err=True)
    raise typer.Exit(0 if result.passes(strict=strict) else 1)
