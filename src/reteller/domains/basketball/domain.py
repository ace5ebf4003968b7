"""Basketball as the verbs see it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from reteller.documents.document import Document
from reteller.domains.basketball import box_scores
from reteller.domains.basketball.rules import WHOLE_RECAP
from reteller.domains.domain import Domain, Request
from reteller.domains.game import Game
from reteller.domains.season import add_season
from reteller.errors import InputError
from reteller.reading.findings import Check
from reteller.tables.cells import Grid
from reteller.tables.table import Table
from reteller.writing.report import Report


class Basketball(Domain[Game]):
    """Its reader and writer are imported on use, since every table is shown to every domain."""

    formats = box_scores.FORMATS

    def recognise(self, table: Table, text: str, example_table: Table | None) -> Game | None:
        """With its own table, a short text on part of a box score is retold like any other."""
        if game := box_scores.recognise(table):
            return game
        game = box_scores.game_in(table, text)
        is_whole = game and game.has_result and game.players and len(text.split()) >= WHOLE_RECAP
        return game if is_whole or not example_table else None

    def objection(self, table: Table, text: str) -> str:
        return str(box_scores.not_a_game(table)) if box_scores.is_a_recap(text) else ""

    def write(self, subject: Game, request: Request) -> Report:
        from reteller.domains.basketball.network.pointing import PACKAGED, load_model
        from reteller.domains.basketball.writing.engines import edit_recap, generate_recap

        network = load_model(request.model or PACKAGED)
        if request.engine == "network" and request.supplied.replacements:
            raise InputError("the network writes its own sentences, so there is nothing to replace")
        if request.season:
            add_season(subject, request.season)
        report = (edit_recap if request.engine == "edit" else generate_recap)(
            subject, request, network
        )
        return replace(report, table=subject.table, warnings=[*report.warnings, *subject.notes])

    def check(self, subject: Game, document: Document, season: Sequence[Grid]) -> Check:
        from reteller.domains.basketball.reading.checking import check_recap

        if season:
            add_season(subject, season)
        return replace(check_recap(document, subject), table=subject.table)
