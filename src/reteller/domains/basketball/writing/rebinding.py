"""Let a user bind a recap's figure to other cells. Such a formula is good for one game only."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from reteller.domains.basketball.reading.reader import Recap
from reteller.domains.game import Game
from reteller.errors import InputError
from reteller.language.spans import Edit
from reteller.query.addresses import cell_formula
from reteller.query.parsing import parse_formula
from reteller.statements.figure_form import FigureForm
from reteller.writing.report import Report


def rebind(recap: Recap, game: Game, formulas: Sequence[Edit]) -> None:
    recap.reading.has_sheets = True
    for span, text in formulas:
        figure = parse_formula(text, game.table)
        counts = [
            (passage.claims, place)
            for passage in recap.reading.passages
            for place, claim in enumerate(passage.claims)
            if claim.span.overlaps(span) and isinstance(claim.form, FigureForm)
        ]
        if not counts:
            said = span.of(recap.text.document.prose)
            raise InputError(f"“{said}” is no count of a game, so it takes no formula")
        claims, place = counts[0]
        claims[place] = replace(claims[place], query=figure, figure=figure)


def with_formulas(report: Report, game: Game) -> Report:
    """For each figure that is one cell, as it stands."""
    places = {id(c): (s, at) for s in game.table.sheets for at, c in s.numbers.items()}
    findings = []
    for finding in report.findings:
        place = places.get(id(finding.cells[0])) if len(finding.cells) == 1 else None
        if place and not finding.formula and finding.expected == finding.cells[0].text:
            finding = replace(finding, formula=cell_formula(place[0], *place[1], names_sheets=True))
        findings.append(finding)
    return replace(report, findings=findings)
