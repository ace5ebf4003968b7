"""Give the example's parts to the new game's teams and players, as an assignment problem."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from reteller.domains.basketball.reading.people import Persona
from reteller.domains.basketball.reading.reader import Recap
from reteller.domains.game import Game, Player
from reteller.domains.game_queries import GameCast
from reteller.domains.predicates import PredicateForm
from reteller.query.cast import Role
from reteller.statements.claims import Claim
from reteller.tables.table import Heading

# What a casting is worth, in points scored. Chosen on RotoWire's validation games.
A_TRUE_PREDICATE = 40.0
A_TRUE_FIGURE = 12.0  # a zero can't be told
A_PLACE_IN_THE_ORDER = 2.0  # lost for each place between the part's rank and the player's
AN_EARLY_PLACE = 1.0  # times newsworthiness, for a side's first part; half for its second
A_TOP_SCORER_FIRST = 20.0
WORTH_A_MENTION = 6.0  # the least newsworthiness of a player who is cast
WRONG_SIDE = -1000.0


class Scores(Protocol):
    def suitability(self, part: Persona, player: Player) -> float: ...

    def reason(self, part: Persona, player: Player) -> str: ...


class Ranks:
    """Scores without a network: the most newsworthy players, in the example's order."""

    def __init__(self, example: Recap) -> None:
        self.parts = example.parts

    def suitability(self, part: Persona, player: Player) -> float:
        wanted, found = self._ranks(part, player)
        return newsworthiness(player) - A_PLACE_IN_THE_ORDER * abs(wanted - found)

    def reason(self, part: Persona, player: Player) -> str:
        return "the part ranks {} on its side, and this row {}".format(*self._ranks(part, player))

    def _ranks(self, part: Persona, player: Player) -> tuple[int, int]:
        teammates = player.team.players if player.team else [player]
        return (
            [other for other in self.parts if other.side == part.side].index(part) + 1,
            sorted(teammates, key=newsworthiness, reverse=True).index(player) + 1,
        )


def newsworthiness(player: Player) -> float:
    return float(player.number("NEWS"))


def cast_teams(
    personas: Sequence[Persona], game: Game, *, swapped: bool = False
) -> dict[Role, Heading | None]:
    return {
        p.role: game.teams[p.side ^ swapped].row
        for p in personas
        if p.is_team and p.side is not None
    }


def cast_recap(recap: Recap, game: Game, scores: Scores) -> GameCast:
    """The most suitable players, each in the part of which the most stays true.

    A part that its own side has no player left for may go to the other side.
    """
    cast = GameCast(game, cast_teams(recap.personas, game))
    parts = sorted(recap.parts, key=recap.personas.index)  # as the example brings them up
    _assign(parts, recap, cast, scores, across=False)
    left = [part for part in parts if part.role not in cast.bound]
    _assign([p for p in left if _is_loose(p, left, recap)], recap, cast, scores, across=True)
    return cast


def _assign(
    parts: list[Persona], recap: Recap, cast: GameCast, scores: Scores, *, across: bool
) -> None:
    from scipy.optimize import linear_sum_assignment  # half a second, which only a game pays

    game, taken = cast.game, list(cast.bound.values())
    players = [p for p in game.players if p.team and newsworthiness(p) >= WORTH_A_MENTION]
    players = [player for player in players if player.row not in taken]
    worth = np.full((len(parts), len(players)), WRONG_SIDE)
    for row, part in enumerate(parts):
        claims, team = _claims_on(part, recap), game.teams[(part.side or 0) ^ across]
        ahead = sum(other.side == part.side for other in parts[:row])
        for column, player in enumerate(players):
            if player.team is team:
                # In every part, so that "A and B led" can be tried of A before B is known.
                tried = GameCast(game, dict(cast.bound) | {p.role: player.row for p in parts})
                truth = sum(_worth(claim, tried) for claim in claims)
                prominence = AN_EARLY_PLACE * newsworthiness(player) / (1 + ahead)
                prominence += A_TOP_SCORER_FIRST * (not ahead and player is team.players[0])
                worth[row, column] = scores.suitability(part, player) + truth + prominence
    for row, column in zip(*linear_sum_assignment(worth, maximize=True), strict=True):
        if worth[row, column] > WRONG_SIDE:
            cast.bound[parts[row].role] = players[column].row


def _is_loose(part: Persona, left: list[Persona], recap: Recap) -> bool:
    """Its sentences name no team, and no player who has been cast."""
    named = (set(line.people.values()) for line in recap.lines)
    return all(people <= set(left) for people in named if part in people)


def _claims_on(part: Persona, recap: Recap) -> list[Claim]:
    return [
        claim
        for claim in recap.reading.claims
        if claim.is_substantive or isinstance(claim.form, PredicateForm)
        if part.role in claim.query.roles()
    ]


def _worth(claim: Claim, cast: GameCast) -> float:
    value = claim.query.evaluate(cast)
    if not value:
        return 0
    if isinstance(claim.form, PredicateForm):
        return A_TRUE_PREDICATE * claim.form.holds(value.content)
    return A_TRUE_FIGURE * bool(claim.form.print(value.content))
