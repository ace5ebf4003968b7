"""Which sheets, rows and columns of the new table are those of the example's."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from itertools import islice, product

from reteller.errors import TableError
from reteller.language.periods import Period
from reteller.language.words import content_stems
from reteller.statements.vocabulary import CUE_STEMS, GENERAL, SYNONYMS
from reteller.tables.labels import label_words
from reteller.tables.matches.reshaping import ADDED, SIDES, as_match
from reteller.tables.table import Address, Axis, Heading, Sheet, Table

MOST_LEFTOVERS = 2_500  # pairs of unmatched labels that are tried as renamings


class SheetPair:
    """`renames` are the names that changed between the two titles."""

    def __init__(self, old: Sheet, new: Sheet, renames: Mapping[str, str]) -> None:
        self.old, self.new = old, new
        self.is_retitled = bool(renames)
        self._renames = {label_words(a): label_words(b) for a, b in renames.items()}
        # Where a sheet lists both subjects, the two change places.
        rows = {row.words for row in old.rows} & {row.words for row in new.rows}
        both = {
            a: b for pair in self._renames.items() if rows >= {*pair} for a, b in (pair, pair[::-1])
        }
        self._renames |= both
        self.swapped = {row for row in old.rows if row.words in both}
        self._in_titles = {
            word for pair in renames.items() for word in content_stems(" ".join(pair))
        }
        self.counterparts: dict[Heading, Heading] = {}
        self.renamed: list[Heading] = []
        self._match(old.attributes, new.attributes, None)
        self._match(old.columns, new.columns, Axis.COLUMN)
        if not old.is_export and not new.is_export:
            self._match(old.rows, new.rows, Axis.ROW)
            # Only now can a column's figures be compared.
            taken = {self.counterparts.get(column) for column in old.columns}
            left = [column for column in old.columns if column not in self.counterparts]
            self._match(left, [own for own in new.columns if own not in taken], Axis.COLUMN)

    @cached_property
    def shared(self) -> int:
        """How many labels the two have in common."""
        return sum(bool(heading.words) for heading in self.counterparts)

    @cached_property
    def has_other_rows(self) -> bool:
        """Whether most rows are new, such as another team's players."""
        rows = [row for row in self.old.rows if not row.is_total]
        if self.old.is_export or self.new.is_export:
            return False
        are_measures = any(row.cell and not row.cell.row for row in rows)
        kept = sum(row in self.counterparts for row in rows)
        return not are_measures and 2 * kept < min(len(rows), len(self.new.rows))

    @property
    def is_of_another_subject(self) -> bool:
        """Other rows mean another subject, unless they go by codes, as new orders or lots do."""
        labels = [row.label for row in self.old.rows if not row.is_total]
        return self.has_other_rows and not all(any(map(str.isdigit, own)) for own in labels)

    def _match(self, old: list[Heading], new: list[Heading], axis: Axis | None) -> None:
        by_key = {heading.key: heading for heading in new}
        for heading in old:
            words = self._renames.get(heading.words, heading.words)
            if found := by_key.pop((words, *heading.key[1:]), None):
                self.counterparts[heading] = found
        left = [heading for heading in old if heading not in self.counterparts]
        free = list(by_key.values())
        if len(left) * len(free) > MOST_LEFTOVERS:
            return
        for test in (self._is_reworded, self._has_same_history):
            for heading in [heading for heading in left if heading not in self.counterparts]:
                fitting = [other for other in free if test(heading, other, axis)]
                fitting = [
                    h for h in fitting if h.section_words == heading.section_words
                ] or fitting
                if len(fitting) == 1:
                    self._rename(heading, free.pop(free.index(fitting[0])))
        left = [heading for heading in left if heading not in self.counterparts]
        are_measures = axis is Axis.COLUMN or all(h.cell and not h.cell.row for h in old)
        if axis is not None and self.is_retitled and are_measures and len(left) == len(free) == 1:
            self._rename(left[0], free[0])

    def _rename(self, old: Heading, new: Heading) -> None:
        self.counterparts[old] = new
        if old.words and old.words != new.words:
            self.renamed.append(old)

    def _is_reworded(self, old: Heading, new: Heading, axis: Axis | None) -> bool:
        """ "Net income" and "Net income (loss)", but not "North" and "North East"."""

        def both_change(a: tuple[str, ...], b: tuple[str, ...]) -> bool:
            return not CUE_STEMS["change"].isdisjoint(set(a) & set(b))

        def covers(a: tuple[str, ...], b: tuple[str, ...]) -> bool:
            spare = (
                GENERAL
                | self._in_titles
                | (CUE_STEMS["change"] | {"%"} if both_change(a, b) else set())
            )
            return all(
                w in b or w in spare or not SYNONYMS.get(w, frozenset()).isdisjoint(b) for w in a
            )

        def same(a: tuple[str, ...], b: tuple[str, ...]) -> bool:
            meet = any(w in b or not SYNONYMS.get(w, frozenset()).isdisjoint(b) for w in a)
            return a == b or (meet and covers(a, b) and covers(b, a))

        sections = old.section_words, new.section_words
        is_moved = all(sections) and not same(*sections) and not self._is_renamed(*sections)
        return same(old.words, new.words) and old.repeat == new.repeat and not is_moved

    def _is_renamed(self, old: tuple[str, ...], new: tuple[str, ...]) -> bool:
        """Whether two section names are one section's: neither sheet has the other's."""
        before, after = self._sections
        return old not in after and new not in before

    @cached_property
    def _sections(self) -> list[set[tuple[str, ...]]]:
        return [{row.section_words for row in sheet.rows} for sheet in (self.old, self.new)]

    def _has_same_history(self, old: Heading, new: Heading, axis: Axis | None) -> bool:
        """Under a new name, it still has its figures for the periods that both tables hold."""
        if axis is None or self.old.is_export or self.new.is_export:
            return False
        periods = [period for period in self.old.periods if period in self.new.periods][-4:]
        across = self.old.columns if axis is Axis.ROW else self.old.rows
        others = list(islice((own for own in across if own in self.counterparts), 4))

        def address(own: Heading, other: Heading, period: Period) -> Address:
            return Address(own, other, period) if axis is Axis.ROW else Address(other, own, period)

        numbers = [
            (a.number, b.number)
            for period, other in product(periods, others)
            if (a := self.old.numbers.get(address(old, other, period)))
            and (b := self.new.numbers.get(address(new, self.counterparts[other], period)))
        ]
        if axis is Axis.COLUMN and not any(a for a, _ in numbers):
            return False  # zeros, which any column may hold
        is_telling = len(numbers) > 1 or any(
            a and len(a.normalize().as_tuple().digits) > 2 for a, _ in numbers
        )
        return is_telling and all(a == b for a, b in numbers)


def align(old: Table, new: Table, renames: Mapping[str, str]) -> dict[Sheet, SheetPair]:
    """Pair the sheets by their labels, since two months' files seldom have the same name."""
    options = [SheetPair(a, b, renames) for a, b in product(old.sheets, new.sheets)]
    pairs: dict[Sheet, SheetPair] = {}
    for pair in sorted(options, key=_fit, reverse=True):
        if (
            pair.shared
            and pair.old not in pairs
            and all(pair.new is not p.new for p in pairs.values())
        ):
            pairs[pair.old] = pair
    if not pairs and not (len(options) == 1 and not _labels(old) and not _labels(new)):
        raise TableError(
            f"the table ({_labels(new)}) shares no row or column "
            f"with the example's ({_labels(old)})"
        )
    return pairs or {options[0].old: options[0]}


def align_matches(old: Table, new: Table) -> tuple[Table, dict[Sheet, SheetPair]]:
    """The new table as a match. The sheets that reshaping adds go by their names."""
    has_sides = bool(old.sheet(SIDES))
    if not (match := as_match(new, has_sides=has_sides)):
        lacking = "two sides" if has_sides else "finishing order"
        raise TableError(f"the example is of a contest, and the new table has no {lacking}")
    own = [Table([sheet for sheet in t.sheets if sheet.name not in ADDED]) for t in (old, match)]
    pairs: dict[Sheet, SheetPair] = {}
    with suppress(TableError):  # the two may be laid out in different ways
        pairs = align(own[0], own[1], {})
    for name in ADDED:
        if (before := old.sheet(name)) and (after := match.sheet(name)):
            pairs[before] = SheetPair(before, after, {})
    return match, pairs


def _fit(pair: SheetPair) -> tuple[float, bool]:
    labels = sum(len(s.rows) + len(s.columns) + len(s.attributes) for s in (pair.old, pair.new))
    return round(len(pair.counterparts) / labels, 1), pair.old.name == pair.new.name


def _labels(table: Table) -> str:
    labels = [h.label for s in table.sheets for h in (*s.columns[:3], *s.rows[:3]) if h.label]
    return ", ".join(label[:30] for label in labels[:3]) + ", …" * (len(labels) > 3)
