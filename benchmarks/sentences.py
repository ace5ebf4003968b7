"""True sentences with their tables, from HiTab and Logic2Text, and what each part is used for."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from pairs import as_file
from scorers.jobs import as_job

import reteller
from reteller.lab.lines import read_lines

Use = Literal["trials", "annotator", "ranker"]
# The ranker would trust the annotator too far on tables that the annotator was trained on.
USES: tuple[Use, ...] = ("trials", "annotator", "annotator", "ranker", "ranker")


def true_sentences(
    path: Path, use: Use | None = None
) -> Iterator[tuple[dict[str, Any], reteller.Table | None]]:
    """Each as a job, with its table if that can be read. A `use` takes its share of the tables."""
    tables: dict[str, reteller.Table | None] = {}
    for row in read_lines(path):
        if use in (None, USES[zlib.crc32(row["table_id"].encode()) % len(USES)]):
            if row["table"] not in tables:
                tables[row["table"]] = _table(row["table"])
            yield as_job(row), tables[row["table"]]


def _table(text: str) -> reteller.Table | None:
    try:
        return reteller.read_table(as_file(text))
    except reteller.TableError:
        return None
