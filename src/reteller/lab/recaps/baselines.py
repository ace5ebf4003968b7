"""The paper's slot-filling baselines: mask the example's records, and fill each slot.

Every other word stays, true or not.
"""

from __future__ import annotations

from reteller.documents.markdown import read_markdown
from reteller.domains.basketball.network.generating import printed
from reteller.domains.basketball.network.pointing import Pointing
from reteller.domains.basketball.reading.reader import read_example
from reteller.domains.basketball.writing.casting import cast_teams
from reteller.domains.game import Game
from reteller.domains.game_queries import GameCast, Who
from reteller.domains.mentions import MentionForm
from reteller.inference.biaspect import BiAspectModel
from reteller.language.spans import Edit
from reteller.query.conditions import Provided


def rule_sf(example: str, game: Game) -> str:
    """Players go by side and rank in points."""
    recap = read_example(read_markdown(example), game)
    cast = GameCast(game, cast_teams(recap.personas, game))
    for side, team in enumerate(game.teams):
        named = dict.fromkeys([*recap.parts, *recap.personas])
        parts = [part for part in named if not part.is_team and part.side == side]
        cast.bound |= {
            part.role: player.row for part, player in zip(parts, team.players, strict=False)
        }
    edits = []
    for line in recap.lines:
        figures = [line.sentence.tokens[place].span for place in line.figures]
        for claim in line.passage.claims:
            query = claim.query.measure if isinstance(claim.query, Provided) else claim.query
            value = query.evaluate(cast)
            is_name = isinstance(claim.query, Who) and isinstance(claim.form, MentionForm)
            if value and (is_name or any(map(claim.span.holds, figures))):
                edits.append(Edit(claim.span, claim.form.expected(value.content) or ""))
    return recap.reading.document.apply(edits)[0]


def copy_sf(example: str, game: Game, model: BiAspectModel) -> str:
    """Of the records of its type, a slot takes the one that the network points to most."""
    recap = read_example(read_markdown(example), game)
    pointing = Pointing(recap, game, model)
    wording: list[str | int] = []
    for said, chances in zip(pointing.said, pointing.affinity.pointers, strict=True):
        suited = [
            place
            for place, (owner, column) in enumerate(pointing.records.slots)
            if said.owner and (said.owner.is_team, said.column) == (owner in game.teams, column)
        ]
        wording.append(max(suited, key=chances.__getitem__) if suited else said.text)
    return printed(wording, pointing.source, recap.text)
