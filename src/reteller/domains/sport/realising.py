"""The core's realiser, with a sport's predicates held to their tests and its stories told."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property

from reteller.domains.composing.assembling import placed
from reteller.domains.composing.composer import HEADLINE, Composer
from reteller.domains.composing.naming import name_everyone
from reteller.domains.game import Game, Player
from reteller.domains.game_queries import GameCast
from reteller.domains.layout import place_of
from reteller.domains.rulebook import Rulebook
from reteller.domains.sport.predicates import predicate_claims
from reteller.domains.telling import Fact, Place, Telling, voice_of
from reteller.query.cast import Cast
from reteller.statements.claims import Claim, Fault, Passage, Reading
from reteller.statements.comparison import WhileSized
from reteller.statements.matches.goal import GoalForm
from reteller.statements.matches.scorers import ScorersForm
from reteller.statements.name import short_name
from reteller.tables.matches.reshaping import MatchTable
from reteller.tables.table import Cell
from reteller.writing.draft import Draft, Piece
from reteller.writing.pieces import piece_for, why_not
from reteller.writing.realising import Given, Realiser
from reteller.writing.repair.headings import Told
from reteller.writing.report import Unsupported


class StoryRealiser(Realiser):
    def __init__(
        self,
        game: Game,
        rulebook: Rulebook,
        words: int | None,
        reading: Reading,
        cast: Cast,
        given: Given,
        unsupported: Unsupported,
        before: Cast,
    ) -> None:
        super().__init__(reading, cast, given, unsupported, before)
        self.game, self.rulebook, self.words = game, rulebook, words
        self.is_a_match = isinstance(before.table, MatchTable)

    def compose(self, drafts: Sequence[tuple[Passage, Draft | None]]) -> Told:
        cast, own = GameCast(self.game), list[Telling]()
        for passage, draft in drafts:
            place = place_of(self.reading.document, passage.block, passage.sentence.span)
            own.append(telling := _Retold(passage, self.prose, cast, draft, place=place))
            telling.rulebook = self.rulebook
        tokens = [token for passage, _ in drafts for token in passage.sentence.tokens]
        # The core has seen to the example's pronouns, and nothing tells a new player's.
        voice = replace(voice_of(self.prose, tokens), pronoun="")
        composer = Composer(self.game, self.rulebook, voice, own, lambda *_: None)
        for lost in (t for t in own if t.place is Place.HEADLINE and not t.draft):
            composer.restate(lost, HEADLINE, self.game.teams[0])
        composer.tell_stories(may_move=False)
        if self.words:
            self.warnings += composer.fit(self.words)
        name_everyone(composer.plan, self.rulebook, voice)
        self.choices += composer.choices
        self.left_out += [lost for telling in composer.plan.own for lost in telling.left_out]
        return placed(composer.plan.tellings, composer.plan.own)

    def mend(self, passage: Passage, draft: Draft, faults: list[Fault]) -> list[Fault]:
        """A predicate is for the words that the core's reader of matches leaves unsettled."""
        cast, sentence = GameCast(self.game), passage.sentence
        for claim in predicate_claims(
            sentence,
            draft.text_at,
            self.game,
            self.rulebook,
            is_checked=False,
            with_margins=not self.is_a_match,
        ):
            if any(piece.is_supplied and piece.span.overlaps(claim.span) for piece in draft.pieces):
                continue
            if self.is_a_match and any(_settles(own, claim) for own in passage.claims):
                continue
            value = claim.query.evaluate(cast)
            if value and (wording := claim.form.print(value.content)):
                places = sentence.places_of(claim.span)
                start = places.start - (sentence.tag(places.start - 1) == "DT")
                own = sentence.span_of(range(start, places.stop))
                faults = [fault for fault in faults if not own.holds(fault.span)]
                draft.overwrite(piece_for(claim, cast, value, wording))
            else:
                reason = why_not(claim, cast, self.prose, has_value=bool(value))
                faults = [*faults, Fault(claim.span, claim.clause, reason)]
        return faults


def _settles(own: Claim, predicate: Claim) -> bool:
    """All that the core knows of a verb such as "blanked" is that it tells of a win."""
    return own.span.holds(predicate.span) and not isinstance(own.form, WhileSized)


def _printed_cells(piece: Piece) -> Sequence[Cell]:
    """A figure's one cell, or those whose digits stand in the piece, as a score's two do."""
    if piece.claim and piece.claim.figure and len(piece.cells) == 1:
        return piece.cells
    if piece.claim and isinstance(piece.claim.form, ScorersForm):  # a name in it stands for a goal
        return [cell for cell in piece.cells if cell.row and short_name(cell.row) in piece.text]
    digits = set(map(Decimal, re.findall(r"\d+", piece.text)))
    return [cell for cell in piece.cells if cell.number in digits]


class _Retold(Telling):
    """A sentence that the core has read. What it tells is known by the cells that it cites."""

    rulebook: Rulebook

    @cached_property
    def facts(self) -> set[Fact]:
        column = self.rulebook.column
        cells = (cell for _, piece in self.printed()[1] for cell in _printed_cells(piece))
        told = {(cell.row, column(cell.column)) for cell in cells}
        game, pieces = self.cast.game, (piece for _, piece in self.printed()[1])
        goals = (
            piece for piece in pieces if piece.claim and isinstance(piece.claim.form, GoalForm)
        )
        scorers = {cell.row for piece in goals for cell in piece.cells}
        told |= {
            (p.name, game.score)
            for p in game.players
            if p.name in scorers and p.number(game.score) == 1
        }
        # A side that runs down a sheet, or along a fixture's one line, labels no row.
        return {
            (entity, name)
            for entity in game.entities.values()
            for name, own in entity.cells.items()
            if {(entity.row.label, name), (own.row, column(own.column))} & told
        }

    @property
    def players(self) -> list[Player]:
        """Those whom it names, in full or, with one of their cells, by surname."""
        pieces = [piece for _, piece in self.printed()[1] if piece.claim]
        return [
            player
            for player in self.cast.game.players
            if any(
                player.name in piece.text
                or (
                    short_name(player.name) in piece.text
                    and player.name in {c.row for c in piece.cells}
                )
                for piece in pieces
            )
        ]
