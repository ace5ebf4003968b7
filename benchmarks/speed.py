"""Time and memory, beside a small language model that generates as much text, and beside pandas.

python benchmarks/speed.py        (needs transformers and pandas)
"""

from __future__ import annotations

import random
import re
import resource
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import reteller

PEER, TOKENS = "HuggingFaceTB/SmolLM2-135M-Instruct", 300
EXAMPLES = Path(__file__).parents[1] / "examples" / "basketball"
MOST_RUNS = 41
STYLES = Path(__file__).parents[1] / "tests" / "cases" / "styles"
JOBS = Path(__file__).parent / "jobs" / "periods"
SYLLABLES = ["al", "bre", "cor", "dun", "el", "far", "glen", "hol", "kes", "lin"]
Job = Callable[[int], object]  # its argument varies the input, so that no run is helped by a cache


def town(number: int) -> str:
    return "".join(SYLLABLES[int(digit)] for digit in f"{number:03}").title() + "ton"


def report_job(rows: int, words: int, folder: Path, *, is_saved: bool = False) -> Job:
    """A table of `rows` by six years, and an example of `words` on it, read from files.

    A saved style is opened once, as a program that writes many reports would.
    """
    draw = random.Random(0)
    sales = [[draw.randrange(1_000, 90_000) for _ in range(6)] for _ in range(rows)]

    def save(name: str, first: int, figures: list[list[int]]) -> None:
        lines = [
            ["Shop", *range(first, first + 6)],
            *([town(n), *f] for n, f in enumerate(figures)),
        ]
        (folder / name).write_text("".join(",".join(map(str, line)) + "\n" for line in lines))

    save("old.csv", 2019, sales)
    for seed in range(MOST_RUNS + 1):
        save(f"{seed}.csv", 2020, [[*own[1:], draw.randrange(1_000, 90_000)] for own in sales])

    def sentence(row: int) -> str:
        then, now = sales[row][4:6]
        verb, change = "rose" if now > then else "fell", 100 * abs(now - then) / then
        move = f"{verb} {change:.1f}% to ${now:,}"
        return f"Sales in {town(row)} {move} in 2024, compared with ${then:,} in 2023."

    def example(seed: int) -> str:
        return " ".join(map(sentence, random.Random(seed).choices(range(rows), k=words // 14)))

    if not is_saved:
        return lambda seed: whole(folder / f"{seed}.csv", example(seed), folder / "old.csv")
    reteller.learn(example(0), folder / "old.csv").save(folder / "style.toml")
    style = reteller.learn(folder / "style.toml")
    return lambda seed: whole(folder / f"{seed}.csv", style)


def styles_job(_: Path) -> Job:
    """Each of the corrected styles in turn, on its job's new table."""
    styles = {path.stem: reteller.learn(path) for path in sorted(STYLES.glob("*.toml"))}
    pairs = [(next((JOBS / name).glob("new*")), style) for name, style in styles.items()]
    for pair in pairs:
        reteller.write(*pair)
    return lambda seed: reteller.write(*pairs[seed % len(pairs)])


def whole(*arguments: Any) -> reteller.Report:
    report = reteller.write(*arguments)
    if report.left_out:
        raise AssertionError(report.left_out)
    return report


def export_job(rows: int, folder: Path, *, is_pandas: bool = False) -> Job:
    """An export of `rows` orders, and a report on it from an example and an export as large."""
    draw, totals = random.Random(0), Counter[str]()
    for name, month in (("new.csv", 6), ("old.csv", 5)):
        totals.clear()
        with (folder / name).open("w") as file:
            print("Order ID,Date,Region,Product,Amount", file=file)
            for order in range(rows):
                day, region = f"2025-{month:02}-{draw.randint(1, 30):02}", town(draw.randrange(6))
                product, amount = town(draw.randrange(100, 140)), draw.randrange(5, 900)
                totals[region] += amount
                print(order + month * rows, day, region, product, amount, sep=",", file=file)
    (leader, most), (second, fewer), *_ = totals.most_common()
    like = (
        f"We took {rows:,} orders in May, worth ${totals.total():,}. "
        f"{leader} led with ${most:,}, followed by {second} with ${fewer:,}."
    )
    if not is_pandas:
        return lambda _: whole(folder / "new.csv", like, folder / "old.csv")
    import pandas

    return lambda _: pandas.read_csv(folder / "new.csv").groupby("Region")["Amount"].sum()


def recap_job(_: Path) -> Job:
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


def measure(make: Callable[[Path], Job], runs: int) -> tuple[float, float]:
    """The median seconds of a warm run, and the process's peak megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        job = make(Path(folder))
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
        "a job's style": (styles_job, 26),
        "from a style": (partial(report_job, 100, 300, is_saved=True), MOST_RUNS),
        "from the example": (partial(report_job, 100, 300), 15),
        "ten times the rows": (partial(report_job, 1_000, 300), 5),
        "ten times the text": (partial(report_job, 100, 3_000), 3),
        "basketball recap": (recap_job, 15),
        "20,000 orders": (partial(export_job, 20_000), 5),
        "200,000 orders": (partial(export_job, 200_000), 3),
        "pandas, on those": (partial(export_job, 200_000, is_pandas=True), 5),
    }
    seconds = {}
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        for name, case in cases.items():
            seconds[name], megabytes = fresh.submit(measure, *case).result()
            print(f"{name:<20}{seconds[name]:9.4f} s {megabytes:6.0f} MB", flush=True)
        seconds[PEER] = fresh.submit(peer_seconds).result()
    ratios = [
        (PEER, "a job's style"),
        *((PEER, name) for name in ("from a style", "from the example", "basketball recap")),
        ("ten times the rows", "from the example"),
        ("200,000 orders", "20,000 orders"),
        ("200,000 orders", "pandas, on those"),
    ]
    for slower, faster in ratios:
        print(f"{slower} / {faster}: {seconds[slower] / seconds[faster]:.1f}")


if __name__ == "__main__":
    main()
