"""The cells of a game that the numbers of its own recap are equal to."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from reteller.domains.basketball.reading.counts import count_of
from reteller.domains.basketball.reading.roster import Roster
from reteller.domains.basketball.rules import QUARTERS
from reteller.domains.game import Entity, Game, Player, Team

Context = tuple[str, ...]

SUMMED = ("FGM", "FGA", "FG3M", "FG3A", "FTM", "FTA", "OREB", "DREB", "STL", "BLK", "PF")
SHOTS = (("FGM", "FGA"), ("FG3M", "FG3A"), ("FTM", "FTA"))
PERCENTAGES = ("FG_PCT", "FG3_PCT", "FT_PCT")
OF_PLAYERS = ("PTS", "REB", "AST", "MIN", "TO", *SUMMED, *PERCENTAGES)
OF_TEAMS = ("REB", "AST", "TOV", *SUMMED, *PERCENTAGES)
# These share "points" with a player's, so a word of their sentence has to speak for them.
_QUARTER, _HALF = "quarter period frame quarters stanza", "half halftime break intermission"
CUED = {
    "PTS": "",
    **dict.fromkeys(QUARTERS, _QUARTER),
    **dict.fromkeys(("HALF1", "HALF2"), _HALF),
    "THROUGH3": f"{_QUARTER} third fourth",
    "PTS_OT": "overtime extra OT",
    "BENCH_PTS": "bench reserves unit",
    "STARTER_PTS": "starters starting",
}
COUNTS = {
    "STARTER_DOUBLE_FIGURES": "starters",
    "BENCH_DOUBLE_FIGURES": "reserves bench",
    "DOUBLE_FIGURES": "",
}


class Match(NamedTuple):
    owner: Entity
    label: str


@dataclass
class Matcher:
    game: Game
    words: list[str]

    def __post_init__(self) -> None:
        self.mentions = dict(Roster(self.game).find(self.words))
        self.owners = {p.start: n[0].entity for p, n in self.mentions.items() if len(n) == 1}
        ends = [
            -1,
            *(i for i, word in enumerate(self.words) if word in (".", "!", "?")),
            len(self.words) - 1,
        ]
        self.sentences = {
            i: range(a + 1, b + 1) for a, b in itertools.pairwise(ends) for i in range(a + 1, b + 1)
        }
        self.counts = {
            i: n for i, word in enumerate(self.words) if (n := count_of(word)) is not None
        }

    def contexts(self, place: int) -> list[Context]:
        after = [
            "0" if word.isdecimal() else word.lower() for word in self.words[place + 1 : place + 6]
        ]
        kind = "a" if self.words[place].lower() in ("a", "an") else "0"
        return [(kind, *after[:size]) for size in (1, 2, 3, 5)] + [
            (self.words[place - 1], kind, *after[:1])
        ]

    def candidates(self, place: int) -> list[Entity]:
        """Nearest first: the sentence's players, the last two before it, and the teams."""
        sentence = self.sentences[place]
        order = sorted(self.owners, key=lambda i: (i not in sentence, i > place, abs(i - place)))
        named = list(dict.fromkeys(self.owners[i] for i in order))
        here = {self.owners[i] for i in self.owners if i in sentence}
        players = [e for e in named if isinstance(e, Player)]
        players = players[: 2 + sum(player in here for player in players)]
        return [entity for entity in named if entity in players or isinstance(entity, Team)]

    def is_cued(self, place: int, cues: str) -> bool:
        return not cues or any(self.words[i] in cues.split() for i in self.sentences[place])

    def pair(self, first: int, second: int) -> tuple[Match, Match] | None:
        wanted = Decimal(self.counts[first]), Decimal(self.counts[second])
        following = " ".join(self.words[second + 1 : second + 7]).lower()
        hinted = (
            1
            if any(
                w in following.split(",")[0]
                for w in ("3pt", "three", "arc", "deep", "range", "3 -")
            )
            else 0
        )
        hinted = (
            2
            if any(w in following.split(",")[0] for w in ("ft ", "free", "stripe")) and not hinted
            else hinted
        )
        for owner in self.candidates(first):
            options = [(owner, made, owner, tried) for made, tried in (SHOTS[hinted], *SHOTS)]
            if isinstance(owner, Team):
                rival = self.game.opponent(owner)
                names = [*(n for n, cues in CUED.items() if self.is_cued(first, cues)), *OF_TEAMS]
                options = [(owner, "WINS", owner, "LOSSES"), *options]
                options += [(owner, name, rival, name) for name in names if min(wanted) > 3]
            for a, left, b, right in options:
                if a.value(left) and b.value(right) and (a.number(left), b.number(right)) == wanted:
                    return Match(a, _label(a, left)), Match(b, _label(b, right))
        return None

    def cued(self, place: int) -> Match | None:
        """Teams' points, margins and counts, and players' points taken together."""
        count, before = self.counts[place], self.words[place - 1]
        after = self.words[place + 1 : place + 4]
        teams = [owner for owner in self.candidates(place) if isinstance(owner, Team)]
        is_margin = before == "by" or (after[:2] == ["-", "point"] and before in ("a", "an"))
        for name, cues in CUED.items():
            for team in teams if self.is_cued(place, cues) else []:
                if is_margin and team.number(f"{name}_MARGIN") == count > 0:
                    return Match(team, f"TEAM-{name}_MARGIN")
                if count >= 10 and team.number(name) == count and ("points" in after or count > 30):
                    return Match(team, f"TEAM-{name}")
        counts_people = bool(after) and (
            after[0].lower() in ("players", "starters", "different", "of", "reserves")
            or after[0].istitle()
        )
        for name, cues in COUNTS.items() if counts_people and self.is_cued(place, "double") else ():
            for team in teams if not cues or set(after) & set(cues.split()) else []:
                if team.number(name) == count > 1:
                    return Match(team, f"TEAM-{name}")
        return self._combined(place)

    def _combined(self, place: int) -> Match | None:
        if not self.is_cued(place, "combined combining combine"):
            return None
        players = [owner for owner in self.candidates(place) if isinstance(owner, Player)]
        noun = "".join(self.words[place + 1 : place + 2])
        name = {"points": "PTS", "rebounds": "REB", "boards": "REB", "assists": "AST"}.get(noun, "")
        for size in (2, 3):
            if name and sum(p.number(name) for p in players[:size]) == self.counts[place]:
                return Match(players[0], f"COMBINED-{name}")
        return None

    def mention_of(self, owner: Entity, place: int) -> int | None:
        own = [i for i, entity in self.owners.items() if entity is owner]
        sentence = self.sentences[place]
        return min(own, key=lambda i: (i not in sentence, i > place, abs(i - place)), default=None)


def _label(owner: Entity, name: str) -> str:
    return f"TEAM-{name}" if isinstance(owner, Team) else name


def equal_to(count: int, owners: Sequence[Entity]) -> Iterator[Match]:
    for owner in owners:
        for name in OF_PLAYERS if isinstance(owner, Player) else OF_TEAMS:
            is_rounded = (
                name in ("MIN", *PERCENTAGES) and count > 9
            )  # and sources round differently
            if owner.value(name) and abs(owner.number(name) - count) <= is_rounded:
                yield Match(owner, _label(owner, name))
