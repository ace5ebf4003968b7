"""Tables, styles and options as plain text, for a model to read."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any

from reteller.api.teaching import Trial
from reteller.language.periods import Period
from reteller.language.spans import Span
from reteller.query.cast import Cast, Role
from reteller.query.nodes import Naming
from reteller.query.queries import Query
from reteller.query.rankings import Ranking
from reteller.tables.table import Heading, Sheet, Table
from reteller.writing.editing.options import Option
from reteller.writing.editing.proving import unstated
from reteller.writing.script import Script
from reteller.writing.styles.proof import differences
from reteller.writing.styles.statement_entries import definitions_for, entry_of
from reteller.writing.tracing import Trace, traces_of

MOST_LINES = 80  # of a sheet, in one reply
MOST_LABELS = 60  # that are listed; the rest are counted


def table_lines(table: Table, start: int) -> Iterator[str]:
    """Each sheet as formulas see it, and then as its file has it."""
    yield from (f"Warning: {own}" for own in table.warnings)
    for grid in table.grids:
        sheet = table.sheet(grid.name)
        yield f"## Sheet {grid.name!r}" + f" ({grid.notes})" * bool(grid.notes)
        yield from _axes(sheet) if sheet else ["It has no numbers."]
        shown = grid.body[start - 1 : start - 1 + MOST_LINES]
        csv.writer(text := io.StringIO(), lineterminator="\n").writerows([grid.header, *shown])
        yield text.getvalue().rstrip()
        if (end := start - 1 + len(shown)) < len(grid.body):
            yield f"These are lines {start} to {end} of {len(grid.body):,}; give start for more."


def _axes(sheet: Sheet) -> Iterator[str]:
    if sheet.is_export:
        yield "An export of records: use sum_of, count_of and groups, and not cell."
    else:
        yield f"Rows: {_listed(map(_label, sheet.rows))}"
    yield f"Columns of numbers: {_listed(map(_label, sheet.columns))}"
    yield f"Columns of text: {_listed(map(_label, sheet.attributes))}"
    for number, track in enumerate(sheet.tracks.values(), 1):
        first, last, latest = (
            sheet.periods[p].text
            for p in (track[0], track[-1], sheet.latest(track[0]) or track[-1])
        )
        yield f"Periods (track={number}): {len(track)}, from {first} to {last}; back=0 is {latest}"
    if sheet.as_of:
        yield f"as_of(): {sheet.as_of[1].text}"


def _label(heading: Heading) -> str:
    notes = [
        f"section={heading.section!r}" * bool(heading.section),
        f"nth={heading.repeat + 1}" * bool(heading.repeat),
        "a total" * heading.is_total,
    ]
    return repr(str(heading.label)) + f" ({', '.join(filter(None, notes))})" * any(notes)


def _listed(labels: Iterable[str]) -> str:
    every = list(labels)
    more = f", and {len(every) - MOST_LABELS:,} more" * (len(every) > MOST_LABELS)
    return ", ".join(every[:MOST_LABELS]) + more or "none"


def value_text(node: Any, cast: Cast) -> str:
    content: object
    if isinstance(node, Role):
        content = cast[node]
    elif isinstance(node, Ranking):
        content = node.order(cast)
    else:
        content = node.content(cast) if isinstance(node, Query) else node.gloss()
    match content:
        case None:
            return "no value"
        case Decimal():
            return f"{float(content):,.10g}"
        case Period():
            return f"{content.start} to {content.end}"
        case tuple():
            return ", ".join(map(str, content)) or "no rows"
    return str(content)


def option_line(option: Option) -> str:
    result = f"prints “{option.result}”" if option.result else "prints nothing"
    return f"{option.formula or 'gap'}: {option.gloss}; {result}"


class Outline:
    """A script, sentence by sentence, with what each comes to in a trial."""

    def __init__(self, script: Script, trial: Trial | None) -> None:
        self.script, self.trial, self.prose = script, trial, script.example.prose
        self.naming = Naming(len(script.table.sheets) > 1, definitions_for(script.all))

    def lines(self) -> Iterator[str]:
        yield from self.definitions()
        for number, sentence in enumerate(self.script.statements, 1):
            yield f"\n[{number}] {sentence.of(self.prose)}"
            for statement in self.script.statements[sentence]:
                entry = entry_of(statement, self.prose, sentence, self.naming)
                yield f"  {json.dumps(entry, ensure_ascii=False)}"
            yield from self.outcome(sentence)
        yield ""
        yield from (f"Not proved: {difference}" for difference in differences(self.script))
        yield from (f"Warning: {own}" for own in (self.trial.report.warnings if self.trial else ()))

    def definitions(self) -> Iterator[str]:
        for node, name in self.naming.roles.items():
            yield f"Defined: {name} = {node.as_formula(self.naming)}"

    def outcome(self, sentence: Span) -> Iterator[str]:
        if words := unstated(self.script, sentence):
            yield f"  No statement, so the same in every report: {', '.join(words)}"
        if not self.trial:
            return
        yield f"  New report: {self._printed(sentence) or '(nothing)'}"
        for passage in self.trial.report.left_out:
            if passage.origin and passage.origin.overlaps(sentence):
                yield f"  Left out: “{passage.text}” ({passage.reason})"
        for words_asked, answers in self.trial.questions:
            if sentence.holds(words_asked):
                yield f"  Question on “{words_asked.of(self.prose)}”. The first reading was taken:"
                yield from (f"    - {option_line(option)}" for option, _ in answers)

    @cached_property
    def _traces(self) -> Sequence[Trace]:
        return traces_of(self.trial.report, self.script.example) if self.trial else ()

    def _printed(self, sentence: Span) -> str:
        places = [place for place, origin in self._traces if origin.overlaps(sentence)]
        if not places or not self.trial:
            return ""
        text = self.trial.report.text
        closing = re.compile(r"\S*").match(text, places[-1].end)
        return " ".join(text[places[0].start : closing.end() if closing else None].split())
