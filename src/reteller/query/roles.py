"""Roles are what expressions name in place of rows and periods. A cast fills each role once."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

from reteller.language.periods import Period
from reteller.tables.table import Address, Axis, Heading, Member, Sheet

if TYPE_CHECKING:
    from reteller.query.aggregates import Rank


class Edge(Enum):
    FIRST = auto()  # "from 2014": wherever the table starts
    NONE = auto()  # in a table within the text: it keeps its distance even if it is the first


@dataclass(frozen=True)
class Ranking:
    """Whoever stands at `position`, counted from 1."""

    rank: Rank
    position: int


@dataclass(frozen=True)
class Namesake:
    """The row, in another section or sheet, that has the same name as the one in `of`."""

    of: Role


@dataclass(frozen=True)
class Named:
    """The new table's row or column with this label, whoever had the role before."""

    heading: Heading


@dataclass(eq=False)
class Role:
    """Without a rule, a row or column keeps its name, and a period its distance from the latest."""

    sheet: Sheet
    axis: Axis
    original: Member | None  # who had the role in the table that the text was read against
    rule: Ranking | Namesake | Named | Edge | None = None

    @property
    def heading(self) -> Heading | None:
        return self.original if isinstance(self.original, Heading) else None

    @property
    def period(self) -> Period | None:
        return self.original if isinstance(self.original, Period) else None


class Cast:
    """The cast of the table that a text was read against: each role has its original."""

    def __init__(self, bound: dict[Role, Member | None] | None = None) -> None:
        self.bound = bound or {}
        self.worked_out: dict[Hashable, Any] = {}  # what takes a pass over a sheet

    def __getitem__(self, role: Role) -> Member | None:
        if role not in self.bound:
            self.bound[role] = self.choose(role)
        return self.bound[role]

    def choose(self, role: Role) -> Member | None:
        return role.original

    def sheet(self, role: Role) -> Sheet | None:
        return role.sheet

    def is_namesake(self, role: Role) -> bool:
        """Whether the role is still its original's, even if the label is spelt another way now."""
        return self[role] is role.original

    def heading(self, role: Role) -> Heading | None:
        return member if isinstance(member := self[role], Heading) else None

    def period(self, role: Role | None) -> Period | None:
        return member if role and isinstance(member := self[role], Period) else None

    def trying(self, role: Role, member: Member) -> Cast:
        return _Trial(self, role, member)

    def peers(self, role: Role, group: Role | None = None) -> list[Member]:
        """Those it competes with: its section's rows, or its track's periods up to now.

        With `group`, a column of text, only the rows that have the same text there.
        """
        sheet, member = self.sheet(role), self[role]
        if not sheet or not member:
            return []
        if isinstance(member, Period):
            latest = max(member, sheet.latest(member) or member)
            track = (period for period in sheet.tracks[member.length] if period <= latest)
            return self._once((sheet, latest), track)
        column = self.heading(group) if group else None
        own = text_at(sheet, member, column) if column else ""
        rows = (row for row in sheet.rows if row.section == member.section and not row.is_total)
        alike = (row for row in rows if not column or text_at(sheet, row, column) == own)
        return self._once((sheet, member.section, column, own), alike)

    def _once(self, key: Hashable, members: Iterable[Member]) -> list[Member]:
        if key not in self.worked_out:
            self.worked_out[key] = list(members)
        known: list[Member] = self.worked_out[key]
        return known


class _Trial(Cast):
    def __init__(self, cast: Cast, role: Role, member: Member) -> None:
        self.cast, self.bound, self.worked_out = cast, {role: member}, cast.worked_out

    def choose(self, role: Role) -> Member | None:
        return self.cast[role]

    def sheet(self, role: Role) -> Sheet | None:
        return self.cast.sheet(role)


class Roles:
    """Hands out one role for each row, column and period that a text speaks of."""

    def __init__(self) -> None:
        self._known: dict[tuple[Sheet, Member, Edge | None], Role] = {}

    def of(self, sheet: Sheet, axis: Axis, member: Member, edge: Edge | None = None) -> Role:
        key = (sheet, member, edge)
        if key not in self._known:
            self._known[key] = Role(sheet, axis, member, edge)
        return self._known[key]

    def when(self, sheet: Sheet, period: Period | None) -> Role | None:
        return self.of(sheet, Axis.PERIOD, period) if period else None


def text_at(sheet: Sheet, row: Heading, column: Heading) -> str:
    cell = sheet.text(Address(row, column, None))
    return cell.text if cell else ""
