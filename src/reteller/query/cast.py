"""A cast says what each sheet, row, role and period of a query is in one table."""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Self, TypeVar

from reteller.language.periods import Period
from reteller.query.nodes import Node
from reteller.query.timelines import Step, Timeline, stepped
from reteller.tables.table import Axis, Heading, Sheet, Table

T = TypeVar("T")


class Role(Node, ABC):
    """A row, by its name or by its part: "the leader"."""

    @abstractmethod
    def choose(self, cast: Cast) -> Heading | None: ...

    @property
    def is_fixed(self) -> bool:
        """Whether a cast fills it once, and not afresh for each row of a selection."""
        return True


class Cast:
    """The cast of the table that the queries were made for. `Recast` is another table's.

    Within a sum, a filter or a ranking, `each` is the row in hand, and `steps` lead from the
    report's period to the period in hand.
    """

    is_the_examples = True

    def __init__(
        self, bound: dict[Role, Heading | None] | None = None, *, table: Table | None = None
    ) -> None:
        self.bound, self.table, self.root = bound or {}, table, self
        self.each: Heading | None = None
        self.steps: tuple[Step, ...] = ()
        self.passed_over: dict[tuple[str, str], None] = {}  # rows without a value, and its gloss
        self._known: dict[Hashable, Any] = {}

    def __getitem__(self, role: Role) -> Heading | None:
        if not role.is_fixed:
            return role.choose(self)
        if role not in self.bound:
            self.bound[role] = self.root.choose(role)
        return self.bound[role]

    def choose(self, role: Role) -> Heading | None:
        return role.choose(self)

    def for_row(self, row: Heading) -> Self:
        scope = self._copy()
        scope.each = row
        return scope

    def after(self, step: Step) -> Self:
        scope = self._copy()
        scope.steps = (step,) if isinstance(step, Period) else (*self.steps, step)
        return scope

    def _copy(self) -> Self:
        scope = object.__new__(type(self))
        vars(scope).update(vars(self))
        return scope

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """The result of `work`, remembered under `key`. For work that goes over a whole sheet."""
        if key not in self._known:
            self._known[key] = work()
        known: T = self._known[key]
        return known

    def sheet(self, sheet: Sheet) -> Sheet | None:
        return sheet

    def column(self, sheet: Sheet, column: Heading) -> Heading | None:
        own = self.sheet(sheet)
        return (own.find(Axis.COLUMN, column) or column) if own else None

    def row(self, sheet: Sheet, row: Heading) -> Heading | None:
        """The sheet's row with this label, which may be from another sheet or section."""
        own = self.sheet(sheet)
        if not own or (found := own.find(Axis.ROW, row)):
            return found if own else None
        namesakes = self.once((own, "namesakes"), lambda: _by_words(own)).get(row.words, [])
        is_the_same = len(namesakes) == 1 and not (row.section and namesakes[0].section)
        return namesakes[0] if is_the_same and not row.repeat else None

    def stand_in(self, cell: Node) -> Any:
        """A query for a cell that the table lacks, if it can be worked out."""
        return None

    def track(self, timeline: Timeline) -> Sequence[Period]:
        sheet = self.sheet(timeline.sheet)
        if not sheet:
            return ()
        if timeline.per:
            return sheet.records.periods(timeline.per)[0]
        tracks, lengths = list(sheet.tracks.values()), list(timeline.sheet.tracks)
        if timeline.track < len(lengths) and lengths[timeline.track] in sheet.tracks:
            return sheet.tracks[lengths[timeline.track]]
        # Six months to date become nine, in the same position.
        is_alike = len(tracks) == len(lengths) or not lengths
        return tracks[timeline.track] if is_alike and timeline.track < len(tracks) else ()

    def now(self, timeline: Timeline) -> Period | None:
        """The period that the report is about."""
        sheet, track = self.sheet(timeline.sheet), self.track(timeline)
        if not sheet or not track:
            return None
        if timeline.per:
            return track[-1]
        return self._in_season(track) or sheet.latest(track[0])

    def _in_season(self, track: Sequence[Period]) -> Period | None:
        """Beside dated sheets, months without years are a calendar: normals, or a budget."""
        if track[0].has_year or track[0].months != 1 or not self.table:
            return None
        latest = (sheet.latest() for sheet in self.table.sheets)
        today = max((period for period in latest if period and period.has_year), default=None)
        if not today or today.months > 1:
            return None
        return next((period for period in track if period.end.month == today.end.month), None)

    def period(self, timeline: Timeline) -> Period | None:
        """The period in hand."""

        def follow() -> Period | None:
            period, track = self.now(timeline), self.track(timeline)
            for step in self.steps:
                period = stepped(track, period, step) if period else None
            return period

        return self.once((timeline, self.steps), follow)

    def so_far(self, timeline: Timeline) -> Sequence[Period]:
        """Up to and including the period in hand."""
        track, period = self.track(timeline), self.period(timeline)
        return track[: bisect_right(track, period)] if period else ()


def _by_words(sheet: Sheet) -> dict[tuple[str, ...], list[Heading]]:
    found: dict[tuple[str, ...], list[Heading]] = {}
    for row in sheet.rows:
        found.setdefault(row.words, []).append(row)
    return found
