"""One report of a batch, in whatever process or on whatever machine it is written."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Mapping
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import dataclass, field
from multiprocessing import get_context, parent_process
from signal import SIG_IGN, SIGINT, signal
from typing import Any, Literal

from reteller.api.inputs import grids_of
from reteller.api.items import Item
from reteller.api.writing import write
from reteller.errors import RetellerError
from reteller.files import File
from reteller.views import Shown, shown_as
from reteller.writing.styles.style import Style, read_style

MOST_ON_WINDOWS = 61  # processes that a pool can wait for there

_opened = threading.local()  # a style remembers what it has worked out, so threads don't share one


@dataclass(frozen=True)
class Outcome:
    """`kept` is a report that an earlier run wrote from the same input."""

    file: str
    status: Literal["written", "kept", "failed"]
    error: str = ""
    left_out: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Job:
    """All that a worker needs. It opens none of the batch's files, and saves none."""

    styles: tuple[str, ...]  # each as the text of its file
    format: Shown
    columns: Mapping[str, str]
    options: Mapping[str, Any]

    def run(self, item: Item, file: str) -> tuple[Outcome, bytes]:
        try:
            styles = self._read_styles()
            titles = {"title": item.title} if styles[0].title and item.title else {}
            report = write(grids_of(item.table, self.columns), styles, **{**self.options, **titles})
            data = shown_as(self.format, report, file).data
        except Exception as error:  # whatever goes wrong with one item, the rest go on
            return failure(file, error), b""
        left_out = [f"{passage.text} ({passage.reason})" for passage in report.left_out]
        return Outcome(file, "written", "", left_out, report.warnings), data

    def _read_styles(self) -> list[Style]:
        if getattr(_opened, "texts", None) != self.styles:
            _opened.styles = [read_style(File("style.toml", text.encode())) for text in self.styles]
            _opened.texts = self.styles
        return list(_opened.styles)


def failure(file: str, error: Exception) -> Outcome:
    message = str(error) if isinstance(error, RetellerError) else repr(error)
    return Outcome(file, "failed", " ".join(message.split()))


def local_pool(workers: int) -> Executor:
    size = min(workers, MOST_ON_WINDOWS) if sys.platform == "win32" else workers
    return ProcessPoolExecutor(size, get_context("spawn"), _start)


def _start() -> None:
    signal(SIGINT, SIG_IGN)  # the main process ends the run, between reports
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    """A worker whose run was killed would wait for its next item for ever."""
    if parent := parent_process():
        parent.join()
        os._exit(1)
