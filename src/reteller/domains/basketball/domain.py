"""Basketball as the verbs see it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from reteller.documents.document import Document
from reteller.domains.basketball.box_scores import FORMATS, game_in, is_a_recap, not_a_game
from reteller.domains.basketball.checking import check_recap
from reteller.domains.basketball.engines import WHOLE_RECAP, edit_recap, generate_recap
from reteller.domains.basketball.game import Game, recognise
from reteller.domains.basketball.pointing import PACKAGED, load_model
from reteller.domains.domain import Domain, Request
from reteller.errors import InputError
from reteller.reading.findings import Check
from reteller.tables.table import Grid, Table
from reteller.writing.report import Report


class Basketball(Domain[Game]):
    formats = FORMATS

    def recognise(self, table: Table, text: str, example_table: Table | None) -> Game | None:
        """With its own table, a short text on part of a box score is retold like any other."""
        if game := recognise(table):
            return game
        game = game_in(table, text)
        is_whole = game and game.has_result and game.players and len(text.split()) >= WHOLE_RECAP
        return game if is_whole or not example_table else None

    def objection(self, table: Table, text: str) -> str:
        return str(not_a_game(table)) if is_a_recap(text) else ""

    def write(self, subject: Game, request: Request) -> Report:
        network, examples = load_model(request.model or PACKAGED), request.examples
        if request.engine == "edit":
            report = edit_recap(examples, subject, network, request.supplied, request.unsupported)
        elif request.supplied.replacements:
            raise InputError("the network writes its own sentences, so there is nothing to replace")
        else:
            report = generate_recap(examples, subject, network, request.unsupported)
        return replace(report, table=subject.table, warnings=[*report.warnings, *subject.notes])

    def check(self, subject: Game, document: Document, season: Sequence[Grid]) -> Check:
        return replace(check_recap(document, subject), table=subject.table)
