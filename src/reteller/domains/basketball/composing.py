"""Tell a recap's sentences of a game, and borrow others where those don't suffice."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile

from reteller.documents.document import Document
from reteller.domains.basketball.assembling import assemble
from reteller.domains.basketball.borrowing import Lender
from reteller.domains.basketball.casting import cast_teams, newsworthiness
from reteller.domains.basketball.expressions import entity_in
from reteller.domains.basketball.facts import Fact, Ledger
from reteller.domains.basketball.game import Game, Player
from reteller.domains.basketball.line import Line
from reteller.domains.basketball.naming import name_everyone
from reteller.domains.basketball.reader import Recap, read_recap
from reteller.domains.basketball.tagged import TaggedText
from reteller.domains.basketball.telling import Telling, tell
from reteller.query.cast import Cast
from reteller.writing.realising import Given
from reteller.writing.report import Choice, Report, Unsupported

FULL_ENOUGH = 0.6  # of the example's length: below it, more of the game is told
ORDER_OF_PLAY = (
    "PTS",
    "PTS_QTR1",
    "PTS_QTR2",
    "HALF1",
    "PTS_QTR3",
    "THROUGH3",
    "PTS_QTR4",
    "HALF2",
    "PTS_OT",
)
WORTH_A_SENTENCE, A_BIG_NIGHT = 16, 18  # in newsworthiness


def restate(
    text: TaggedText,
    game: Game,
    lenders: Sequence[Document] = (),
    unsupported: Unsupported = "drop",
) -> Report:
    """A recap of this very game, with what its box score doesn't back mended or left out.

    With `lenders`, it is completed with the result and the top scorers, if it lacks them.
    """
    recap = read_recap(text, game, is_checked=False, is_own=True)
    composer = Composer(recap, Cast(), lenders, game, Given(), unsupported)
    if lenders:
        composer.pronoun = TaggedText(lenders[0]).pronoun
        composer.tell_essentials()
    return replace(composer.finish(), choices=composer.choices)


class Composer:
    def __init__(
        self,
        recap: Recap,
        cast: Cast,
        lenders: Sequence[Document],
        game: Game,
        given: Given,
        unsupported: Unsupported,
        dull: Iterable[Fact] = (),
    ) -> None:
        self.recap, self.cast, self.game = recap, cast, game
        self.given, self.unsupported = given, unsupported
        self.lender, self.pronoun = Lender(recap, lenders, game), recap.text.pronoun
        self.plan: list[Telling] = []  # the example's sentences, kept or not, and borrowed ones
        self.told = Ledger(dull)
        self.choices: list[Choice] = []  # of players who had no part
        for line in recap.lines:
            self._add(len(self.plan), self._tell(line))
        self.own = list(self.plan)

    def finish(self) -> Report:
        name_everyone(self.plan, self.game, self.pronoun)
        return assemble(self.recap.reading, self.plan, self.own)

    def _tell(self, line: Line) -> Telling:
        """What one team did in the example, the other may have done here."""
        casts = [self.cast]
        if all(persona.is_team for persona in line.people.values()) and not any(
            t.statistic == "PTS" for t in line.figures.values()
        ):
            casts.append(Cast(cast_teams(self.recap.personas, self.game, swapped=True)))
        tellings = (
            tell(self.recap, line, cast, self.told, self.given, self.unsupported) for cast in casts
        )
        return max(tellings, key=lambda telling: telling.worth)

    def _add(self, place: int, telling: Telling | None) -> bool:
        if telling:
            self.plan.insert(place, telling)
            self.told.update(telling.facts)
        return bool(telling)

    def retell_lost_players(self) -> None:
        """Whoever was cast gets their points told, before anything else that is said of them."""
        for telling in list(self.plan):
            for part in dict.fromkeys(figure.owner for figure in telling.line.figures.values()):
                player = entity_in(self.game, self.cast, part.role)
                if isinstance(player, Player) and (player, "PTS") not in self.told:
                    is_told_here = any(owner is player for owner, _ in telling.facts)
                    borrowed = self.lender.about(player, self.told, {"PTS", *part.told})
                    self._add(self.plan.index(telling) + (not is_told_here), borrowed)

    def tell_essentials(self) -> None:
        if (self.game.teams[0], "PTS") not in self.told:
            self._add(self._opening(), self.lender.result())
        for team in self.game.teams:
            for player in team.players[:1]:
                if (player, "PTS") not in self.told:
                    self._tell_player(player, "as their side's top scorer")

    def fill(self) -> None:
        wanted = FULL_ENOUGH * len(self.recap.text.tokens)
        players = sorted(self.game.players, key=newsworthiness, reverse=True)
        players = [
            p
            for p in players
            if p.team and newsworthiness(p) >= WORTH_A_SENTENCE and (p, "PTS") not in self.told
        ]
        while self._length() < wanted and players[:1] and newsworthiness(players[0]) >= A_BIG_NIGHT:
            self._tell_player(players.pop(0))
        while self._length() < wanted and self._tell_teams():
            pass
        while self._length() < wanted and players:
            self._tell_player(players.pop(0))

    def _tell_player(self, player: Player, why: str = "as the most newsworthy of the rest") -> None:
        """Among the teammates, after those who scored more."""
        told = [
            (i, e)
            for i, t in enumerate(self.plan)
            for e, _ in t.facts
            if isinstance(e, Player) and e.team is player.team
        ]
        ahead = [
            place for place, teammate in told if teammate.number("PTS") >= player.number("PTS")
        ]
        place = (
            max(ahead) + 1 if ahead else min((place for place, _ in told), default=len(self.plan))
        )
        wanted = {
            "PTS",
            *(name for name, least in (("REB", 6), ("AST", 5)) if player.number(name) >= least),
        }
        if self._add(place, self.lender.about(player, self.told, wanted, with_team=not ahead)):
            self.choices.append(Choice(player.name, f"gets a borrowed sentence, {why}"))

    def _opening(self) -> int:
        """After any headline."""
        return next(
            (i for i, t in enumerate(self.plan) if t.line.sentence.tokens[-1].text == "."), 0
        )

    def _length(self) -> int:
        return sum(telling.length for telling in self.plan)

    def _tell_teams(self) -> bool:
        """Among the opening sentences on the teams, in the order of play."""
        telling = self.lender.about_teams(self.told)
        opening = takewhile(lambda t: not any(isinstance(e, Player) for e, _ in t.facts), self.plan)
        earlier = [
            i
            for i, t in enumerate(opening)
            if telling and t.facts and _moment(t) <= _moment(telling)
        ]
        results = [i for i, t in enumerate(self.plan) if (self.game.teams[0], "PTS") in t.facts]
        return self._add(max([*earlier, *results[:1]], default=-1) + 1, telling)


def _moment(telling: Telling) -> int:
    times = [ORDER_OF_PLAY.index(name) for _, name in telling.facts if name in ORDER_OF_PLAY]
    return min(times, default=len(ORDER_OF_PLAY))
