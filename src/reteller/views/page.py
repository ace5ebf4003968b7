"""Results as one self-contained HTML page, on which each claim shows its cells."""

from __future__ import annotations

from collections.abc import Iterator

from jinja2 import Environment, PackageLoader

from reteller.claims.findings import Finding
from reteller.views.data import Result
from reteller.views.terminal import explanation
from reteller.writing.report import Report


def as_html(result: Result) -> str:
    templates = Environment(loader=PackageLoader("reteller.views"), autoescape=True)
    report = result if isinstance(result, Report) else None
    return templates.get_template("result.html").render(
        runs=_runs(result),
        doubts=[finding for finding in result.findings if finding.verdict != "true"],
        report=report,
        explanation=explanation,
    )


def _runs(result: Result) -> Iterator[tuple[str, Finding | None]]:
    """The text, cut at its findings. One that lies inside another is shown as part of it."""
    at = 0
    for finding in sorted(result.findings, key=lambda finding: (finding.start, -finding.end)):
        if finding.start >= at:
            yield result.text[at : finding.start], None
            yield finding.text, finding
            at = finding.end
    yield result.text[at:], None
