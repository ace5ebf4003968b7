"""Reports with their tables and their successors: folders of jobs, and files of short cases."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from invented import invented_pairs
from scorers.jobs import read_jobs

import reteller
from reteller.lab.lines import read_lines

JOBS = Path(__file__).parent / "jobs"
FLAGS = {"--period": "period", "--title": "title", "--like-title": "like_title"}


class Case(NamedTuple):
    name: str
    example: str
    old: Any
    expected: str
    new: Any
    options: dict[str, Any]  # of `write`
    is_exact: bool = True  # the expected text changes only what the table does


def options_of(job: dict[str, Any]) -> dict[str, Any]:
    flags = list(zip(job["args"][::2], job["args"][1::2], strict=True))
    replacements = dict(value.split("=", 1) for flag, value in flags if flag == "--set")
    options = {FLAGS[flag]: value for flag, value in flags if flag in FLAGS}
    return options | ({"replacements": replacements} if replacements else {})


def job_cases(folder: Path, *, is_exact: bool = True) -> Iterator[Case]:
    for job in read_jobs(folder):
        texts = job["example"], job["old"], job["expected"], job["new"]
        yield Case(job["name"], *texts, options_of(job), is_exact)


def as_file(text: str) -> reteller.File:
    return reteller.File("table.csv", text.encode())


def sentence_cases() -> Iterator[Case]:
    for number, row in enumerate(read_lines(JOBS / "sentences.jsonl")):
        old, new = as_file(row["like_table"]), as_file(row["table"])
        yield Case(f"sentence {number}", row["like"], old, row["expected"], new, {})


def invented_cases(count: int) -> Iterator[Case]:
    for number, (example, old, expected, new) in enumerate(invented_pairs(count)):
        yield Case(f"invented {number}", example, as_file(old), expected, as_file(new), {})


def is_held_out(case: dict[str, Any]) -> bool:
    """A third of the published short cases, by family, are never fitted to."""
    return zlib.crc32(str(case["family"]).encode()) % 3 == 0


def published_case(row: dict[str, Any]) -> Case:
    old, new = as_file(row["example_table"]), as_file(row["table"])
    titles = {"title": row.get("title"), "like_title": row.get("example_title")}
    is_exact = row["masked_similarity"] == 1
    return Case(row["id"], row["example_text"], old, row["gold_text"], new, titles, is_exact)
