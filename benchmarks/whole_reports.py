"""Write and check each job of some folders, and score the results.

    python benchmarks/whole_reports.py OUTPUTS FOLDER... [--check] [--answered] [--without-table]
        [--styles DIR]

OUTPUTS gets each report, with its notes. A job is written from its example and its old table or,
with --styles, from the style of its name. With --answered it is written again, as a user would who
picks, for each question on a figure, the answer that the expected report has.
"""

from __future__ import annotations

import argparse
import json
import re
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from pairs import options_of
from scorers.jobs import has, plain, read_jobs, score, score_checks

import reteller
from reteller.language.numbers import find_figures
from reteller.views.terminal import report_notes
from reteller.writing.corrections import Binding

Job = dict[str, Any]


def answers(report: reteller.Report, job: Job) -> Iterator[Binding]:
    expected = plain(job["expected"])
    for question in report.questions:
        # A spelled number is told from any other by the word after it.
        after = re.search(rf"{re.escape(question.text)}( \w+)", question.sentence)
        tail = after[1] if after and question.text.isalpha() else ""
        right = (a for a in question.answers if a.formula and has(expected, a.result + tail))
        answer = next(right, question.answers[0])
        is_a_figure = any(find_figures(question.text)) and any(find_figures(answer.result))
        if (
            answer is not question.answers[0]
            and is_a_figure
            and not answer.formula.startswith("those")
        ):
            yield Binding(question.origin, answer.formula)


def written(job: Job, asked: argparse.Namespace) -> tuple[str, int]:
    """The report, and how many questions it asks."""
    like = asked.styles / f"{job['name']}.toml" if asked.styles else job["example"]
    old = None if asked.styles or asked.without_table else job["old"]
    try:
        report = reteller.write(job["new"], like, old, **options_of(job))
        questions = len(report.questions)
        if asked.answered:
            style = reteller.learn(like, old).corrected(answers(report, job))
            report = reteller.write(job["new"], style, **options_of(job))
        text, notes = report.text, list(report_notes(report))
    except reteller.RetellerError as error:
        text, notes, questions = "", [f"error: {error}"], 0
    (asked.outputs / f"{job['name']}.md").write_text(text, "utf-8")
    (asked.outputs / f"{job['name']}.notes").write_text("".join(f"{n}\n" for n in notes), "utf-8")
    return text, questions


def findings(text: str, job: Job) -> list[tuple[int, int, str]]:
    check = reteller.check(text, job["new"], title=options_of(job).get("title"))
    return [(finding.start, finding.end, finding.verdict) for finding in check.findings]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("outputs", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--answered", action="store_true")
    parser.add_argument("--without-table", action="store_true")
    parser.add_argument("--styles", type=Path)
    asked = parser.parse_args()
    asked.outputs.mkdir(parents=True, exist_ok=True)
    for folder in asked.folders:
        jobs = list(read_jobs(folder))
        with ProcessPoolExecutor() as pool:
            texts, questions = zip(*pool.map(partial(written, asked=asked), jobs), strict=True)
        result = score(zip(texts, jobs, strict=True)) | {"questions": median(questions)}
        print(
            folder.name, json.dumps(result | (score_checks(findings, jobs) if asked.check else {}))
        )


if __name__ == "__main__":
    main()
