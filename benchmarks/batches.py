"""A batch of reports: two workers against one, and memory as the batch grows.

python benchmarks/batches.py
"""

from __future__ import annotations

import json
import random
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import reteller

BAKERY = Path(__file__).parents[1] / "examples" / "bakery"
SHOPS = ("Elm Street", "Mill Lane", "Quay")
RUNS = ((1_000, 2), (10_000, 2), (10_000, 1))  # reports, and workers


def table(draw: random.Random) -> str:
    sales = range(5_000, 25_000, 50)
    return json.dumps(
        [{"Shop": shop, "May": draw.choice(sales), "June": draw.choice(sales)} for shop in SHOPS]
    )


def measure(reports: int, workers: int) -> tuple[float, float, float]:
    """Seconds, and the peak megabytes of the main process and of a worker."""
    draw = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        with (lines := Path(folder) / "tables.jsonl").open("w") as file:
            file.writelines(table(draw) + "\n" for _ in range(reports))
        start = time.perf_counter()
        for outcome in reteller.write_batch(
            lines, BAKERY / "may.md", BAKERY / "may.csv", folder=f"{folder}/out", workers=workers
        ):
            if outcome.status != "written":
                raise AssertionError(outcome)
        seconds = time.perf_counter() - start
    main, worker = (
        resource.getrusage(who).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    return seconds, main, worker


def main() -> None:
    times = []
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        for reports, workers in RUNS:
            seconds, own, worker = fresh.submit(measure, reports, workers).result()
            memory = f"{own:.0f} MB, and {worker:.0f} MB a worker"
            print(f"{reports:>6,} reports on {workers}: {seconds:6.1f} s, {memory}", flush=True)
            times.append(seconds)
    print(f"two workers are {times[2] / times[1]:.2f} times as fast as one")


if __name__ == "__main__":
    main()
