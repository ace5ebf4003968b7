"""Which of the new table's periods takes the place of each of the example's."""

from __future__ import annotations

import itertools

from reteller.errors import InputError
from reteller.language.dates import PeriodMention, find_periods
from reteller.language.periods import Period
from reteller.query.roles import Edge, Role
from reteller.query.times import SAME_END, locate
from reteller.tables.table import Sheet

LONG_RUN = 3  # a first period this far back was chosen as the first, not for its distance


def read_period(text: str) -> PeriodMention:
    found = find_periods(text, label=True)
    if len(found) != 1:
        raise InputError(
            f"can't read {text!r} as a period; write it like 2025, Q3 2025 or May 2025"
        )
    return found[0]


class Calendar:
    """Periods keep their distance from the one that the report is about."""

    def __init__(
        self,
        old: Sheet,
        new: Sheet,
        told: list[Period],
        wanted: PeriodMention | None,
        *,
        is_retitled: bool,
    ) -> None:
        """`told` are the periods that the example speaks of; `wanted` is the user's choice."""
        self.old, self.new, self.is_retitled = old, new, is_retitled
        self.then: Period | None = None
        self.now: Period | None = None
        if wanted and new.periods:
            if not (found := locate(wanted, new)):
                labels = [cell.text for cell in new.periods.values()]
                raise InputError(
                    f"{new.name} has no {wanted.text}: it runs from {labels[0]} to {labels[-1]}"
                )
            actual = [period for period in told if period not in old.forecasts]
            self.then, self.now = max(actual or told, default=None), found[0]

    def counterpart(self, role: Role) -> Period | None:
        period = role.period
        track = self._track(period) if period else None
        if not period or not track:
            return None
        old_track, place = self.old.tracks[period.length], self.old.place(period)
        then = self._anchor(old_track, self.then, self.old)
        now = self._anchor(track, self.now, self.new)
        steps = place - self.old.place(then)
        is_year_ago = abs(then.plus_months(-12).end - period.end) <= SAME_END
        opens_a_run = not role.rule and not place and -steps >= LONG_RUN and not is_year_ago
        if role.rule is Edge.FIRST or opens_a_run:
            return track[0]
        if period == old_track[-1] and period in self.old.forecasts and not self.now:
            return track[-1]
        if (
            self.is_retitled
            and steps
            and period in track
            and not self.now
            and period != now
            and abs(steps) > 1
        ):
            return period  # another subject's figures for the same year
        target = period.moved(then, now) if steps else now
        close = [
            p for p in track if p == target or (p.months and abs(p.end - target.end) <= SAME_END)
        ]
        if close:
            return close[0]
        # Match days and census years come at odd intervals, so they are counted, not measured.
        is_regular = period.days > 1 and not self.is_retitled and _is_regular(old_track)
        index = self.new.place(now) + steps
        return track[index] if 0 <= index < len(track) and not is_regular else None

    def _track(self, period: Period) -> list[Period] | None:
        """Of the same length or, as six months to date become nine, in the same position."""
        if period.length in self.new.tracks:
            return self.new.tracks[period.length]
        old, new = list(self.old.tracks), list(self.new.tracks.values())
        return new[old.index(period.length)] if len(old) == len(new) else None

    @staticmethod
    def _anchor(track: list[Period], chosen: Period | None, sheet: Sheet) -> Period:
        if chosen:
            return max((p for p in track if p.end <= chosen.end), default=track[0])
        return sheet.latest(track[0]) or track[-1]


def _is_regular(track: list[Period]) -> bool:
    return all((b.start - a.end).days <= 1 for a, b in itertools.pairwise(track))
