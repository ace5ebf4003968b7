"""Give a list's place to the figure that matters: not "one assist", but "12 rebounds"."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import replace

from reteller.domains.basketball.reading.line import Line
from reteller.domains.basketball.rules import NOTABLE
from reteller.domains.game_queries import GameCast, Statistic
from reteller.domains.telling import Fact, facts_of
from reteller.language.clauses import Kind
from reteller.statements.claims import Fault
from reteller.writing.draft import Draft, Piece
from reteller.writing.pieces import piece_for


def substitute(line: Line, draft: Draft, fault: Fault, cast: GameCast, told: Set[Fact]) -> bool:
    """Only after the player's points, where the verb suits any statistic."""
    claim = next((own for own in line.passage.claims if own.span == fault.span), None)
    place, siblings = line.sentence.places_of(fault.span)[-1], fault.clause.parent
    figure = line.figures.get(place)
    if not claim or not claim.counts or not figure or not siblings:
        return False
    listed = {t[:2] for at, t in line.figures.items() if at in siblings.places and at < place}
    is_an_item = (
        fault.clause.kind is Kind.ITEM
        and line.sentence.places_of(claim.span)[0] == fault.clause.start
    )
    player = cast.entity(figure.owner.role)
    if (
        not is_an_item
        or figure.statistic not in NOTABLE
        or (figure.owner, "PTS") not in listed
        or not player
    ):
        return False
    here = {fact for piece in draft.pieces if piece.claim for fact in facts_of(piece.claim, cast)}
    for name, (least, noun) in NOTABLE.items():
        is_new = name not in figure.owner.told and (player, name) not in {*told, *here}
        query = Statistic(figure.owner.role, name)
        value = query.evaluate(cast) if is_new and player.number(name) >= least else None
        if value and (wording := claim.form.print(value.content)):
            other = replace(claim, query=query, figure=query, counts=None)
            draft.overwrite(piece_for(other, cast, value, wording))
            words = line.sentence.tokens[line.sentence.places_of(claim.span).stop].span
            draft.overwrite(Piece(words.through(claim.counts), noun))
            return True
    return False
