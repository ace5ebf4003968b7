"""The command line: a thin shell over the public interface."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from reteller.errors import RetellerError

BAD_INPUT = 2
# Each with its module, which is imported only if the command is run or listed.
COMMANDS = {
    "write": "verbs",
    "check": "verbs",
    "summarize": "rewriting",
    "simplify": "rewriting",
    "learn": "verbs",
    "serve": "serving",
    "mcp": "serving",
    "demo": "demo",
    "data": "lab",
    "train": "lab",
    "evaluate": "lab",
    "compare": "experiments",
    "ranking": "experiments",
}


def main() -> None:
    first = "".join(sys.argv[1:2])
    # What is imported lives to the end, so the garbage collector need never go over it.
    gc.disable()
    app = _app([first] if first in COMMANDS else [] if first == "--version" else COMMANDS)
    gc.freeze()
    gc.enable()
    try:
        app()
    except RetellerError as error:
        _fail(str(error))
    except UnicodeEncodeError as error:
        lacking = error.object[error.start]
        _fail(f"the console can't show {lacking!a}: set PYTHONIOENCODING=utf-8")
    except MemoryError:
        _fail("out of memory")
    except OSError as error:
        _abandon_output()
        _fail(f"{error.filename or 'input or output failed'}: {error.strerror or error}")


def _app(commands: Iterable[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(_options)
    for name in commands:
        command = getattr(import_module(f"{__name__}.{COMMANDS[name]}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command()(command)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"reteller {version('reteller')}")
        raise typer.Exit


def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Write this period's report in last period's words, each fact traced to a cell."""


def _abandon_output() -> None:
    """Python would try once more, as it exits, to write what a full disk has refused."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str) -> NoReturn:
    typer.echo(f"reteller: {' '.join(message.split())}", err=True)
    sys.exit(BAD_INPUT)
