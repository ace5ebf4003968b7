"""Check a report that was written from an example, and ask about what is surely false.

The checker goes by the new report's words, where the writer went by the example's values, so the
two seldom make the same mistake.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reteller.documents.formats import read_document
from reteller.errors import LimitError
from reteller.language.spans import Span
from reteller.query.nodes import Naming, formula_of
from reteller.query.parsing import parse_formula
from reteller.reading.findings import Finding
from reteller.statements.account import Fixed, Standing
from reteller.statements.claims import Claim
from reteller.statements.comparison import Comparison
from reteller.statements.date import Date
from reteller.statements.level import Level
from reteller.statements.name import Name
from reteller.statements.statement import Statement
from reteller.tables.table import Table
from reteller.writing.questions import question_on
from reteller.writing.report import Answer, Question, Report
from reteller.writing.script import Script, figure_of

PLAIN = Name | Date | Fixed | Standing
SURE = 0.9  # the probability of a reading that needs no second opinion


def objections(
    report: Report, script: Script, table: Table, title: str, trusted: Sequence[Span]
) -> Iterator[Question]:
    """`trusted` are the example's words that a user has bound, or that are already asked about."""
    if not report.findings or all(
        _is_beyond_doubt(own, script) for own in script.statements.values()
    ):
        return
    # Imported here, so that writing from a saved style starts without it.
    from reteller.reading.checking import read_for_checking

    try:
        reading, cast = read_for_checking(read_document(report.text), table, title)
    except LimitError:  # a list that was printed afresh may be longer than a sentence can be
        return
    printed = [own for own in report.findings if own.origin and own.verdict == "true"]
    for passage in reading.passages:
        claims = ((own, own.query.content(cast)) for own in passage.claims)
        false = [(c, value) for c, value in claims if value is not None and not c.form.holds(value)]
        for claim, content in false[:1]:
            at = reading.document.locate(claim.span)
            finding = next((own for own in printed if at.overlaps(Span(own.start, own.end))), None)
            if finding and finding.origin and not any(map(finding.origin.overlaps, trusted)):
                answers = [_as_written(finding, script), _as_checked(claim, content, table)]
                yield question_on(finding.origin, answers, script)


def _is_beyond_doubt(statements: Sequence[Statement], script: Script) -> bool:
    """Whether it has only figures that the reader is sure of, and words for their signs."""
    unsure = [doubt.words for doubt in script.doubts if doubt.readings[0][1] < SURE]
    told = [
        figure_of(own) if isinstance(own, Level | Comparison) else None
        for own in statements
        if not isinstance(own, PLAIN)
    ]
    return all(figure and not any(map(figure.overlaps, unsure)) for figure in told)


def _as_written(finding: Finding, script: Script) -> Answer:
    formula = finding.formula
    gloss = parse_formula(formula, script.table).gloss() if formula else "the example's table shows"
    return Answer(gloss, formula, finding.text)


def _as_checked(claim: Claim, content: object, table: Table) -> Answer:
    formula = formula_of(claim.figure, Naming(len(table.sheets) > 1)) if claim.figure else ""
    gloss = (claim.figure or claim.query).gloss()
    return Answer(gloss, formula, claim.form.expected(content) or "untrue")
