"""Results as lines of plain text."""

from __future__ import annotations

from collections.abc import Iterator

from reteller.reading.findings import Check
from reteller.writing.report import Report
from reteller.writing.styles.style import Style


def report_notes(report: Report, fill_with: str = "--set {}=…") -> Iterator[str]:
    """What the writer should know, beside the report itself."""
    for passage in report.left_out:
        remedy = f"; fill it with {fill_with.format(passage.slot)}" if passage.slot else ""
        yield f"left out{_on(passage.slide)}: “{passage.text}” ({passage.reason}{remedy})"
    for question in report.questions:
        yield f"question: {question}"
    for warning in report.warnings:
        yield f"warning: {warning}"


def _on(slide: int | None) -> str:
    return f" on slide {slide}" if slide else ""


def style_notes(style: Style) -> Iterator[str]:
    """What could not be bound, what is in doubt, and whether the style gives its example again."""
    prose, reasons = style.example.prose, {gap.slot: gap.reason for gap in style.unbound}
    for binding in (binding for binding in style.bindings if binding.slot):
        reason = f" ({reasons[binding.slot]})" if binding.slot in reasons else ""
        yield f"{binding.slot}: “{binding.span.of(prose)}”{reason}"
    for number, chart in enumerate(style.example.charts):
        if style.script and number not in style.script.plots:
            yield f"not bound: {chart.name}"
    for words, glosses in style.doubts:
        yield f"doubt: “{words}” was read as {glosses[0]}, but could be {' or '.join(glosses[1:])}"
    yield from (f"difference: {difference}" for difference in style.differences)
    yield from (f"warning: {warning}" for warning in (style.table.warnings if style.table else ()))
    if style.script and not style.differences:
        yield "proved: the style gives the example again from its own table"


def report_reasons(report: Report) -> Iterator[str]:
    """Why each row was chosen, and the cells behind each claim."""
    for choice in report.choices:
        yield f"chosen: {choice.row} {choice.reason}"
    for finding in report.findings:
        if finding.cells:
            said = " ".join(finding.text.split())
            yield f"source{_on(finding.slide)}: “{said}” {finding.explanation}"


def check_text(check: Check) -> str:
    """One finding a line, with its slide or its line:column, to which an editor can jump."""
    lines = []
    for finding in check.findings:
        line = check.text.count("\n", 0, finding.start) + 1
        column = finding.start - check.text.rfind("\n", 0, finding.start)
        said = " ".join(finding.text.split())
        place = f"slide {finding.slide}" if finding.slide else f"{line}:{column}"
        lines.append(f"{place} {finding.verdict}: “{said}” {finding.explanation}")
    counts = ", ".join(f"{check.count(v)} {v}" for v in ("true", "false", "unsupported"))
    return "\n".join([*lines, counts]) + "\n"
