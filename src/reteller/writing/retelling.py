"""Write a report for any table: read, cast, realise, check."""

from __future__ import annotations

from dataclasses import replace

from reteller.claims.findings import judge
from reteller.claims.reader import read_claims
from reteller.claims.roles import Cast
from reteller.claims.scene import Evidence
from reteller.claims.times import locate, own_period
from reteller.documents.document import Document
from reteller.documents.markdown import read_markdown
from reteller.language.dates import find_periods
from reteller.language.spans import Edit
from reteller.tables.table import Table
from reteller.writing.advice import disagreements, table_warnings
from reteller.writing.alignment import align
from reteller.writing.casting import Recast
from reteller.writing.realising import Given, Realiser
from reteller.writing.report import Report, Unsupported
from reteller.writing.supplied import Supplied, moved

RECENT_YEARS = 5  # without the example's table, an older date is taken for history and stays
BY_WORDS = "the example's own table wasn't given, so its figures were read by their words alone"


def retell(
    example: Document, old: Table | None, new: Table, supplied: Supplied, unsupported: Unsupported
) -> Report:
    pairs = align(old or new, new, supplied.renames if old else {})
    if old:
        reading = read_claims(example, old, Evidence.PROOF, supplied.like_title)
    else:
        example = _brought_up_to(example, new)
        reading = read_claims(example, new, Evidence.NONE, supplied.like_title)
        reading.warnings.append(BY_WORDS)
    cast = Recast(reading, pairs, supplied.period)
    given = Given(
        overrides=supplied.set_edits(example.prose),
        renames=supplied.title_edits(example.prose),
        dates=supplied.dates(reading),
        has_other_subject=cast.has_other_rows and not supplied.title,
    )
    report = Realiser(reading, cast, given, unsupported).run()
    warnings = [*report.warnings, *table_warnings(cast, report)]
    if not any(finding.verdict == "true" for finding in report.findings):
        warnings.append("nothing in the report comes from the table")
    elif not supplied.period:  # a checker would hold undated figures against the latest period
        reread = read_claims(read_markdown(report.text), new, Evidence.HINT, supplied.title)
        warnings += disagreements(report, judge(reread, Cast()))
    return replace(report, warnings=list(dict.fromkeys(warnings)))


def _brought_up_to(example: Document, table: Table) -> Document:
    """The example with its periods moved on, so that its own is the table's latest."""
    mentions = [
        m for b in example.blocks for m in find_periods(example.prose, b.span) if not m.is_weekday
    ]
    sheet = next((sheet for sheet in table.sheets if sheet.periods), None)
    if not sheet:
        return example
    actual = [
        m for m in mentions if not ((found := locate(m, sheet)) and found[0] in sheet.forecasts)
    ]
    then = own_period(actual)
    now = sheet.latest(then) or sheet.latest()
    if not then or not now:
        return example
    recent = [
        m for m in actual if not m.has_year or then.end.year - m.period().end.year <= RECENT_YEARS
    ]
    return read_markdown(example.apply([Edit(m.span, moved(m, then, now)) for m in recent])[0])
