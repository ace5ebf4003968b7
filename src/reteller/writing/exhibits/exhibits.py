"""All that a report shows besides its sentences: charts, colours, arrows and front matter."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from reteller.documents.charts import Redrawn
from reteller.language.spans import Edit, Span
from reteller.query.cast import Cast
from reteller.writing.draft import Piece
from reteller.writing.exhibits.charts import redraw
from reteller.writing.exhibits.signals import follow_signs
from reteller.writing.report import Report
from reteller.writing.script import Script
from reteller.writing.supplied import Supplied


class Exhibits:
    def __init__(self, original: Script, script: Script, cast: Cast, supplied: Supplied) -> None:
        """`script` is `original` with the new table's rows in its tables."""
        self._script, self._supplied = script, supplied
        self._charts: dict[int, Redrawn] = {}
        self._signals = follow_signs(original, script, cast)
        self._warnings = list(self._signals.warnings)
        self.pieces: list[Piece] = []
        self.pins: list[Edit] = [*self._signals.marks, *self._kept_in_fields(cast)]
        for number, chart in enumerate(script.example.charts):
            plot = script.plots.get(number)
            if plot and (drawing := redraw(chart, plot, script.before, cast, supplied)):
                self._charts[number] = drawing.redrawn
                self.pieces.append(drawing.piece)
                self._warnings += drawing.warnings
            else:  # a new title over the old figures would mislead
                self.pins += map(self._pin, filter(chart.titles.holds, script.statements))

    def added_to(self, report: Report) -> Report:
        revision = report.revision and replace(
            report.revision, charts=self._charts, paints=self._signals.paints
        )
        return replace(report, revision=revision, warnings=[*report.warnings, *self._warnings])

    def _kept_in_fields(self, cast: Cast) -> Iterator[Edit]:
        """What would be cut from a sentence stays in a field, with a warning."""
        reading = self._script.reading
        for passage in (own for own in reading.passages if own.block.is_field):
            dated = self._supplied.dates(reading)
            spans = [
                *(fault.span for fault in passage.faults),
                *(mention.span for mention in passage.undated if mention.span not in dated),
                *(claim.span for claim in passage.claims if claim.query.content(cast) is None),
            ]
            for pin in map(self._pin, spans):
                self._warnings.append(f"kept without support: “{pin.text}”")
                yield pin

    def _pin(self, span: Span) -> Edit:
        return Edit(span, span.of(self._script.example.prose))
