"""A sentence of the examples for a player whom none was cast for, or whose own was lost."""

from __future__ import annotations

from collections.abc import Sequence, Set
from functools import cached_property

from reteller.documents.document import Document
from reteller.domains.basketball.reading.line import Line
from reteller.domains.basketball.reading.people import Persona
from reteller.domains.basketball.reading.reader import Recap, read_example
from reteller.domains.basketball.rules import NOTABLE
from reteller.domains.basketball.writing.casting import cast_teams
from reteller.domains.basketball.writing.editing import Brief, tell
from reteller.domains.game import Game, Player
from reteller.domains.game_queries import GameCast
from reteller.domains.telling import Fact, Place, Telling


class Lender:
    """Each sentence is lent once. One that the recap has used must be of plain figures."""

    def __init__(
        self, main: Recap, own: Sequence[Telling], others: Sequence[Document], game: Game
    ) -> None:
        self.main, self.others, self.game = main, others, game
        self.used = {line for line, told in zip(main.lines, own, strict=True) if told.draft}
        self.lent: set[Line] = set()

    @cached_property
    def _lines(self) -> list[tuple[Recap, Line, Persona]]:
        """Those that give one player's points, and no one else's figures."""
        recaps = [*(read_example(other, self.game) for other in self.others), self.main]
        return [
            (recap, line, parts[0])
            for recap in recaps
            for line in recap.lines
            if line.place is Place.BODY
            and len(parts := line.among(line.people, is_team=False)) == 1
            if {told.owner for told in line.figures.values()} == set(parts)
            if any(told.statistic == "PTS" for told in line.figures.values())
        ]

    def __call__(self, player: Player, told: Set[Fact]) -> Telling | None:
        notable = (name for name, (least, _) in NOTABLE.items() if player.number(name) >= least)
        wanted = {(player, name) for name in notable} - set(told)
        options = []
        for recap, line, part in (own for own in self._lines if own[1] not in self.lent):
            swapped = player.team is not self.game.teams[part.side or 0]
            roles = cast_teams(recap.personas, self.game, swapped=swapped)
            cast = GameCast(self.game, roles | {part.role: player.row})
            telling, is_used = tell(recap, line, cast, told, Brief()), line in self.used
            if (player, "PTS") in telling.facts and (not is_used or _is_plain(telling)):
                faults = is_used, len(wanted - telling.facts), len(telling.left_out)
                options.append((faults, line, telling))
        if not options:
            return None
        _, line, telling = min(options, key=lambda option: option[0])
        self.lent.add(line)
        telling.left_out = []
        return telling


def _is_plain(telling: Telling) -> bool:
    """It opens with its player, and has no turn of phrase that would be noticed twice."""
    first, *others = (piece.claim for piece in telling.pieces if piece.claim and piece.text)
    sentence, start = telling.passage.sentence, telling.passage.sentence.place_of(first.span.start)
    figure = next((sentence.place_of(claim.span.start) for claim in others), start)
    is_direct = telling.draft and sum(bool(telling.draft.text_at(i)) for i in range(figure)) <= 3
    return bool(is_direct) and all(claim.figure for claim in others)
