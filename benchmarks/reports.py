"""Rewrite published reports, and check them as they are and with one figure altered.

    python benchmarks/reports.py CASES.jsonl.gz FOLDER

FOLDER/reports.jsonl gets the rewritten reports.
"""

from __future__ import annotations

import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from pairs import as_file, is_held_out
from scorers.reports import score

import reteller
from reteller.lab.lines import read_lines, write_lines
from reteller.lab.recaps.corpus import Record
from reteller.language.numbers import find_figures

DIGITS = re.compile(r"\d[\d,]*(?:\.(\d+))?")


def table_of(text: str) -> reteller.Table:
    return reteller.read_table(as_file(text))


def rewrite(case: Record) -> str:
    try:
        new, old = table_of(case["table"]), table_of(case["example_table"])
        titles = {"title": case.get("title"), "like_title": case.get("example_title")}
        return reteller.write(new, case["example_text"], old, **titles).text
    except reteller.RetellerError:
        return ""


def backed_figures(case: Record) -> Iterator[re.Match[str]]:
    at = 0
    for said, source in case["gold_numbers"]:
        pattern = re.compile(rf"(?<![\w.,]){re.escape(said)}(?!\d|[.,]\d)")
        if source in ("cell", "derived") and (found := pattern.search(case["gold_text"], at)):
            at = found.end()
            yield found


def finding_at(check: reteller.Check, start: int) -> reteller.Finding | None:
    return next((f for f in check.findings if f.start <= start < f.end), None)


def is_caught(text: str, figure: re.Match[str], table: reteller.Table) -> bool:
    """Raise the figure by 17%. It has to be called false, and the published value expected."""
    digits = DIGITS.search(text, figure.start())
    assert digits
    places, value = len(digits[1] or ""), Decimal(digits[0].replace(",", ""))
    wrong = max(round(value * Decimal("1.17"), places), value + Decimal(2).scaleb(-places))
    altered = f"{text[: digits.start()]}{wrong:{',' * (',' in digits[0])}f}{text[digits.end() :]}"
    finding = finding_at(reteller.check(altered, table), digits.start())
    published = next(f for f in find_figures(text) if f.span.end > digits.start())
    return bool(finding and finding.verdict == "false") and any(
        abs(abs(expected.value) - abs(published.value))
        <= Decimal(5).scaleb(-1 - min(expected.places, published.places))
        for expected in find_figures(finding.expected or "" if finding else "")
    )


def check_counts(case: Record, draw: random.Random) -> Counter[str]:
    table, text, figures = table_of(case["table"]), case["gold_text"], list(backed_figures(case))
    check = reteller.check(text, table)
    findings = (finding_at(check, figure.end() - 1) for figure in figures)
    counts: Counter[str] = Counter(finding.verdict if finding else "unread" for finding in findings)
    counts["figures"] = len(figures)
    if in_digits := [figure for figure in figures if DIGITS.search(figure[0])]:
        counts.update(altered=1, caught=is_caught(text, draw.choice(in_digits), table))
    return counts


def main(cases_path: str, folder: str) -> None:
    cases, draw = read_lines(Path(cases_path)), random.Random(0)
    written = [(rewrite(case), case) for case in cases]
    Path(folder).mkdir(parents=True, exist_ok=True)
    write_lines(Path(folder) / "reports.jsonl", ({"id": c["id"], "text": t} for t, c in written))
    counts = [check_counts(case, draw) for case in cases]
    for name, parts in (("all", (False, True)), ("held out", (True,))):
        print(name, score(pair for pair in written if is_held_out(pair[1]) in parts))
        n = sum(
            (n for n, case in zip(counts, cases, strict=True) if is_held_out(case) in parts),
            Counter(),
        )
        print(
            f"{name}: of {n['figures']} figures, {n['true'] / n['figures']:.1%} true and "
            f"{n['false'] / n['figures']:.1%} false; of {n['altered']} altered, "
            f"{n['caught'] / n['altered']:.1%} caught"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
