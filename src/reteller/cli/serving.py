"""`serve` and `mcp`."""

from __future__ import annotations

import socket
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from reteller.errors import InputError, needing_extra

LOOPBACK = "127.0.0.1"


def serve(
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any that is free.")] = 8765,
) -> None:
    """Open the review page and its JSON API, to this computer only."""
    with needing_extra("web"):
        import uvicorn

        from reteller.web.app import app
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise InputError(f"port {port} is not free: give another with --port") from error
    typer.echo(f"Open http://{LOOPBACK}:{listener.getsockname()[1]}/ and stop with Ctrl+C")
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


def mcp(
    folder: Annotated[Path, Argument(help="The only folder that it reads and writes.")] = Path(),
) -> None:
    """Let an assistant finish styles, write and check, over standard input and output."""
    with needing_extra("mcp"):
        from reteller.assistant.server import server_for
    server_for(folder).run()
