"""Time and memory, beside a small language model that generates a report of the same length.

python benchmarks/speed.py        (needs transformers)
"""

from __future__ import annotations

import random
import re
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import reteller

PEER, TOKENS = "HuggingFaceTB/SmolLM2-135M-Instruct", 300
EXAMPLES = Path(__file__).parents[1] / "examples" / "basketball"
SYLLABLES = ["al", "bre", "cor", "dun", "el", "far", "glen", "hol", "kes", "lin"]
Job = Callable[[int], object]  # its argument varies the input, so that no run is helped by a cache


def town(number: int) -> str:
    return "".join(SYLLABLES[int(digit)] for digit in f"{number:03}").title() + "ton"


def report_job(rows: int, words: int, folder: Path) -> Job:
    """A table of `rows` by six years, and an example of `words` on it, read from files."""
    draw = random.Random(0)
    sales = [[draw.randrange(1_000, 90_000) for _ in range(7)] for _ in range(rows)]
    for name, first in (("old.csv", 0), ("new.csv", 1)):
        lines = [["Shop", *range(2019 + first, 2025 + first)]]
        lines += [[town(row), *figures[first : first + 6]] for row, figures in enumerate(sales)]
        (folder / name).write_text("".join(",".join(map(str, line)) + "\n" for line in lines))

    def sentence(row: int) -> str:
        then, now = sales[row][4:6]
        verb, change = "rose" if now > then else "fell", 100 * abs(now - then) / then
        move = f"{verb} {change:.1f}% to ${now:,}"
        return f"Sales in {town(row)} {move} in 2024, compared with ${then:,} in 2023."

    def job(seed: int) -> object:
        told = random.Random(seed).choices(range(rows), k=words // 14)
        report = reteller.write(
            folder / "new.csv", " ".join(map(sentence, told)), folder / "old.csv"
        )
        if report.left_out:
            raise AssertionError(report.left_out)
        return report

    return job


def recap_job() -> Job:
    first, *rest = (EXAMPLES / "recap.txt").read_text().split("\n\n")

    def renamed(text: str, names: str, seed: int) -> str:
        return re.sub(names, lambda found: town(seed * 100 + ord(found[0][0])) + "s", text)

    def job(seed: int) -> object:
        """About 330 words, the length of a RotoWire recap: the players' paragraphs three times."""
        surnames = "Halloran|Vance|Brandt|Rook|Whitlock"
        more = [renamed(text, surnames, 3 * seed + copy) for copy in range(3) for text in rest]
        like = renamed("\n\n".join([first, *more]), "Herons|Comets", seed + 500)
        return reteller.write(EXAMPLES / "game.json", like)

    return job


def measure(size: tuple[int, int] | None, runs: int) -> tuple[float, float]:
    """The median seconds of a warm run, and the process's peak megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        job = report_job(*size, Path(folder)) if size else recap_job()
        seconds = []
        for seed in range(runs + 1):
            start = time.perf_counter()
            job(seed)
            seconds.append(time.perf_counter() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return statistics.median(seconds[1:]), peak / (1e6 if sys.platform == "darwin" else 1e3)


def peer_seconds() -> float:
    from transformers import AutoModelForCausalLM, AutoTokenizer

    model = AutoModelForCausalLM.from_pretrained(PEER)
    prompt = AutoTokenizer.from_pretrained(PEER)("Write a sales report.", return_tensors="pt")
    model.generate(**prompt, max_new_tokens=5)
    start = time.perf_counter()
    model.generate(**prompt, min_new_tokens=TOKENS, max_new_tokens=TOKENS, do_sample=False)
    return time.perf_counter() - start


def main() -> None:
    cases = {
        "300 words, 600 cells": ((100, 300), 15),
        "300 words, 6,000 cells": ((1_000, 300), 5),
        "3,000 words, 600 cells": ((100, 3_000), 3),
        "300 words, 100,000 rows": ((100_000, 300), 1),
        "basketball recap": (None, 15),
    }
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        results = {name: fresh.submit(measure, *case).result() for name, case in cases.items()}
        for name, (seconds, megabytes) in results.items():
            print(f"{name:<26}{seconds:8.3f} s {megabytes:6.0f} MB", flush=True)
        peer = fresh.submit(peer_seconds).result()
    print(f"{PEER}, {TOKENS} tokens: {peer:.1f} s")
    for name in ("300 words, 600 cells", "basketball recap"):
        print(f"{name}: {peer / results[name][0]:.0f} times as fast")


if __name__ == "__main__":
    main()
