"""One team's season around tonight's game, and the measures that it gives."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from reteller.language.periods import Period
from reteller.query.history import Streak, extremes_in, streak_in
from reteller.query.queries import Value
from reteller.tables.table import Cell

SIGNS = {"WINS": 1, "DRAWS": 0, "LOSSES": -1}
TALLY = re.compile(r"(?:(HOME|ROAD)_)?(WINS|DRAWS|LOSSES)(?:_IN_LAST_(\d+))?")
FEWEST_FOR_A_RECORD = 5  # games, before "a season high" is worth saying


@dataclass(frozen=True)
class Match:
    """A game as one of its teams sees it."""

    day: Value[Period]
    opponent: Cell
    is_home: bool | None
    is_against_rival: bool  # tonight's opponent
    score: Value[tuple[Decimal, Decimal]] | None = None  # its own first; none for a game to come
    overtimes: Value[Decimal] | None = None

    @property
    def margin(self) -> Value[Decimal]:
        assert self.score
        return Value(self.score.content[0] - self.score.content[1], self.score.cells)


@dataclass(frozen=True)
class Schedule:
    played: Sequence[Match]  # tonight's first, and back from there
    ahead: Sequence[Match]  # the next first
    is_whole: bool  # it goes back to the season's first game

    def streak(self, *, before: bool = False) -> Value[Streak] | None:
        """With tonight's game, or `before` it. None if it may have begun before the list does."""
        found = streak_in([(match.day.content, match.margin) for match in self.played[before:]])
        return found if found and (found.content.run.since or self.is_whole) else None

    def value(self, name: str) -> Value[Decimal] | None:
        """docs/basketball.md lists the names."""
        if found := TALLY.fullmatch(name):
            return self._tally(found[1], SIGNS[found[2]], int(found[3] or 0))
        return MEASURES[name](self) if name in MEASURES else None

    def _tally(self, venue: str | None, sign: int, last: int) -> Value[Decimal] | None:
        if not (len(self.played) >= last if last else self.is_whole):
            return None
        matches = self.played[: last or None]
        return _count([m for m in matches if not venue or m.is_home == (venue == "HOME")], sign)

    def _signed_streak(self, *, before: bool) -> Value[Decimal] | None:
        found = self.streak(before=before)
        return found and Value(Decimal(found.content.sign * found.content.run.length), found.cells)

    def _series(self) -> Value[Decimal] | None:
        return _count([m for m in self.played if m.is_against_rival], 1) if self.is_whole else None

    def _is_a_high(self) -> Value[Decimal] | None:
        scores = [(m.day.content, m.score) for m in self.played if m.score]
        found = extremes_in([(day, Value(own.content[0], own.cells[:1])) for day, own in scores])
        if not found or not self.is_whole or len(scores) < FEWEST_FOR_A_RECORD:
            return None
        return Value(Decimal(not found.content.high.since), found.cells)


def _count(matches: Sequence[Match], sign: int) -> Value[Decimal]:
    margins = [match.margin for match in matches]
    cells = tuple(cell for margin in margins for cell in margin.cells)
    return Value(Decimal(sum(margin.content.compare(0) == sign for margin in margins)), cells)


def _at_home(matches: Sequence[Match]) -> Value[Decimal] | None:
    known = (match for match in matches[:1] if match.is_home is not None)
    return next((Value(Decimal(bool(m.is_home)), (m.opponent,)) for m in known), None)


def _days_apart(matches: Sequence[Match]) -> Value[Decimal] | None:
    if len(matches) < 2:
        return None
    first, second = (match.day for match in matches[:2])
    days = abs((first.content.end - second.content.end).days)
    return Value(Decimal(days), first.cells + second.cells)


MEASURES: dict[str, Callable[[Schedule], Value[Decimal] | None]] = {
    "HOME": lambda own: _at_home(own.played),
    "OVERTIMES": lambda own: own.played[0].overtimes,
    "STREAK": lambda own: own._signed_streak(before=False),
    "STREAK_BEFORE": lambda own: own._signed_streak(before=True),
    "SERIES": Schedule._series,
    "IS_SEASON_HIGH": Schedule._is_a_high,
    "DAYS_SINCE_LAST": lambda own: _days_apart(own.played),
    "DAYS_TO_NEXT": lambda own: _days_apart([own.played[0], *own.ahead]),
    "NEXT_HOME": lambda own: _at_home(own.ahead),
}
