"""The core's realiser, with a sport's predicates held to their tests and its stories told."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from reteller.domains.assembling import assemble
from reteller.domains.composing import Composer
from reteller.domains.game import Game, Player
from reteller.domains.game_queries import GameCast
from reteller.domains.layout import place_of
from reteller.domains.naming import name_everyone
from reteller.domains.rulebook import Rulebook
from reteller.domains.sport.predicates import predicate_claims
from reteller.domains.telling import Fact, Telling, voice_of
from reteller.query.cast import Cast
from reteller.statements.claims import Fault, Passage, Reading
from reteller.tables.table import Cell
from reteller.writing.draft import Draft, Piece
from reteller.writing.pieces import piece_for, why_not
from reteller.writing.realising import Given, Realiser
from reteller.writing.report import Report, Unsupported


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

    def run(self) -> Report:
        passages, own = self.reading.passages, list[Telling]()
        for passage in passages:
            self.left_out = []
            follows_a_cut = (
                bool(own) and not own[-1].draft and own[-1].passage.block is passage.block
            )
            draft = self.draft(passage, follows_a_cut=follows_a_cut)
            place = place_of(self.reading.document, passage.block, passage.sentence.span)
            telling = _Retold(
                passage, self.prose, GameCast(self.game), draft, self.left_out, place=place
            )
            telling.rulebook = self.rulebook
            own.append(telling)
        voice = voice_of(self.prose, [token for p in passages for token in p.sentence.tokens])
        composer = Composer(self.game, self.rulebook, voice, own, lambda *_: None)
        composer.tell_stories(may_move=False)
        if self.words:
            composer.fit(self.words)
        name_everyone(composer.plan, self.rulebook, voice)
        report = assemble(self.reading, composer.plan.tellings, composer.plan.own)
        return replace(
            report, warnings=[*self.warnings, *report.warnings], choices=composer.choices
        )

    def mend(self, passage: Passage, draft: Draft, faults: list[Fault]) -> list[Fault]:
        """What the core made of a predicate's words gives way to the predicate."""
        cast, sentence = GameCast(self.game), passage.sentence
        for claim in predicate_claims(
            sentence, draft.text_at, self.game, self.rulebook, is_checked=False
        ):
            if any(piece.is_supplied and piece.span.overlaps(claim.span) for piece in draft.pieces):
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


def _printed_cells(piece: Piece) -> Sequence[Cell]:
    """A figure's one cell, or those whose digits stand in the piece, as a score's two do."""
    if piece.claim and piece.claim.figure and len(piece.cells) == 1:
        return piece.cells
    digits = re.findall(r"\d+", piece.text)
    return [cell for cell in piece.cells if cell.text in digits] if len(digits) > 1 else []


class _Retold(Telling):
    """A sentence that the core has read. What it tells is known by the cells that it cites."""

    rulebook: Rulebook

    @cached_property
    def facts(self) -> set[Fact]:
        rows = {entity.row.label: entity for entity in self.cast.game.entities.values()}
        cells = (cell for _, piece in self.printed()[1] for cell in _printed_cells(piece))
        return {(rows[c.row], self.rulebook.column(c.column)) for c in cells if c.row in rows}

    @property
    def players(self) -> list[Player]:
        named = {cell.row for _, piece in self.printed()[1] for cell in piece.cells[:1]}
        return [player for player in self.cast.game.players if player.row.label in named]
