"""The order of a recap's sentences: the example's own, the moved and the borrowed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from reteller.domains.game import Game, Player, Team
from reteller.domains.telling import Fact, Place, Telling, facts_in

OPENING = 3  # sentences, within which the best stories are told
CLEARLY_AHEAD = 4  # in importance; for less, the example's order stands


class Plan:
    def __init__(self, game: Game, own: Sequence[Telling], importance: str) -> None:
        """`importance` is the measure that ranks players."""
        self.game, self.importance = game, importance
        self.own = list(own)  # one for each sentence of the example, told or not
        self.tellings = list(own)
        self._early = 0  # sentences put straight after the result

    @property
    def body(self) -> list[Telling]:
        return [telling for telling in self.tellings if telling.is_in_body]

    @property
    def facts(self) -> set[Fact]:
        return facts_in(self.tellings)

    @property
    def words(self) -> int:
        """Its length. A section head with nothing under it will go, and so isn't counted."""
        told = [telling for telling in self.tellings if telling.draft]
        texts = (
            telling.printed()[0]
            for telling, following in zip(told, [*told[1:], None], strict=True)
            if telling.place is not Place.LABEL or (following and following.is_in_body)
        )
        return sum(any(map(str.isalnum, word)) for text in texts for word in text.split())

    @property
    def opening(self) -> list[Telling]:
        """Up to the result, and what was put straight after that."""
        body, result = self.body, {(team, self.game.score) for team in self.game.teams}
        at = next((i for i, telling in enumerate(body) if result <= telling.facts), -1)
        return body[: at + 1 + self._early]

    def following(self, telling: Telling) -> list[Telling]:
        return self.tellings[self.tellings.index(telling) + 1 :]

    def put_first(self, telling: Telling) -> None:
        heads = takewhile(lambda other: other.place is not Place.BODY, self.tellings)
        telling.leads = True
        self.tellings.insert(len(list(heads)), telling)

    def put_early(self, *tellings: Telling) -> None:
        self.put_after(self.opening, *tellings)
        self._early += len(tellings)

    def put_after(self, others: Sequence[Telling], *tellings: Telling) -> None:
        """After the last of `others`, or of all."""
        at = self.tellings.index(others[-1]) + 1 if others else len(self.tellings)
        self.tellings[at:at] = tellings

    def put_before(self, other: Telling, *tellings: Telling) -> None:
        """Before `other`, but never before the result."""
        if other in (opening := self.opening):
            self.put_after(opening, *tellings)
            return
        for telling in tellings:
            telling.leads = True
        self.tellings[self.tellings.index(other) : self.tellings.index(other)] = tellings

    def put_in_place_of(self, lost: Telling, telling: Telling) -> None:
        later = self.following(lost)
        self.put_after([lost, *takewhile(lambda other: other not in self.own, later)], telling)

    def put_among_teammates(self, player: Player, telling: Telling) -> None:
        """After those who scored more."""
        assert player.team
        ahead = player.team.players[: player.team.players.index(player)]
        on_players = [other for other in self.body if other.players]
        on_team = [t for t in on_players if any(p.team is player.team for p in t.players)]
        if before := [t for t in on_team if any(p in ahead for p in t.players)]:
            self.put_after(before, telling)
        elif after := on_team or (on_players if player.team is self.game.teams[0] else []):
            self.put_before(after[0], telling)
        else:
            self.put_after(on_players or self.body, telling)

    def take_out(self, tellings: list[Telling]) -> list[Telling]:
        """A sentence of the example leaves its place behind, empty."""
        for telling in tellings:
            at, telling.leads = self.tellings.index(telling), False
            if telling in self.own:
                hollow = replace(telling, draft=None, left_out=list(telling.left_out))
                self.tellings[at] = self.own[self.own.index(telling)] = hollow
            else:
                del self.tellings[at]
        return tellings

    def bring_forward(self, player: Player) -> None:
        if not any(player in telling.players for telling in self.body[:OPENING]):
            own = next((group for group in self._groups() if player in self._scorers(group)), [])
            self.put_early(*self.take_out(own))

    def order_players(self, team: Team) -> None:
        """The team's players stand together, and none after one who did clearly less."""
        groups = [g for g in self._groups() if self._scorers(g) and g[0].players[0].team is team]
        placed: list[list[Telling]] = []
        for group in groups:
            lesser = next((own for own in placed if self._outranks(group, own, team)), None)
            if lesser:
                self.put_before(lesser[0], *self.take_out(group))
            elif placed and self._is_parted(placed[-1][-1], group[0]):
                self.put_after(placed[-1], *self.take_out(group))
            placed.insert(placed.index(lesser) if lesser else len(placed), group)

    def _outranks(self, group: list[Telling], other: list[Telling], team: Team) -> bool:
        ours, theirs = ([p for p in self._scorers(g) if p.team is team] for g in (group, other))
        if not ours or not theirs:
            return False
        leads = [
            max(p.number(name) for p in ours) - max(p.number(name) for p in theirs)
            for name in (self.importance, self.game.score)
        ]
        return leads[1] > CLEARLY_AHEAD or (leads[0] > CLEARLY_AHEAD and leads[1] >= 0)

    def _is_parted(self, first: Telling, second: Telling) -> bool:
        """Whether other players stand between the two, and no section head does."""
        between = self.tellings[self.tellings.index(first) + 1 : self.tellings.index(second)]
        is_headed = any(telling.place is Place.LABEL for telling in between)
        return not is_headed and any(telling.players for telling in between)

    def _groups(self) -> Iterator[list[Telling]]:
        """After the opening: each sentence on players, with the next that name no one else."""
        group: list[Telling] = []
        for telling in self.body[len(self.opening) :]:
            if group and telling.players and set(telling.players) <= set(group[0].players):
                group.append(telling)
                continue
            yield from [group] if group else ()
            group = [telling] if telling.players else []
        yield from [group] if group else ()

    def _scorers(self, group: list[Telling]) -> list[Player]:
        facts = facts_in(group)
        return [player for player in group[0].players if (player, self.game.score) in facts]
