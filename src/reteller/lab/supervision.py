"""Distant supervision: label a recap's names and numbers by what its own box score holds.

A number that equals a cell may do so by chance. So a statistic is believed only where the words
beside the number go with that statistic across the corpus, or where two numbers match as a pair.
"""

from __future__ import annotations

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from reteller.domains.basketball.counts import count_of, partner_of
from reteller.domains.basketball.game import QUARTERS, STRETCHES, SUMMED, Entity, Game, Player, Team
from reteller.domains.basketball.roster import Roster, Style, spellings
from reteller.lab.tagging import Labelled
from reteller.language.tokens import tokenise
from reteller.language.words import Phrases

Context = tuple[str, ...]
Beliefs = dict[Context, dict[str, float]]

NONE, OUTSIDE = "NONE", "O"
BELIEVED = 0.3  # how often a context's numbers have to match a statistic
SEEN = 15
SHOTS = (("FGM", "FGA"), ("FG3M", "FG3A"), ("FTM", "FTA"))
PERCENTAGES = ("FG_PCT", "FG3_PCT", "FT_PCT")
OF_PLAYERS = ("PTS", "REB", "AST", "MIN", "TO", *SUMMED, *PERCENTAGES)
OF_TEAMS = ("REB", "AST", "TOV", *SUMMED, *PERCENTAGES)
# These share "points" with a player's, so a word of their sentence has to speak for them.
_QUARTER, _HALF = "quarter period frame quarters stanza", "half halftime break intermission"
CUED = {
    "PTS": "",
    **dict.fromkeys(QUARTERS, _QUARTER),
    **dict.fromkeys(STRETCHES, _HALF),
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
class Recap:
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
                if (
                    left in a.line
                    and right in b.line
                    and (a.number(left), b.number(right)) == wanted
                ):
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


def _equal_to(count: int, owners: Sequence[Entity]) -> Iterator[Match]:
    for owner in owners:
        for name in OF_PLAYERS if isinstance(owner, Player) else OF_TEAMS:
            is_rounded = (
                name in ("MIN", *PERCENTAGES) and count > 9
            )  # and sources round differently
            if name in owner.line and abs(owner.number(name) - count) <= is_rounded:
                yield Match(owner, _label(owner, name))


def label_recaps(recaps: Sequence[tuple[Game, str]]) -> list[Labelled]:
    read = [Recap(game, [token.text for token in tokenise(text)]) for game, text in recaps]
    belief = _beliefs(read)
    league = _league([game for game, _ in recaps])
    return [_labelled(recap, _matches(recap, belief), league) for recap in read]


def _beliefs(recaps: Sequence[Recap]) -> Beliefs:
    """How often a context's numbers match each statistic, beyond matching a stranger's."""
    seen: Counter[Context] = Counter()
    own: dict[Context, Counter[str]] = defaultdict(Counter)
    by_chance: dict[Context, Counter[str]] = defaultdict(Counter)
    for recap, other in zip(recaps, [*recaps[1:], *recaps[:1]], strict=True):
        for place, count in recap.counts.items():
            strangers = other.candidates(place % len(other.words))
            for tally, owners in ((own, recap.candidates(place)), (by_chance, strangers)):
                labels = {match.label for match in _equal_to(count, owners)}
                for context in recap.contexts(place):
                    tally[context].update(labels)
            seen.update(recap.contexts(place))
    return {
        context: {
            label: (hits - by_chance[context][label])
            / (size - by_chance[context][label] + SEEN / 2)
            for label, hits in own[context].items()
        }
        for context, size in seen.items()
        if size >= SEEN
    }


def _matches(recap: Recap, belief: Beliefs) -> dict[int, Match | None]:
    matches: dict[int, Match | None] = {}
    for place in recap.counts:
        if place in matches:
            continue
        partner = partner_of(recap.words, place)
        if partner is not None and (pair := recap.pair(place, partner)):
            matches[place], matches[partner] = pair
            continue
        if partner is not None and recap.words[place + 1] == "-":
            matches[place] = matches[partner] = None
            continue
        beliefs = [belief[context] for context in recap.contexts(place) if context in belief]
        scored = {
            m: max((b.get(m.label, 0) for b in beliefs), default=0)
            for m in _equal_to(recap.counts[place], recap.candidates(place))
        }
        # A team's "45 rebounds" is believed on the strength of players' rebounds.
        for match in scored if recap.counts[place] >= 10 else ():
            name = match.label.removeprefix("TEAM-").replace("TOV", "TO")
            scored[match] = max([scored[match], *(b.get(name, 0) - 0.01 for b in beliefs)])
        best = max(scored, key=scored.__getitem__, default=None)
        matches[place] = best if best and scored[best] >= BELIEVED else recap.cued(place)
    return matches


def _league(games: Sequence[Game]) -> Phrases[list[str]]:
    """Names from other games, which a recap mentions too, each with its words' labels."""
    names = {
        (name, style, isinstance(entity, Team), entity.name)
        for game in games
        for entity in game.entities.values()
        for name, style in spellings(entity)
        if isinstance(entity, Team) or style is Style.FULL
    }
    cities = {name for name, style, *_ in names if style is Style.CITY}
    entries = []
    for name, style, is_team, _ in sorted(names, key=str):
        words = [token.text for token in tokenise(name)]
        city = next((len(tokenise(c)) for c in sorted(cities) if f"{name} ".startswith(f"{c} ")), 0)
        kinds = (
            ["CITY"] * city + ["TEAM"] * (len(words) - city) if is_team else ["PLAYER"] * len(words)
        )
        if style is not Style.GIVEN:
            entries.append((words, _bio(kinds)))
    return Phrases(entries)


def _bio(kinds: Sequence[str]) -> list[str]:
    return [f"{'I' if i and kinds[i - 1] == kind else 'B'}-{kind}" for i, kind in enumerate(kinds)]


def _labelled(
    recap: Recap, matches: dict[int, Match | None], league: Phrases[list[str]]
) -> Labelled:
    size, game = len(recap.words), recap.game
    names: list[str | None] = [OUTSIDE] * size
    sides: list[str | None] = [None] * size
    statistics: list[str | None] = [None] * size
    pointers: list[int | None] = [None] * size

    def side(entity: Entity) -> str | None:
        team = entity.team if isinstance(entity, Player) else entity
        return None if not team else "winner" if team is game.teams[0] else "loser"

    for start, end, labels in league.find(recap.words):
        names[start:end], sides[start] = labels, "other"
    for places, named in recap.mentions.items():
        entity = named[0].entity
        is_another = places.stop < size and str(names[places.stop]).startswith("I")
        if (
            isinstance(entity, Player)
            and not is_another
            and not str(names[places.start]).startswith("I")
        ):
            names[places.start : places.stop] = _bio(["PLAYER"] * len(places))
        if not is_another and str(names[places.start]).startswith("B"):
            sides[places.start] = side(entity) if len(named) == 1 else None
    for place, match in matches.items():
        statistics[place] = match.label if match else NONE
        if match:
            pointers[place], sides[place] = recap.mention_of(match.owner, place), side(match.owner)
    return Labelled(recap.words, {"name": names, "side": sides, "statistic": statistics}, pointers)
