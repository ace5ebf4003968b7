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
from reteller.domains.sport.games import game_in, has_a_sign
from reteller.errors import InputError
from reteller.reading.findings import Check
from reteller.tables.cells import Grid
from reteller.tables.matches.reshaping import MatchTable
from reteller.tables.table import Table
from reteller.tables.turning import turned_for, turned_like
from reteller.tables.warnings import cell_warnings
from reteller.writing.report import Report
from reteller.writing.retelling import retell, write_from

MAIN_FILE = "sport.toml"


class Sport(Domain[Game]):
    """Every table is shown to every domain, so reader and writer are imported only on use."""

    def __init__(self, folder: Traversable) -> None:
        self.folder = folder

    @cached_property
    def rulebook(self) -> Rulebook:
        own = (file for file in self.folder.iterdir() if file.name.endswith(".toml"))
        return Rulebook(files(__package__) / "common.toml", *sorted(own, key=lambda f: f.name))

    def recognise(self, table: Table, text: str, example_table: Table | None) -> Game | None:
        if not has_a_sign(self.rulebook, text, table, *filter(None, [example_table])):
            return None
        table = turned_like(table, example_table) if example_table else turned_for(table, text)
        return game_in(table, self.rulebook)

    def table_to_learn_from(self, subject: Game, text: str) -> Table:
        from reteller.domains.sport.columns import Widened

        return Widened(subject, self.rulebook, is_a_match=_is_a_match(subject.table, text)).table

    def write(self, subject: Game, request: Request) -> Report:
        from reteller.domains.sport.columns import Widened
        from reteller.domains.sport.realising import StoryRealiser

        if request.engine == "network" or request.model or len(request.examples) > 1:
            sport = self.folder.name.replace("_", " ")
            raise InputError(f"a report on {sport} takes one example, and no network")
        if request.season:
            add_season(subject, request.season)
        realiser = partial(StoryRealiser, subject, self.rulebook, request.words)
        options = request.supplied, request.unsupported
        old, prose = request.example_table, request.examples[0].prose
        is_a_match = isinstance(old, MatchTable) if request.script else _is_a_match(old, prose)
        new = Widened(subject, self.rulebook, is_a_match=is_a_match)
        if request.script:
            report = write_from(request.script, new.table, *options, realiser=realiser)
        else:
            if old and (own := game_in(old, self.rulebook)):
                old = self.table_to_learn_from(own, prose)
            report = retell(request.examples[0], old, new.table, *options, realiser=realiser)
        findings, warnings = new.traced(report.findings), [*report.warnings, *subject.notes]
        return replace(report, findings=findings, table=new.shown, warnings=warnings)

    def check(self, subject: Game, document: Document, season: Sequence[Grid]) -> Check:
        from reteller.domains.sport.columns import Widened
        from reteller.domains.sport.predicates import check_predicates
        from reteller.reading.checking import check_text

        if season:
            add_season(subject, season)
        widened = Widened(subject, self.rulebook, is_a_match=True)
        own = check_predicates(document, subject, self.rulebook).findings
        checked = check_text(document, widened.table, is_a_game=True)
        others = [
            f for f in checked.findings if not any(f.start < p.end and p.start < f.end for p in own)
        ]
        findings = sorted([*own, *widened.traced(others)], key=lambda finding: finding.start)
        warnings = [*cell_warnings(subject.table.sheets), *subject.notes]
        return replace(checked, findings=findings, table=widened.shown, warnings=warnings)


def _is_a_match(table: Table | None, text: str) -> bool:
    """Whether the core reads the example as one, by its own table."""
    from reteller.reading.matches.recognising import find_match

    return bool(table and find_match(table, text))
