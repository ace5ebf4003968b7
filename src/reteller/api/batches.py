"""Many reports from one example, on all cores or on a cluster."""

from __future__ import annotations

import hashlib
import os
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from dataclasses import asdict, replace
from functools import partial
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Any

from reteller.api.inputs import Folder, Like, grids_of, styles_of, table_of
from reteller.api.items import Item, example_part, items_of
from reteller.api.journal import JOURNAL, Journal
from reteller.api.workers import Job, Outcome, failure, local_pool
from reteller.api.writing import learn
from reteller.errors import InputError, ReadOnlyError, RetellerError
from reteller.files import make_folder, protect_inputs, write_atomically
from reteller.tables.cells import Grid
from reteller.tables.reading import TableSource, paths_in
from reteller.views import Shown
from reteller.writing.corrections import Binding
from reteller.writing.styles.style import Style
from reteller.writing.styles.style_file import style_text

AHEAD = 8  # items that wait for each worker; no more are read
STOPPED = (
    "a worker stopped before its report was written, perhaps for want of memory ({}): "
    "run the batch again to go on"
)

Task = Future[tuple[Outcome, bytes]] | Outcome


def write_batch(
    tables: Folder,
    like: Like | Sequence[Like],
    like_table: TableSource | None = None,
    *,
    folder: Folder,
    each: str | None = None,
    workers: int | None = None,
    format: Shown = "text",
    columns: Mapping[str, str] | None = None,
    **options: Any,
) -> Iterator[Outcome]:
    """A report in `folder` for each file of a folder, line of JSON Lines, or value of `each`.

    Reports are written as the outcomes are taken, in order. `options` are those of `write`, and
    `executor`: any `concurrent.futures.Executor`, such as a Dask client's, which takes the place
    of local processes and is left open.
    """
    executor: Executor | None = options.pop("executor", None)
    style, *lenders = styles_of(like)
    source = style.table if like_table is None or style.script else like_table
    old: Sequence[Grid] = [] if source is None else grids_of(source)
    items = items_of(Path(tables), each, columns or {})
    title = options.pop("like_title", None) or style.title
    own = old
    if each:
        own, title = example_part(old, each, style.example.prose, items, title)
    if style.script and own is old:
        style = replace(style, title=title).settled()
    else:  # a script is of the whole table, and not of the example's own part
        table = table_of(style.example, own) if own else None
        style = Style(style.example, table, title, _corrections(style))
    target = make_folder(Path(folder))
    if target.resolve() == Path(tables).resolve():
        raise InputError(f"{folder} holds the tables; write to another folder")
    office = style.example.file
    suffix = {"text": office.suffix if office else ".md"}.get(format, f".{format}")
    outputs = chain([JOURNAL], (item.name + suffix for item in items))
    protect_inputs((target / name for name in outputs), _inputs(tables, like, like_table))
    texts = tuple(map(style_text, [style, *lenders]))
    job = Job(texts, format, {} if each else columns or {}, options)
    return _Run(job, target, suffix).outcomes(items, executor, workers or os.cpu_count() or 1)


def _corrections(style: Style) -> list[Binding]:
    """Its slots and kept words, and the formulas that the reader would not have given."""
    read = learn(Style(style.example, style.table, style.title)).bindings if style.script else ()
    return [binding for binding in style.bindings if not (binding.formula and binding in read)]


def _inputs(tables: Folder, like: Like | Sequence[Like], like_table: object) -> list[Path]:
    examples = like if isinstance(like, list | tuple) else [like]
    paths = (Path(example) for example in examples if isinstance(example, os.PathLike))
    return [*paths, *paths_in(tables), *paths_in(like_table)]


def _model_stamp(job: Job) -> list[tuple[str, int]]:
    """A model that is trained again keeps its folder's name."""
    files = Path(model).rglob("*.onnx") if (model := job.options.get("model")) else ()
    return sorted((str(file), file.stat().st_mtime_ns) for file in files)


class _Run:
    """Reads each item, hands it to a worker, and saves what comes back."""

    def __init__(self, job: Job, folder: Path, suffix: str) -> None:
        self.job, self.folder, self.suffix = job, folder, suffix
        self.settings = repr([version("reteller"), job, _model_stamp(job)]).encode()
        self.journal = Journal(folder)

    def outcomes(
        self, items: Iterable[Item], executor: Executor | None, workers: int
    ) -> Iterator[Outcome]:
        pool, waiting = executor or local_pool(workers), deque[tuple[str, Task]]()
        try:
            for item in items:
                waiting.append(self._started(item, pool))
                if len(waiting) > AHEAD * workers:
                    yield self._finished(*waiting.popleft())
            while waiting:
                yield self._finished(*waiting.popleft())
        finally:
            for _, task in waiting:
                if isinstance(task, Future):
                    task.cancel()
            if not executor:
                pool.shutdown()

    def _started(self, item: Item, pool: Executor) -> tuple[str, Task]:
        """With the stamp of its input."""
        file = item.name + self.suffix
        try:
            item = item.loaded()
        except InputError as error:
            return "", failure(file, error)
        stamp = hashlib.sha256(self.settings + item.content()).hexdigest()[:16]
        if self.journal.has(file, stamp):
            return stamp, Outcome(file, "kept")
        try:
            return stamp, pool.submit(partial(self.job.run, item, file))
        except BrokenExecutor as error:
            raise RetellerError(STOPPED.format(type(error).__name__)) from error

    def _finished(self, stamp: str, task: Task) -> Outcome:
        outcome = self._saved(task) if isinstance(task, Future) else task
        if outcome.status != "kept":
            self.journal.add(asdict(outcome), stamp)
        return outcome

    def _saved(self, task: Future[tuple[Outcome, bytes]]) -> Outcome:
        """A full disk or a read-only folder ends the run: no later report would fare better."""
        try:
            outcome, data = task.result()
        except Exception as error:  # a job raises nothing, and each executor has its own errors
            raise RetellerError(STOPPED.format(type(error).__name__)) from error
        try:
            if outcome.status == "written":
                write_atomically(self.folder / outcome.file, data)
        except ReadOnlyError as error:
            return failure(outcome.file, error)
        return outcome
