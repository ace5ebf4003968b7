"""Check published texts that are true of their tables, as they are and with mistakes planted.

python benchmarks/true_texts.py DATA sentences     HiTab's and Logic2Text's valid sentences
python benchmarks/true_texts.py DATA series        each series, with a ranker not fitted to it
"""

from __future__ import annotations

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from fit_ranker import family, searched, training_cases
from pairs import options_of
from scorers.jobs import read_jobs, score_checks
from sentences import true_sentences

import reteller
from reteller.documents.formats import read_document
from reteller.lab.ranker.fitting import fit
from reteller.reading.checking import check_text
from reteller.reading.search.ranker import Ranker, packaged_ranker

Job = dict[str, Any]


def findings(text: str, job: Job, rankers: dict[str, Ranker]) -> list[tuple[int, int, str]]:
    """A table that can't be read confirms and catches nothing."""
    if not job["read"]:
        return []
    ranker = rankers.get(family(job["name"]))
    check = check_text(read_document(text), job["read"], job["title"], ranker)
    return [(finding.start, finding.end, finding.verdict) for finding in check.findings]


def corpus_score(path: Path) -> dict[str, float]:
    jobs = [job | {"read": table} for job, table in true_sentences(path)]
    return score_checks(partial(findings, rankers={}), jobs)


def sentences(data: Path) -> None:
    paths = [data / "statements" / name / "valid.jsonl.gz" for name in ("hitab", "logic2text")]
    with ProcessPoolExecutor() as pool:
        for path, result in zip(paths, pool.map(corpus_score, paths), strict=True):
            print(path.parent.name, json.dumps(result))


def series(data: Path) -> None:
    jobs = [
        job | {"read": reteller.read_table(job["new"]), "title": options_of(job).get("title", "")}
        for job in read_jobs(data / "series")
    ]
    packaged, names = packaged_ranker(), sorted({family(job["name"]) for job in jobs})
    texts = searched(training_cases(data), dict(packaged.weights))
    with ProcessPoolExecutor() as pool:
        fits = pool.map(fit, ([text for own, text in texts if own != name] for name in names))
        rankers = {
            n: Ranker(w, packaged.temperatures) for n, (w, _) in zip(names, fits, strict=True)
        }
    print("series", json.dumps(score_checks(partial(findings, rankers=rankers), jobs)))


if __name__ == "__main__":
    {"sentences": sentences, "series": series}[sys.argv[2]](Path(sys.argv[1]))
