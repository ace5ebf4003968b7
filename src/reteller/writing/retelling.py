"""Write a report for any table: read, cast, realise, check."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from reteller.documents.document import Document
from reteller.documents.formats import Revision
from reteller.documents.markdown import read_markdown
from reteller.errors import InputError
from reteller.language.dates import find_periods
from reteller.language.spans import Edit, Span
from reteller.query.roles import Cast
from reteller.query.times import locate, own_period
from reteller.reading.findings import judge
from reteller.reading.reader import read_claims
from reteller.reading.scene import Evidence
from reteller.tables.table import Table
from reteller.writing.advice import disagreements, table_warnings
from reteller.writing.alignment import align
from reteller.writing.casting import Recast
from reteller.writing.corrections import moved_bindings, moved_by, undoing
from reteller.writing.listings import recast_cells, relisted, shared_part, table_within
from reteller.writing.realising import Given, Realiser
from reteller.writing.report import Report, Unsupported
from reteller.writing.supplied import Supplied, moved

RECENT_YEARS = 5  # without the example's table, an older date is taken for history and stays
BY_WORDS = "the example's own table wasn't given, so its figures were read by their words alone"


def retell(
    example: Document, old: Table | None, new: Table, supplied: Supplied, unsupported: Unsupported
) -> Report:
    """Without `old`, a table within the example stands in for it.

    If that is only a part of what the text tells, reading by words alone may keep more.
    """
    within = None if old else table_within(example)
    own = shared_part(within, new) if within else None
    is_partial = own and _measures(own) < _measures(new)
    options = [own, None] if is_partial else [old or own]
    reports = (_retold(example, table, new, supplied, unsupported) for table in options)
    return max(reports, key=lambda report: sum(f.verdict == "true" for f in report.findings))


def _measures(table: Table) -> int:
    return sum(len(sheet.columns) for sheet in table.sheets)


def _retold(
    example: Document, old: Table | None, new: Table, supplied: Supplied, unsupported: Unsupported
) -> Report:
    pairs = align(old or new, new, supplied.renames if old else {})
    if old:
        prepared, shift, listings = relisted(example, pairs)
    else:
        shift, listings = _bringing_up_to(example, new), []
        prepared = Revision(example, shift).reread() if shift else example
    supplied = replace(supplied, bindings=moved_bindings(supplied.bindings, shift))
    evidence = Evidence.PROOF if old else Evidence.NONE
    reading = read_claims(prepared, old or new, evidence, supplied.like_title, supplied.formulas)
    reading.warnings += [] if old else [BY_WORDS]
    for span, _ in supplied.formulas:
        if not any(claim.figure and claim.span.overlaps(span) for claim in reading.claims):
            raise InputError(f"“{span.of(prepared.prose)}” is no figure, so it takes no formula")
    row_numbers = recast_cells(reading, listings)
    cast = Recast(reading, pairs, supplied.period)
    given = Given(
        overrides=supplied.set_edits(prepared.prose),
        pins=[*supplied.pins(prepared.prose), *row_numbers],
        renames=supplied.title_edits(prepared.prose),
        dates=supplied.dates(reading),
        has_other_subject=cast.has_other_rows and not supplied.title,
    )
    report = _traced_back(Realiser(reading, cast, given, unsupported).run(), shift, example)
    warnings = [*report.warnings, *table_warnings(cast, report)]
    if not any(finding.verdict == "true" for finding in report.findings):
        warnings.append("nothing in the report comes from the table")
    elif not supplied.period:  # a checker would hold undated figures against the latest period
        reread = read_claims(read_markdown(report.text), new, Evidence.HINT, supplied.title)
        warnings += disagreements(report, judge(reread, Cast()))
    return replace(report, warnings=list(dict.fromkeys(warnings)))


def _traced_back(report: Report, shift: Sequence[Edit], example: Document) -> Report:
    """Origins are in the example as it was given."""
    move = moved_by(undoing(shift, example.prose))

    def back(origin: Span | None) -> Span | None:
        return move(origin) if origin else None

    return replace(
        report,
        findings=[replace(finding, origin=back(finding.origin)) for finding in report.findings],
        left_out=[replace(passage, origin=back(passage.origin)) for passage in report.left_out],
    )


def _bringing_up_to(example: Document, table: Table) -> list[Edit]:
    """Moves the example's periods on, so that its own is the table's latest."""
    mentions = [
        m for b in example.blocks for m in find_periods(example.prose, b.span) if not m.is_weekday
    ]
    sheet = next((sheet for sheet in table.sheets if sheet.periods), None)
    if not sheet:
        return []
    actual = [
        m for m in mentions if not ((found := locate(m, sheet)) and found[0] in sheet.forecasts)
    ]
    then = own_period(actual)
    now = sheet.latest(then) or sheet.latest()
    if not then or not now:
        return []
    recent = [
        m for m in actual if not m.has_year or then.end.year - m.period().end.year <= RECENT_YEARS
    ]
    return [Edit(m.span, moved(m, then, now)) for m in recent]
