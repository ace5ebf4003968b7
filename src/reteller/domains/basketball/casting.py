"""Give the example's parts to the new game's teams and players, as an assignment problem."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from reteller.claims.claim import Claim
from reteller.claims.roles import Cast, Role
from reteller.domains.basketball.expressions import PredicateForm
from reteller.domains.basketball.game import Game, Player
from reteller.domains.basketball.people import Persona
from reteller.domains.basketball.reader import Recap
from reteller.tables.table import Member

# What a casting is worth, in points scored.
A_TRUE_PREDICATE = 3.0
A_TRUE_FIGURE = 1.0  # a zero can't be told
A_PLACE_IN_THE_ORDER = 2.0
WORTH_A_MENTION = 7.0
WRONG_SIDE = -1000.0


def newsworthiness(player: Player) -> float:
    """Mostly points. A big night on the boards or with the ball counts, an ordinary one hardly."""
    points, rebounds, assists = (float(player.number(name)) for name in ("PTS", "REB", "AST"))
    return points + 0.25 * (rebounds + assists) + 0.5 * (max(0, rebounds - 8) + max(0, assists - 6))


def cast_teams(
    personas: Sequence[Persona], game: Game, *, swapped: bool = False
) -> dict[Role, Member | None]:
    return {
        p.role: game.teams[p.side ^ swapped].row
        for p in personas
        if p.is_team and p.side is not None
    }


def cast_recap(recap: Recap, game: Game) -> Cast:
    """The most newsworthy players, each in the part of which the most stays true."""
    cast = Cast(cast_teams(recap.personas, game))
    parts = [persona for persona in recap.personas if not persona.is_team and persona.told]
    players = [
        player
        for player in game.players
        if player.team and newsworthiness(player) >= WORTH_A_MENTION
    ]
    if not parts or not players:
        return cast
    scores = np.array([_scores(recap, part, parts, players, game, cast) for part in parts])
    for row, column in zip(*linear_sum_assignment(scores, maximize=True), strict=True):
        if scores[row, column] > WRONG_SIDE / 2:
            cast.bound[parts[row].role] = players[column].row
    return cast


def _scores(
    recap: Recap,
    part: Persona,
    parts: Sequence[Persona],
    players: Sequence[Player],
    game: Game,
    cast: Cast,
) -> list[float]:
    team = game.teams[part.side or 0]
    teammates = sorted(
        (p for p in parts if p.side == part.side), key=lambda p: -p.told.get("PTS", 0)
    )
    ranked = sorted(team.players, key=newsworthiness, reverse=True)
    claims = [
        c for c in recap.reading.claims if c.is_substantive or isinstance(c.form, PredicateForm)
    ]
    claims = [claim for claim in claims if part.role in claim.expression.roles()]
    return [
        newsworthiness(player)
        - A_PLACE_IN_THE_ORDER * abs(teammates.index(part) - ranked.index(player))
        + sum(_worth(claim, Cast(dict(cast.bound) | {part.role: player.row})) for claim in claims)
        if player.team is team
        else WRONG_SIDE
        for player in players
    ]


def _worth(claim: Claim, cast: Cast) -> float:
    value = claim.expression.evaluate(cast)
    if not value:
        return 0
    if isinstance(claim.form, PredicateForm):
        return A_TRUE_PREDICATE * claim.form.holds(value.content)
    return A_TRUE_FIGURE * bool(claim.form.print(value.content))
