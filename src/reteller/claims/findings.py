"""Verdicts on a text's claims."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from reteller.claims.claim import Passage, Reading
from reteller.claims.roles import Cast
from reteller.language.spans import Span
from reteller.tables.table import Cell

Verdict = Literal["true", "false", "unsupported"]


@dataclass(frozen=True)
class Finding:
    """`start` and `end` are character offsets of `text`. `expected` is what the table says."""

    start: int
    end: int
    text: str
    verdict: Verdict
    expected: str | None = None
    cells: tuple[Cell, ...] = ()
    reason: str = ""  # why it is unsupported


@dataclass(frozen=True)
class Check:
    text: str
    findings: list[Finding]

    def count(self, verdict: Verdict) -> int:
        return sum(finding.verdict == verdict for finding in self.findings)

    def passes(self, *, strict: bool = False) -> bool:
        return not self.count("false") and not (strict and self.count("unsupported"))


def judge(reading: Reading, cast: Cast) -> Check:
    document, findings = reading.document, []

    def add(
        span: Span, verdict: Verdict, expected: str | None, cells: tuple[Cell, ...], reason: str
    ) -> None:
        at = document.locate(span)
        findings.append(Finding(*at, at.of(document.source), verdict, expected, cells, reason))

    for passage in reading.passages:
        for claim in passage.claims:
            if value := claim.expression.evaluate(cast):
                holds, cells = claim.form.holds(value.content), tuple(dict.fromkeys(value.cells))
                if claim.is_substantive or not holds:
                    add(
                        claim.span,
                        "true" if holds else "false",
                        claim.form.expected(value.content),
                        cells,
                        "",
                    )
            elif claim.is_substantive:
                add(claim.span, "unsupported", None, (), "the table has no value for it")
        for span, reason in _narrowest_faults(passage).items():
            add(span, "unsupported", None, (), reason)
    return Check(document.source, sorted(findings, key=lambda finding: finding.start))


def _narrowest_faults(passage: Passage) -> dict[Span, str]:
    """An unsupported clause is flagged at its figure, if it has one."""
    faults = {fault.span: fault.reason for fault in reversed(passage.faults)}
    return {
        span: reason
        for span, reason in faults.items()
        if not any(other != span and span.holds(other) for other in faults)
    }
