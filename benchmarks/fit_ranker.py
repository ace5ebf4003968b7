"""Fit the reader's weights, and save them in the package.

    python benchmarks/fit_ranker.py CASES.jsonl.gz SERIES [ROUNDS]

It is fitted on the jobs of benchmarks/jobs but for those in `unseen`, on the published series, on
two thirds of the published short cases, and on invented pairs. Some readings are built on those of
other figures, so each round searches again with the weights of the one before, the first with none.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from pairs import JOBS, Case, invented_cases, is_held_out, job_cases, published_case, sentence_cases

import reteller
from reteller.documents.formats import read_document
from reteller.files import write_atomically
from reteller.lab.lines import read_lines
from reteller.lab.ranker.fitting import Text, as_text, fit
from reteller.lab.ranker.standing import Sample, fit_standing, kept_samples, labelled_sample
from reteller.lab.ranker.supervision import Pair, labelled_texts
from reteller.reading import standing
from reteller.reading.search.ranker import WEIGHTS, Ranker
from reteller.writing.supplied import Supplied


def training_cases(short_cases: Path, series: Path) -> list[Case]:
    folders = [path for path in sorted(JOBS.iterdir()) if path.is_dir() and path.name != "unseen"]
    rows = [row for row in read_lines(short_cases) if not is_held_out(row)]
    return [
        *(case for folder in folders for case in job_cases(folder)),
        *job_cases(series, is_exact=False),
        *map(published_case, rows),
        *sentence_cases(),
        *invented_cases(300),
    ]


def texts_of(case: Case, weights: dict[str, float]) -> list[Text]:
    titles = (case.options.get(key) or "" for key in ("title", "like_title"))
    example, expected = read_document(case.example), read_document(case.expected)
    try:
        old, new = reteller.read_table(case.old), reteller.read_table(case.new)
        pair = Pair(case.name, example, old, expected, new, Supplied(*titles), case.is_exact)
        return [as_text(labelled) for labelled in labelled_texts(pair, Ranker(weights)) if labelled]
    except reteller.TableError:  # a few of the published tables can't be read
        return []


def standing_samples(cases: list[Case]) -> Iterator[Sample]:
    for line in (JOBS / "standing.tsv").read_text("utf-8").splitlines():
        label, sentence = line.split("\t")
        yield from labelled_sample(read_document(sentence), is_standing=label == "standing")
    for case in cases:
        if isinstance(case.old, Path) and case.is_exact:
            texts = map(read_document, (case.example, case.expected))
            with suppress(reteller.TableError):
                yield from kept_samples(*texts, reteller.read_table(case.old))


def save(path: Path, weights: dict[str, float]) -> None:
    stored = json.dumps(weights, indent=0, ensure_ascii=False)
    write_atomically(path, f"{stored}\n".encode())


def main(
    short_cases: str, series: str, rounds: str = "2", weights: dict[str, float] | None = None
) -> None:
    cases, weights = training_cases(Path(short_cases), Path(series)), weights or {}
    save(standing.WEIGHTS, fit_standing(list(standing_samples(cases))))
    for _ in range(int(rounds)):
        with ProcessPoolExecutor() as pool:
            found = pool.map(partial(texts_of, weights=weights), cases, chunksize=2)
            texts = [text for own in found for text in own]
        weights, loss = fit(texts)
        print(f"{len(cases)} pairs, {len(texts)} texts, {len(weights)} weights, loss {loss:.3f}")
    save(WEIGHTS, weights)


if __name__ == "__main__":
    main(*sys.argv[1:])
