"""Verdicts on a text's claims."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from reteller.documents.formats import Revision, Saveable
from reteller.language.spans import Edit, Span
from reteller.query.cast import Cast
from reteller.statements.claims import Passage, Reading
from reteller.tables.table import Cell, Table

Verdict = Literal["true", "false", "unsupported"]
CITED = 3  # cells that an explanation names; the rest are counted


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
    working: str = ""  # how the value comes from the cells: "9,850 − 11,100"
    formula: str = field(default="", compare=False)  # of a report's figure, as a style gives it
    origin: Span | None = field(default=None, compare=False, repr=False)  # in the example's prose
    slide: int | None = None  # of a deck, from 1

    @property
    def explanation(self) -> str:
        cells = [str(cell) for cell in self.cells[:CITED]]
        cells += [f"{len(self.cells) - CITED:,} more"] if len(self.cells) > CITED else []
        source = f"({'; '.join(cells)})" if cells else self.reason
        is_corrected = self.verdict == "false" and self.expected
        return f"the table says {self.expected} {source}".strip() if is_corrected else source


@dataclass(frozen=True)
class Check(Saveable):
    findings: list[Finding]
    table: Table | None = field(default=None, compare=False, repr=False)
    warnings: list[str] = field(default_factory=list)

    def count(self, verdict: Verdict) -> int:
        return sum(finding.verdict == verdict for finding in self.findings)

    def passes(self, *, strict: bool = False) -> bool:
        return not self.count("false") and not (strict and self.count("unsupported"))


def judge(reading: Reading, cast: Cast) -> Check:
    document, findings, remarks = reading.document, [], []
    for passage in reading.passages:
        for span, said in _verdicts(passage, cast):
            at = document.locate(span)
            text, slide = at.of(document.source), document.slide_at(span)
            findings.append(replace(said, start=at.start, end=at.end, text=text, slide=slide))
            if said.verdict != "true":
                remarks.append(Edit(span, f"{said.verdict}: {said.explanation}"))
    findings.sort(key=lambda finding: finding.start)
    return Check(document.source, findings, revision=Revision(document, remarks=remarks))


def _verdicts(passage: Passage, cast: Cast) -> Iterator[tuple[Span, Finding]]:
    """The findings are not yet placed."""
    unsupported = Finding(0, 0, "", "unsupported", reason="the table has no value for it")
    for claim in passage.claims:
        if value := claim.query.evaluate(cast):
            verdict: Verdict = "true" if claim.form.holds(value.content) else "false"
            if claim.is_substantive or verdict == "false":
                expected, cells = claim.form.expected(value.content), dict.fromkeys(value.cells)
                working = claim.query.working(cast)
                yield claim.span, Finding(0, 0, "", verdict, expected, tuple(cells), "", working)
        elif claim.is_substantive:
            yield claim.span, unsupported
    for span, reason in _narrowest_faults(passage).items():
        yield span, replace(unsupported, reason=reason)


def _narrowest_faults(passage: Passage) -> dict[Span, str]:
    """An unsupported clause is flagged at its figure, if it has one."""
    faults = {fault.span: fault.reason for fault in reversed(passage.faults)}
    return {
        span: reason
        for span, reason in faults.items()
        if not any(other != span and span.holds(other) for other in faults)
    }
