"""Fit the reader's weights, calibrate them, and save them in the package.

    python benchmarks/fit_ranker.py DATA [ROUNDS]

DATA holds the corpora that docs/models.md names. Some readings are built on those of other figures,
so each round searches again with the weights of the one before, the first with the packaged ones.
The temperatures come from a fit that leaves out a fifth of the cases.
"""

from __future__ import annotations

import json
import re
import sys
import zlib
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from decimal import Decimal
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from pairs import (
    JOBS,
    Case,
    as_file,
    invented_cases,
    is_held_out,
    job_cases,
    published_case,
    sentence_cases,
)
from restyled import restyled_cases
from sentences import true_sentences

import reteller
from reteller.documents.formats import read_document
from reteller.files import write_atomically
from reteller.lab.lines import read_lines
from reteller.lab.ranker.fitting import Text, as_text, calibrate, fit
from reteller.lab.ranker.supervision import Labelled, Pair, checked_texts, labelled_texts
from reteller.reading.search.ranker import WEIGHTS, Ranker, packaged_ranker
from reteller.tables.turning import turned_for, turned_like
from reteller.writing.supplied import Supplied

FITTED = ("periods", "varied", "subjects", "sports", "rounds/*")
SENTENCES = {"hitab": 1500, "logic2text": 900}
NUMBER = r"\d+(?:\.\d+)?"


class TrueText(NamedTuple):
    name: str
    text: str
    table: Any
    title: str
    known: frozenset[Decimal] = frozenset()  # figures that its labels trace to the table


def family(name: str) -> str:
    """Cases that share their wording or their table are left out together."""
    return re.sub(r"-(fy)?\d{4}.*| again.*", "", name)


def training_cases(data: Path) -> list[Case | TrueText]:
    folders = [folder for pattern in FITTED for folder in sorted(JOBS.glob(pattern))]
    whole = [case for folder in folders for case in job_cases(folder)]
    whole += job_cases(data / "series", is_exact=False)
    short = (row for row in read_lines(data / "reports/cases.jsonl.gz") if not is_held_out(row))
    return [
        *whole,
        *(TrueText(c.name, c.expected, c.new, c.options.get("title", "")) for c in whole),
        *restyled_cases(),
        *map(published_case, short),
        *[*sentence_cases()] * 3,  # few, and each of a kind that the reports seldom have
        *invented_cases(1000),
        *(own for name, most in SENTENCES.items() for own in islice(_sentences(data, name), most)),
    ]


def _sentences(data: Path, corpus: str) -> Iterator[TrueText]:
    """HiTab links a sentence to its cells' values, and a logical form ends with its result."""
    known: dict[tuple[str, ...], set[Decimal]] = {}
    for job, _ in true_sentences(data / f"statements/{corpus}/train.jsonl.gz", "ranker"):
        traced = [link["value"] for link in job.get("links", ()) if link["kind"] == "quantity"]
        traced += job.get("answer") or job["logical_form"].split(";")[-1:]
        key = (job["table_id"], job["expected"], job["table"], job["title"])
        known.setdefault(key, set()).update(map(Decimal, re.findall(NUMBER, str(traced))))
    for (name, text, table, title), values in known.items():
        if re.search(r"\d", text):
            yield TrueText(name, text, as_file(table), title, frozenset(values))


def _labelled(case: Case | TrueText, ranker: Ranker) -> Iterator[Labelled]:
    if isinstance(case, TrueText):
        text, table = read_document(case.text), reteller.read_table(case.table)
        return checked_texts(text, turned_for(table, text.prose), case.title, ranker, case.known)
    supplied = Supplied(*(case.options.get(key) or "" for key in ("title", "like_title")))
    example, expected = read_document(case.example), read_document(case.expected)
    old = turned_for(reteller.read_table(case.old), example.prose)
    new = turned_like(reteller.read_table(case.new), old)
    return labelled_texts(
        Pair(case.name, example, old, expected, new, supplied, case.is_exact), ranker
    )


def texts_of(case: Case | TrueText, weights: dict[str, float]) -> list[Text]:
    try:
        return [as_text(own) for own in _labelled(case, Ranker(weights, {})) if own]
    except reteller.TableError:  # a few of the published tables can't be read
        return []


def searched(cases: list[Case | TrueText], weights: dict[str, float]) -> list[tuple[str, Text]]:
    """Each reading of each case, with its family."""
    with ProcessPoolExecutor() as pool:
        found = pool.map(partial(texts_of, weights=weights), cases, chunksize=4)
        return [(family(c.name), text) for c, own in zip(cases, found, strict=True) for text in own]


def calibrated(texts: list[tuple[str, Text]]) -> Ranker:
    is_left_out = [zlib.crc32(name[::-1].encode()) % 5 == 0 for name, _ in texts]
    most, rest = (
        [text for (_, text), is_out in zip(texts, is_left_out, strict=True) if is_out == side]
        for side in (False, True)
    )
    with ProcessPoolExecutor() as pool:
        (weights, _), (trial, _) = pool.map(fit, [most + rest, most])
    return Ranker(weights, calibrate(trial, rest))


def save(ranker: Ranker) -> None:
    stored = {"temperatures": ranker.temperatures, "weights": ranker.weights}
    write_atomically(WEIGHTS, f"{json.dumps(stored, indent=0, ensure_ascii=False)}\n".encode())


def main(data: str, rounds: str = "1") -> None:
    cases, ranker = training_cases(Path(data)), packaged_ranker()
    for _ in range(int(rounds)):
        ranker = calibrated(texts := searched(cases, dict(ranker.weights)))
        print(f"{len(texts)} texts, {len(ranker.weights)} weights, {ranker.temperatures}")
    save(ranker)


if __name__ == "__main__":
    main(*sys.argv[1:])
