"""The tools, as a server of the Model Context Protocol."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from pathlib import Path
from threading import Lock

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from reteller.assistant.folder import Folder
from reteller.assistant.tools import Tools
from reteller.errors import RetellerError

WRITING = ("learn", "propose", "edit", "write")  # the tools that save a file
INSTRUCTIONS = """\
reteller writes this period's report in the words of an earlier one, with each fact worked out \
from a table. A style says what each sentence of that example states. Your part is to finish the \
style, so that it is right for any later table. You never supply a figure or edit a report.

1. list_files, read_table on the example's table, and learn.
2. Read the manual. Then show_style with the new table, and go through every sentence.
3. propose better statements. Each figure, name, date, direction, rank and verdict that a table \
can give needs one. What a table can't give (a cause, an event, a forecast, praise or blame) is a \
gap, as narrow as leaves a whole sentence. Definitions, methods and contacts are standing text.
4. write, read the report beside the example, and repeat until nothing is missing or stale."""


def server_for(root: Path) -> MCPServer:
    tools, lock = Tools(Folder(root)), Lock()
    server = MCPServer(
        "reteller", instructions=INSTRUCTIONS, version=version("reteller"), log_level="WARNING"
    )
    for name in (name for name in vars(Tools) if not name.startswith("_")):
        tool = getattr(tools, name)
        server.add_tool(
            _served(tool, lock),
            description=inspect.getdoc(tool),
            annotations=ToolAnnotations(read_only_hint=name not in WRITING, open_world_hint=False),
            structured_output=False,
        )
    return server


def _served(tool: Callable[..., str], lock: Lock) -> Callable[..., str]:
    """Calls take turns, since two edits of a style at once would lose one."""

    @wraps(tool)
    def call(**arguments: object) -> str:
        with lock:
            try:
                return tool(**arguments)
            except RetellerError as error:
                raise ToolError(" ".join(str(error).split())) from error

    return call
