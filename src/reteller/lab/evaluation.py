"""`reteller evaluate`: the rows of a corpus say which task it is."""

from __future__ import annotations

from itertools import islice
from pathlib import Path
from typing import Any

from reteller.lab.lines import read_lines, split_path
from reteller.lab.recaps.experiments import recap_task
from reteller.lab.sentences.experiments import sentence_task
from reteller.lab.tasks import Task
from reteller.lab.texts.corpus import plain_files
from reteller.lab.texts.experiments import text_task


def task_in(folder: Path, split: str, model: Path | None, limit: int | None) -> Task[Any]:
    first = (
        {"source": ""} if plain_files(folder, split) else read_lines(split_path(folder, split))[0]
    )
    reader = text_task if "source" in first else sentence_task if "x" in first else recap_task
    task: Task[Any] = reader(folder, split, model)
    return task.only(islice(task.items, limit))
