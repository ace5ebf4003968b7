"""Write a report for any table: read the example unless that is done, cast, and realise."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import starmap

from reteller.documents.document import Document
from reteller.documents.formats import Revision
from reteller.language.dates import find_periods
from reteller.language.periods import Period
from reteller.language.spans import Edit, Span
from reteller.query.locating import locate, own_period
from reteller.reading.evidence import Evidence, Witness
from reteller.tables.matches.reshaping import MatchTable
from reteller.tables.table import Sheet, Table
from reteller.writing.alignment import SheetPair, align, align_matches
from reteller.writing.casting import Recast
from reteller.writing.corrections import moved_bindings, moved_by, undoing
from reteller.writing.exhibits.exhibits import Exhibits
from reteller.writing.exhibits.inner_tables import (
    added_cells,
    relisted,
    relisted_statements,
    row_numbers,
    shared_part,
    table_within,
)
from reteller.writing.learning import read_script
from reteller.writing.questions import questions_for, too_doubtful
from reteller.writing.realising import Given, Realiser, Realising
from reteller.writing.rechecking import objections
from reteller.writing.report import Report, Unsupported
from reteller.writing.script import Script
from reteller.writing.subjects.changes import subject_changes, subject_of
from reteller.writing.subjects.dates import moved_dates, moved_days
from reteller.writing.subjects.leftovers import departed, local_colour, names_in_the_news
from reteller.writing.subjects.renaming import subject_edits
from reteller.writing.supplied import Supplied, moved
from reteller.writing.warnings import table_warnings

RECENT_YEARS = 5  # without the example's table, an older date is taken for history and stays
BY_WORDS = "the example's own table wasn't given, so its figures were read by their words alone"
BY_HISTORY = "the example's own table wasn't given, so it was read against the new table's {}"


def retell(
    example: Document,
    old: Table | None,
    new: Table,
    supplied: Supplied,
    unsupported: Unsupported,
    *,
    realiser: Realising = Realiser,
) -> Report:
    """Without `old`, a table within the example stands in for it.

    If that is only a part of what the text tells, reading against the new table may keep more.
    """
    within = None if old else table_within(example)
    own = shared_part(within, new) if within else None
    is_partial = own and _measures(own) < _measures(new)
    options = [own, None] if is_partial else [old or own]
    reports = (_retold(example, table, new, supplied, unsupported, realiser) for table in options)
    return max(reports, key=lambda report: sum(f.verdict == "true" for f in report.findings))


def _measures(table: Table) -> int:
    return sum(len(sheet.columns) for sheet in table.sheets)


def _retold(
    example: Document,
    old: Table | None,
    new: Table,
    supplied: Supplied,
    unsupported: Unsupported,
    realiser: Realising,
) -> Report:
    if old:
        script = read_script(
            example, Witness(old, Evidence.PROOF), supplied.like_title, supplied.bindings
        )
        return write_from(script, new, supplied, unsupported, recheck=True, realiser=realiser)
    # Imported here, so that writing from a saved style starts without it.
    from reteller.reading.charts.binding import bind_charts

    shift, then = _dates_brought_forward(example, new)
    witness = Witness(new, Evidence.PARTIAL, then)
    plots = bind_charts(example, witness)
    kept = [chart.titles for number, chart in enumerate(example.charts) if number not in plots]
    shift = [edit for edit in shift if not any(titles.holds(edit.span) for titles in kept)]
    prepared = Revision(example, shift).reread() if shift else example
    supplied = replace(supplied, bindings=moved_bindings(supplied.bindings, shift))
    script = read_script(prepared, witness, supplied.like_title, supplied.bindings, plots)
    report = write_from(script, new, supplied, unsupported, align(new, new, {}), realiser=realiser)
    label = next((s.periods[then].text for s in new.sheets if then and then in s.periods), "")
    warnings = [BY_HISTORY.format(label) if label else BY_WORDS, *report.warnings]
    return _traced_back(replace(report, warnings=warnings), shift, example)


def write_from(
    script: Script,
    new: Table,
    supplied: Supplied,
    unsupported: Unsupported,
    pairs: Mapping[Sheet, SheetPair] | None = None,
    *,
    recheck: bool = False,
    realiser: Realising = Realiser,
) -> Report:
    if is_a_match := isinstance(script.table, MatchTable):
        new, pairs = align_matches(script.table, new)
    changes = subject_changes(script.example.prose, script.table, new, supplied)
    subject = subject_of(script.example, script.table, changes, supplied)
    example, pairs = script.example, pairs or align(script.table, new, changes)
    original = script
    document, shift, listings = relisted(
        example, script.table, pairs if script.table is not new else {}
    )
    if listings:
        statements = relisted_statements(script.statements, example, document, listings, shift)
        doubts = [
            d._replace(words=span) for d in script.doubts if (span := moved_by(shift)(d.words))
        ]
        script = replace(script, example=document, statements=statements, doubts=doubts)
        supplied = replace(supplied, bindings=moved_bindings(supplied.bindings, shift))
    reading = script.reading
    cast = Recast([c.query for c in reading.claims], script.before, pairs, new, supplied.period)
    has_other_subject = any(pair.is_of_another_subject for pair in pairs.values())
    withheld = list(too_doubtful(script, cast)) if recheck else []
    exhibits = Exhibits(original, script, cast, supplied)
    renames = [
        *subject_edits(document.prose, changes, new, subject),
        *supplied.title_edits(document.prose),
    ]
    undated = [mention for passage in reading.passages for mention in passage.undated]
    foreign = list(local_colour(reading, renames, new)) if subject or supplied.title else []
    if has_other_subject and not is_a_match:
        names = departed(reading, script.table, new)
        foreign += (name for name in names if not any(e.span.overlaps(name) for e in renames))
    if script.table is new and not is_a_match and _is_of_a_contest(example, new):
        foreign += names_in_the_news(reading, new)
    days = {} if supplied.period or is_a_match else moved_days(document.prose, pairs.values())
    given = Given(
        overrides=supplied.set_edits(document.prose),
        pins=[*row_numbers(document, example), *exhibits.pins],
        renames=[*renames, *starmap(Edit, days.items())],
        foreign=foreign,
        dates=days | moved_dates(undated, script.table, new) | supplied.dates(reading),
        has_other_subject=has_other_subject and not (supplied.title or subject),
        withheld=withheld,
        charts=exhibits.pieces,
    )
    report = exhibits.added_to(realiser(reading, cast, given, unsupported, script.before).run())
    warnings = [*report.warnings, *table_warnings(cast, report)]
    if not any(finding.verdict == "true" for finding in report.findings):
        warnings.append("nothing in the report comes from the table")
    questions = list(questions_for(script, cast, report, withheld))
    # The checker reads a text as of the latest period, and by the table's own layout.
    if recheck and not supplied.period and not is_a_match:
        trusted = [*(b.span for b in supplied.bindings), *(q.origin for q in questions if q.origin)]
        questions += objections(report, script, new, supplied.title, trusted)
    added = list(added_cells(document, listings))
    left_out = [
        next((replace(own, text=t) for s, t in added if own.origin and s.holds(own.origin)), own)
        for own in report.left_out
    ]
    warnings = list(dict.fromkeys(warnings))
    report = replace(report, warnings=warnings, questions=questions, left_out=left_out)
    return _traced_back(report, shift, example)


def _is_of_a_contest(example: Document, new: Table) -> bool:
    # Imported here, so that writing from a saved style starts without it.
    from reteller.reading.matches.recognising import tells_of_a_contest

    return tells_of_a_contest(new, example.prose)


def _traced_back(report: Report, shift: Sequence[Edit], example: Document) -> Report:
    """The report with its origins in the example as it was given, before the edits of `shift`."""
    if not shift:
        return report
    move = moved_by(undoing(shift, example.prose))

    def back(origin: Span | None) -> Span | None:
        return move(origin) if origin else None

    return replace(
        report,
        findings=[replace(finding, origin=back(finding.origin)) for finding in report.findings],
        left_out=[replace(passage, origin=back(passage.origin)) for passage in report.left_out],
        questions=[replace(own, origin=back(own.origin)) for own in report.questions],
    )


def _dates_brought_forward(example: Document, table: Table) -> tuple[list[Edit], Period | None]:
    """Edits that make the example's period the table's latest, and that period as it was."""
    blocks = example.blocks
    mentions = [m for b in blocks for m in find_periods(example.prose, b.span) if not m.is_weekday]
    sheet = next(
        (s for s in table.sheets if s.periods and not next(iter(s.periods)).is_relative), None
    )
    if not sheet:
        return [], None
    periods, forecasts = list(sheet.periods), sheet.forecasts
    actual = [m for m in mentions if locate(m, periods, forecasts) not in forecasts]
    # The date in front matter is the day of writing, and not the period written about.
    fields = [block.span for block in blocks if block.is_field]
    own = own_period([m for m in actual if not any(f.holds(m.span) for f in fields)] or actual)
    now = sheet.latest(own) or sheet.latest()
    if not own or not now:
        return [], None
    recent = [
        m for m in actual if not m.has_year or own.end.year - m.period().end.year <= RECENT_YEARS
    ]
    said = next(m for m in actual if m.period() == own)
    then = locate(said, [period for period in periods if period != now], forecasts)
    return [Edit(m.span, moved(m, own, now)) for m in recent], then
