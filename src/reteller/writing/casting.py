"""Give the example's roles to the new table's rows and periods."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from functools import cached_property

from reteller.language.dates import PeriodMention
from reteller.language.periods import Period
from reteller.query.aggregates import Rank
from reteller.query.expressions import At
from reteller.query.roles import Cast, Named, Namesake, Ranking, Role, text_at
from reteller.statements.claim import Reading
from reteller.tables.table import Axis, Heading, Member, Sheet
from reteller.writing.alignment import SheetPair
from reteller.writing.calendar import Calendar


class Recast(Cast):
    """A named row stays on its name, and a ranked one is chosen again.

    Where the rows are others altogether, such as another team's players, every row is ranked:
    by the column that the example tells first.
    """

    def __init__(
        self, reading: Reading, pairs: Mapping[Sheet, SheetPair], wanted: PeriodMention | None
    ) -> None:
        super().__init__()
        self.reading, self.pairs = reading, pairs
        self.roles = list(dict.fromkeys(r for c in reading.claims for r in c.expression.roles()))
        self.calendars = {
            old: Calendar(
                old,
                pair.new,
                [role.period for role in self.roles if role.sheet is old and role.period],
                wanted,
                is_retitled=pair.is_retitled,
            )
            for old, pair in pairs.items()
        }

    @property
    def has_other_rows(self) -> bool:
        rows = [role for role in self.roles if role.axis is Axis.ROW and role.sheet in self.pairs]
        return any(
            self.pairs[role.sheet].has_other_rows or self._parent_changed(role) for role in rows
        )

    def sheet(self, role: Role) -> Sheet | None:
        return self.pairs[role.sheet].new if role.sheet in self.pairs else None

    def is_namesake(self, role: Role) -> bool:
        pair, old, new = self.pairs.get(role.sheet), role.heading, self.heading(role)
        if not pair or not old or not new or pair.counterparts.get(old) is not new:
            return False
        return old in pair.renamed or old.words == new.words

    def choose(self, role: Role) -> Member | None:
        pair = self.pairs.get(role.sheet)
        if not pair:
            return None
        if isinstance(role.rule, Ranking):
            return self._ranked(role, role.rule)
        if isinstance(role.rule, Namesake):
            return self._namesake(role, role.rule.of)
        if isinstance(role.rule, Named):
            return pair.new.find(role.axis, role.rule.heading)
        if not role.heading:
            return self.calendars[role.sheet].counterpart(role)
        is_open = role.axis is Axis.ROW and not role.heading.is_total
        if is_open and (pair.has_other_rows or self._parent_changed(role)):
            ranking = self._implied_ranking(role)
            return self._ranked(role, ranking) if ranking else None
        return pair.counterparts.get(role.heading)

    def peers(self, role: Role, group: Role | None = None) -> list[Member]:
        """A sum over a row's peers doesn't depend on that row still being there."""
        sheet, gone = self.sheet(role), role.heading
        if sheet and gone and not self[role] and not group:
            rows = (r for r in sheet.rows if r.section_words == gone.section_words)
            if row := next(rows, None):
                return self.trying(role, row).peers(role)
        return super().peers(role, group)

    def _ranked(self, role: Role, ranking: Ranking) -> Member | None:
        counterparts = self.pairs[role.sheet].counterparts
        seeds = {  # whoever had a place keeps it on a tie
            counterparts.get(other.heading, other.heading)
            if other.heading
            else other.original: other.rule.position
            for other in self.roles
            if isinstance(other.rule, Ranking) and other.original
        }
        order = ranking.rank.order(self, self._pool(role, ranking.rank.group), seeds)
        return order[ranking.position - 1] if ranking.position <= len(order) else None

    def _pool(self, role: Role, group: Role | None) -> list[Member]:
        pair, row = self.pairs[role.sheet], role.heading
        if not row:
            latest = pair.new.latest(role.period)
            return [p for p in pair.new.tracks[latest.length] if p <= latest] if latest else []
        rows = [r for r in pair.new.rows if not r.is_total]
        rows = [r for r in rows if r.section_words == row.section_words] or rows
        if link := self._link(role):
            column, parent, parents_column = link
            text = self._text(parent, parents_column)
        elif group and group.heading:
            column, text = group.heading, text_at(pair.old, row, group.heading)
        else:
            return list(rows)
        new_column = pair.counterparts.get(column)
        texts = {row: text_at(pair.new, row, new_column) if new_column else "" for row in rows}
        return [row for row in rows if texts[row] == text or len(set(texts.values())) == 1]

    def _namesake(self, role: Role, leader: Role) -> Heading | None:
        row, own = self.heading(leader), role.heading
        if not row or not own:
            return None
        return self.pairs[role.sheet].new.find(
            Axis.ROW, Heading("", row.words, "", own.section_words)
        )

    def _implied_ranking(self, role: Role) -> Ranking | None:
        if not (measure := self._first_measures.get(role.sheet)):
            return None
        link = self._link(role)
        group = Role(role.sheet, Axis.COLUMN, link[0]) if link else None
        rank, before = Rank(measure.rebind({measure.row: role}), role), Cast()
        order = rank.order(before, before.peers(role, group), {})
        return Ranking(rank, order.index(role.original) + 1) if role.original in order else None

    @cached_property
    def _first_measures(self) -> dict[Sheet, At]:
        first: dict[Role, At] = {}
        for claim in sorted(self.reading.claims, key=lambda claim: claim.span):
            for node in claim.expression.walk():
                if isinstance(node, At):
                    first.setdefault(node.row, node)
        uses = Counter(at.column for at in first.values())
        measures: dict[Sheet, At] = {}
        for at in sorted(first.values(), key=lambda at: -uses[at.column]):
            measures.setdefault(at.row.sheet, at)
        return measures

    def _parent_changed(self, role: Role) -> bool:
        link = self._link(role)
        return bool(link) and link is not None and not self.is_namesake(link[1])

    def _link(self, role: Role) -> tuple[Heading, Role, Heading | None] | None:
        """The column that ties a row to one of a smaller sheet, that row, and its own column."""
        sheet, row = role.sheet, role.heading
        smaller = [other for other in self.pairs if 1 < len(other.rows) < len(sheet.rows)]
        for other in smaller if row else []:
            for column in sheet.attributes:
                text = text_at(sheet, row, column) if row else ""
                for own in (None, *other.attributes):
                    found = [
                        r
                        for r in other.rows
                        if (text_at(other, r, own) if own else r.label) == text
                    ]
                    if text and len(found) == 1:
                        return column, self._role_of(other, found[0]), own
        return None

    def _role_of(self, sheet: Sheet, row: Heading) -> Role:
        if not (known := [role for role in self.roles if role.original is row]):
            self.roles.append(Role(sheet, Axis.ROW, row))
        return known[0] if known else self.roles[-1]

    def _text(self, role: Role, column: Heading | None) -> str:
        pair, row = self.pairs[role.sheet], self.heading(role)
        if not row or not column:
            return row.label if row else ""
        new_column = pair.counterparts.get(column)
        return text_at(pair.new, row, new_column) if new_column else ""

    def now(self, old: Sheet) -> Period | None:
        """The period that the new report is about."""
        return self.calendars[old].now or self.pairs[old].new.latest()
