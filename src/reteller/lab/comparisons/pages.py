"""A comparison's results as a Markdown page: its table, claims, plot, training and case study."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from reteller.files import write_atomically
from reteller.lab.comparisons.plots import as_svg
from reteller.lab.comparisons.results import Finding, Results, Row
from reteller.lab.scores import Score

WIDTH = 96


def write_page(results: Results, path: Path) -> None:
    plot = path.with_suffix(".svg")
    if results.plot:
        write_atomically(plot, as_svg(results, *results.plot))
    write_atomically(path, page(results, plot.name).encode())


def page(results: Results, plot: str) -> str:
    setup = results.setup
    parts = [
        f"# {results.title}",
        "<!-- Generated from the results' JSON file. Don't edit. -->",
        textwrap.fill(
            f"Scores are of {setup.texts:,} {setup.split} inputs of `{setup.scored_on.name}`. "
            "Square brackets hold a 95% bootstrap interval, and the paper's figure is in italics. "
            f"The two are not on one scale, so compare the order of systems. {results.note}",
            WIDTH,
        ),
        table(results),
        f"`{results.signature}`",
    ]
    if results.plot:
        parts.append(f"![Each system's {results.plot[1]} against its {results.plot[0]}]({plot})")
    sections = [*_claims(results), *_seeds(results), *_training(results), *_case(results)]
    return "\n\n".join([*parts, *sections]) + "\n"


def table(results: Results) -> str:
    rows = (
        [row.label, *(_beside_the_papers(row, metric) for metric in results.metrics)]
        for row in results.systems.values()
    )
    missing = f"\n\nNot run: {'; '.join(results.missing)}." if results.missing else ""
    return _grid(["System", *results.metrics], rows) + missing


def _beside_the_papers(row: Row, metric: str) -> str:
    reported = f" *{row.reported[metric]:.1f}*" if metric in row.reported else ""
    return _interval(row.scores[metric]) + reported


def _claims(results: Results) -> Iterator[str]:
    if results.findings:
        yield "## The paper's claims"
        yield "The intervals are paired. They cover the choice of inputs, and not that of the seed."
        yield _grid(
            ["Claim", "System", "Over", "Metric", "Lead", "Verdict"],
            (_claim(finding, results) for finding in results.findings),
        )


def _claim(finding: Finding, results: Results) -> list[str]:
    ours, theirs = results.systems[finding.system], results.systems[finding.over]
    lead, metric = _interval(finding.lead, "+"), finding.metric
    if metric in ours.reported and metric in theirs.reported:
        lead += f" *{ours.reported[metric] - theirs.reported[metric]:+.1f}*"
    a, b = (row.by_seed.get(metric, [row.scores[metric].value]) for row in (ours, theirs))
    verdict = finding.verdict if min(a) > max(b) or max(a) < min(b) else "unclear"
    return [finding.subject, ours.label, theirs.label, metric, lead, verdict]


def _seeds(results: Results) -> Iterator[str]:
    if repeated := [row for row in results.systems.values() if row.by_seed]:
        yield "## By seed"
        yield "The scores above pool these seeds' texts. A claim is unclear if its seeds overlap."
        rows = (
            [row.label, *("; ".join(f"{v:.1f}" for v in row.by_seed[m]) for m in results.metrics)]
            for row in repeated
        )
        yield _grid(["System", *results.metrics], rows)


def _training(results: Results) -> Iterator[str]:
    trained = {row.label: row.training for row in results.systems.values() if row.training}
    if trained:
        yield "## Training"
        setup = results.setup
        yield f"Preset `{setup.preset}` and seed {setup.seed}, on `{setup.trained_on.name}`."
        rows = (
            [
                label,
                f"{t.examples:,}",
                f"{t.updates:,}",
                f"{t.minutes:.1f}",
                ", ".join(f"{n.removesuffix(' loss')} {v:.2f}" for n, v in t.held_out.items()),
                t.hardware,
            ]
            for label, t in trained.items()
        )
        yield _grid(
            ["System", "Examples", "Updates", "Minutes", "Held-out losses and scores", "Hardware"],
            rows,
        )


def _case(results: Results) -> Iterator[str]:
    if results.case:
        yield "## One input"
        yield "It is invented, so it has no output of a system known only by its published texts."
        outputs = [(r.label, r.case) for r in results.systems.values() if r.case is not None]
        for heading, text in [*results.case.items(), *outputs]:
            yield f"**{heading}**"
            lines = (part for line in text.splitlines() for part in textwrap.wrap(line, WIDTH))
            yield (
                "\n".join(f"    {line}" for line in lines) or "Nothing."
            )  # indented, it stays text


def _interval(score: Score, sign: str = "") -> str:
    return f"{score.value:{sign}z.1f} [{score.low:z.1f}, {score.high:z.1f}]"


def _grid(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    escaped = (" | ".join(cell.replace("|", r"\|") for cell in line) for line in lines)
    return "\n".join(f"| {line} |" for line in escaped)
