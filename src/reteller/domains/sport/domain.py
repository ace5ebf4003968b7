"""Such a sport as the verbs see it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from importlib.resources import files
from importlib.resources.abc import Traversable

from reteller.documents.document import Document
from reteller.domains.domain import Domain, Request
from reteller.domains.game import Game
from reteller.domains.rulebook import Rulebook
from reteller.domains.season import add_season
from reteller.domains.sport.tables import game_in, with_measures
from reteller.errors import InputError
from reteller.reading.findings import Check
from reteller.tables.grid import Grid
from reteller.tables.table import Table
from reteller.writing.report import Report
from reteller.writing.retelling import retell, write_from

MAIN_FILE = "sport.toml"


class Sport(Domain[Game]):
    """What reads and writes is imported on use, since every table is shown to every domain."""

    def __init__(self, folder: Traversable) -> None:
        self.folder = folder

    @cached_property
    def rulebook(self) -> Rulebook:
        own = (file for file in self.folder.iterdir() if file.name.endswith(".toml"))
        return Rulebook(files(__package__) / "common.toml", *sorted(own, key=lambda f: f.name))

    def recognise(self, table: Table, text: str, example_table: Table | None) -> Game | None:
        has_two_sides = any(len(sheet.rows) == 2 for sheet in table.sheets)
        return game_in(table, text, self.rulebook) if has_two_sides else None

    def write(self, subject: Game, request: Request) -> Report:
        from reteller.domains.sport.realising import StoryRealiser

        if request.engine == "network" or request.model or len(request.examples) > 1:
            sport = self.folder.name.replace("_", " ")
            raise InputError(f"a report on {sport} takes one example, and no network")
        if request.season:
            add_season(subject, request.season)
        realiser = partial(StoryRealiser, subject, self.rulebook, request.words)
        options = request.supplied, request.unsupported
        if request.script:  # its formulas name the table's own columns
            table = subject.table
            report = write_from(request.script, table, *options, realiser=realiser)
        else:
            table, old = with_measures(subject, self.rulebook), request.example_table
            if old and (own := game_in(old, "", self.rulebook, is_sure=True)):
                old = with_measures(own, self.rulebook)
            report = retell(request.examples[0], old, table, *options, realiser=realiser)
        return replace(report, table=table, warnings=[*report.warnings, *subject.notes])

    def check(self, subject: Game, document: Document, season: Sequence[Grid]) -> Check:
        from reteller.domains.sport.predicates import check_predicates
        from reteller.reading.checking import check_text

        if season:
            add_season(subject, season)
        table = with_measures(subject, self.rulebook)
        own = check_predicates(document, subject, self.rulebook).findings
        checked = check_text(document, table)
        others = [
            f for f in checked.findings if not any(f.start < p.end and p.start < f.end for p in own)
        ]
        findings = sorted([*own, *others], key=lambda finding: finding.start)
        return replace(checked, findings=findings, table=table)
