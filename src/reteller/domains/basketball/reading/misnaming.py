"""Figures that are wrong for the team that is named, and right for the other, are one mistake."""

from __future__ import annotations

from dataclasses import dataclass

from reteller.domains.basketball.reading.line import Line
from reteller.domains.basketball.rules import RECORD
from reteller.domains.game import Team
from reteller.domains.game_queries import GameCast, Statistic
from reteller.domains.mentions import TextForm
from reteller.query.cast import Cast
from reteller.query.queries import Query, Value
from reteller.statements.claims import Claim
from reteller.tables.table import Cell

FEWEST_WRONG = 2  # one figure may be the other team's by chance


@dataclass(frozen=True)
class Whose(Query[str]):
    """The name that belongs with some figures, with their cells."""

    name: str
    cells: tuple[Cell, ...]

    def evaluate(self, cast: Cast) -> Value[str]:
        return Value(self.name, self.cells)


def flag_wrong_teams(line: Line, cast: GameCast) -> None:
    """The finding is at the name, and says whose the figures are."""
    game, passage = cast.game, line.passage
    named = ((own.persona.role, cast.entity(own.persona.role)) for own in line.mentions)
    others = {role: game.opponent(team) for role, team in named if isinstance(team, Team)}
    turned = GameCast(game, {role: team.row for role, team in others.items()})
    for reach in dict.fromkeys(map(line.reach, line.names)):
        span = line.sentence.span_of(reach)
        claims = [
            claim
            for claim in passage.claims
            if span.holds(claim.span) and not others.keys().isdisjoint(claim.query.roles())
            if not _is_a_record(claim)  # which goes with the name that it follows
        ]
        figures = [claim for claim in claims if claim.figure]
        teams = {at: others.get(own.persona.role) for at, own in line.names.items() if at in reach}
        is_wrong = sum(_holds(claim, cast) is False for claim in figures) >= FEWEST_WRONG
        if not (is_wrong and any(teams.values()) and all(_holds(own, turned) for own in figures)):
            continue
        passage.claims = [claim for claim in passage.claims if claim not in claims]
        values = filter(None, (claim.query.evaluate(turned) for claim in figures))
        cells = tuple(cell for value in values for cell in value.cells)
        for place, team in teams.items():
            if team:
                places = range(place, place + 1)
                line.claim(places, Whose(team.name, cells), TextForm(line.said(places)))


def _is_a_record(claim: Claim) -> bool:
    return any(own.formula in RECORD for own in claim.query.find(Statistic))


def _holds(claim: Claim, cast: GameCast) -> bool | None:
    value = claim.query.evaluate(cast)
    return claim.form.holds(value.content) if value else None
