"""Every name, position and default of the first release is still there."""

import dataclasses
import inspect
from pathlib import Path

import typer

import reteller
from reteller import cli
from reteller.web.app import app

RELEASED = Path(__file__).parent / "cases" / "released" / "interface.txt"


def library():
    for name in reteller.__all__:
        yield name
        if inspect.isclass(own := getattr(reteller, name)):
            fields = dataclasses.fields(own) if dataclasses.is_dataclass(own) else ()
            yield from (f"{name}.{member}" for member in (*dir(own), *(f.name for f in fields)))
        elif callable(own):
            for index, part in enumerate(inspect.signature(own).parameters.values()):
                place = f" at {index}" * (part.kind is not part.KEYWORD_ONLY)
                default = f" = {part.default!r}" * (part.default is not part.empty)
                yield f"{name}({part.name}{place}{default})"


def commands(command, line):
    yield line
    yield from (f"{line} {flag}" for option in command.params for flag in option.opts)
    for name, own in getattr(command, "commands", {}).items():
        yield from commands(own, f"{line} {name}")


def routes():
    schema = app.openapi()
    for path, methods in schema["paths"].items():
        if "post" in methods:
            yield f"post {path}"
            body = methods["post"]["requestBody"]["content"]["application/json"]["schema"]
            model = schema["components"]["schemas"][body["$ref"].rpartition("/")[2]]
            yield from (f"post {path} {field}" for field in model["properties"])


def test_the_released_interface_is_kept():
    command = typer.main.get_command(cli._app(cli.COMMANDS))
    offered = {*library(), *commands(command, "reteller"), *routes()}
    assert [line for line in RELEASED.read_text().splitlines() if line not in offered] == []
