"""Rule-SF, the paper's slot-filling baseline: mask the example's records and fill them by type."""

from __future__ import annotations

from reteller.claims.roles import Cast
from reteller.documents.markdown import read_markdown
from reteller.domains.basketball.casting import cast_teams
from reteller.domains.basketball.expressions import MentionForm, Who
from reteller.domains.basketball.game import Game
from reteller.domains.basketball.reader import read_example
from reteller.language.spans import Edit


def rule_sf(example: str, game: Game) -> str:
    """Players go by side and rank in points. Every other word stays, true or not."""
    recap = read_example(read_markdown(example), game)
    cast = Cast(cast_teams(recap.personas, game))
    for side, team in enumerate(game.teams):
        parts = [p for p in recap.personas if not p.is_team and p.side == side]
        parts.sort(key=lambda part: -part.told.get("PTS", 0))
        cast.bound |= {
            part.role: player.row for part, player in zip(parts, team.players, strict=False)
        }
    edits = []
    for line in recap.lines:
        figures = [line.sentence.tokens[place].span for place in line.figures]
        for claim in line.passage.claims:
            value = claim.expression.evaluate(cast)
            is_name = isinstance(claim.expression, Who) and isinstance(claim.form, MentionForm)
            if value and (is_name or any(map(claim.span.holds, figures))):
                edits.append(Edit(claim.span, claim.form.expected(value.content) or ""))
    return recap.reading.document.apply(edits)[0]
