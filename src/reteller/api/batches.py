"""Many reports from one example, on all cores. A journal in their folder lets a run resume."""

from __future__ import annotations

import hashlib
import json
import os
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import asdict, dataclass, field, replace
from importlib.metadata import version
from multiprocessing import get_context, parent_process
from pathlib import Path
from signal import SIG_IGN, SIGINT, signal
from threading import Thread
from typing import Any, Literal

from reteller.api.inputs import Folder, Like, grids_of, read_table, styles_of
from reteller.api.items import Item, example_part, items_of
from reteller.api.writing import learn, write
from reteller.errors import InputError, RetellerError
from reteller.files import File, make_folder, write_atomically
from reteller.tables.grid import Grid
from reteller.tables.reading import TableSource, build_table
from reteller.views import Shown, shown_as
from reteller.writing.corrections import Binding
from reteller.writing.style import Style, read_style
from reteller.writing.style_file import style_text

JOURNAL = "journal.jsonl"
AHEAD = 8  # items that wait for each worker; no more are read

_job: _Job  # a worker's own


@dataclass(frozen=True)
class Outcome:
    """`kept` is a report that an earlier run wrote from the same input."""

    file: str
    status: Literal["written", "kept", "failed"]
    error: str = ""
    left_out: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Job:
    styles: Sequence[Style]
    folder: Path
    format: Shown
    columns: Mapping[str, str]
    options: Mapping[str, Any]

    def run(self, item: Item, file: str) -> Outcome:
        try:
            table = read_table(item.table, columns=self.columns)
            titles = {"title": item.title} if self.styles[0].title and item.title else {}
            report = write(table, self.styles, **{**self.options, **titles})
            write_atomically(self.folder / file, shown_as(self.format, report, file).data)
        except Exception as error:  # whatever goes wrong with one item, the rest go on
            message = str(error) if isinstance(error, RetellerError) else repr(error)
            return Outcome(file, "failed", " ".join(message.split()))
        left_out = [f"{passage.text} ({passage.reason})" for passage in report.left_out]
        return Outcome(file, "written", "", left_out, report.warnings)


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

    Reports are written as the outcomes are taken, in order. `options` are those of `write`.
    """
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
        style = Style(style.example, build_table(own) if own else None, title, _corrections(style))
    target = make_folder(Path(folder))
    if target.resolve() == Path(tables).resolve():
        raise InputError(f"{folder} holds the tables; write to another folder")
    job = _Job([style, *lenders], target, format, {} if each else columns or {}, options)
    return _journalled(job, items, workers or os.cpu_count() or 1)


def _corrections(style: Style) -> list[Binding]:
    """Its slots and kept words, and the formulas that the reader would not have given."""
    read = learn(Style(style.example, style.table, style.title)).bindings if style.script else ()
    return [binding for binding in style.bindings if not (binding.formula and binding in read)]


def _journalled(job: _Job, items: Iterable[Item], workers: int) -> Iterator[Outcome]:
    """A report counts as done once its line is in the journal, which is after its file is whole."""
    styles = [style_text(style) for style in job.styles]
    settings = repr([version("reteller"), styles, job.format, job.columns, job.options]).encode()
    office = job.styles[0].example.file
    suffix = {"text": office.suffix if office else ".md"}.get(job.format, f".{job.format}")
    path, waiting = job.folder / JOURNAL, deque[tuple[str, Future[Outcome] | Outcome]]()
    done = _done(path)
    pool = ProcessPoolExecutor(
        workers, get_context("spawn"), _start, (styles, replace(job, styles=()))
    )

    def settled(leaving: int) -> Iterator[Outcome]:
        while len(waiting) > leaving:
            stamp, task = waiting.popleft()
            outcome = task if isinstance(task, Outcome) else task.result()
            if outcome.status != "kept":
                print(json.dumps(asdict(outcome) | {"input": stamp}), file=journal, flush=True)
            yield outcome

    try:
        with path.open("a", encoding="utf-8") as journal:
            for item in items:
                file, stamp = (
                    item.name + suffix,
                    hashlib.sha256(settings + item.content()).hexdigest()[:16],
                )
                is_kept = done.pop(file, None) == stamp and (job.folder / file).exists()
                waiting.append(
                    (stamp, Outcome(file, "kept") if is_kept else pool.submit(_run, item, file))
                )
                yield from settled(AHEAD * workers)
            yield from settled(0)
    finally:
        pool.shutdown(cancel_futures=True)


def _done(journal: Path) -> dict[str, str]:
    """Each written file, with the stamp of its input. A kill may have cut the last line short."""
    done: dict[str, str] = {}
    if journal.exists():
        with journal.open("r+b") as lines:
            whole = 0
            for line in lines:
                if not line.endswith(b"\n"):
                    lines.truncate(whole)
                    break
                whole += len(line)
                try:
                    entry = json.loads(line)
                    done[entry["file"]] = entry["input"] if entry["status"] == "written" else ""
                except (ValueError, LookupError, TypeError) as error:
                    raise InputError(f"{journal} is not a journal of reports: move it") from error
    return done


def _start(styles: Sequence[str], job: _Job) -> None:
    global _job
    signal(SIGINT, SIG_IGN)  # the main process ends the run, between reports
    Thread(target=_leave_with_parent, daemon=True).start()
    _job = replace(job, styles=[read_style(File("style.toml", text.encode())) for text in styles])


def _leave_with_parent() -> None:
    """A worker whose run was killed would wait for its next item for ever."""
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _run(item: Item, file: str) -> Outcome:
    return _job.run(item, file)
