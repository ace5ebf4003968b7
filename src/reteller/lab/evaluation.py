"""`reteller evaluate`: the rows of a corpus say which task it is."""

from __future__ import annotations

from itertools import islice
from pathlib import Path
from typing import Any

from reteller.errors import InputError
from reteller.lab.lines import read_lines, split_path
from reteller.lab.recaps.experiments import recap_task
from reteller.lab.sentences.experiments import sentence_task
from reteller.lab.tasks import Task
from reteller.lab.texts.corpus import plain_files
from reteller.lab.texts.experiments import text_task


def task_in(
    folder: Path, split: str, model: Path | None, limit: int | None, opening: int | None = None
) -> Task[Any]:
    """`opening` is for games: see `recap_task`."""
    first = (
        {"source": ""} if plain_files(folder, split) else read_lines(split_path(folder, split))[0]
    )
    task: Task[Any]
    if "source" not in first and "x" not in first:
        task = recap_task(folder, split, model, opening)
    elif opening:
        raise InputError(f"only recaps are cut to an opening, and {folder} holds no games")
    else:
        task = (text_task if "source" in first else sentence_task)(folder, split, model)
    return task.only(islice(task.items, limit))
