"""Find the two sides of a match, and gather each one's cells from every sheet."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from reteller.language.club_names import ClubNames, club_names
from reteller.language.words import fold, split_words
from reteller.tables.matches.details import is_a_list_of_fields
from reteller.tables.matches.facts import (
    Facts,
    any_of,
    cell_at,
    column_like,
    entries,
    halves,
    labelled,
    worked_out,
)
from reteller.tables.matches.headers import PERIOD, PERSON, TEAM
from reteller.tables.table import Cell, Grid
from reteller.tables.values import is_number

HOME, OWN = "At home", "Own side"  # 1 or 0
NAME, PLACE, NICKNAME = "Full name", "Place name", "Nickname"
WITH_ARTICLE = " with article"
AT_HOME = any_of("h, home, hosts?, home[ _](?:team|side|club)")
AWAY = any_of("a, v, away, road, visitors?, visiting, (?:away|visiting)[ _](?:team|side|club)")
OPPONENT = any_of("opponents?, opposition, opp, versus, vs")
OURS, THEIRS = any_of("us, for, ours?, team"), any_of("them, against, opp, opponents?, opposition")
TOTALS = re.compile(r" totals?$", re.I)
RECORD = re.compile(r"(.*?) ?record", re.I)
SINGLES = re.compile(r"double faults?|\bDFs?\b|break points|first serve|1st serve", re.I)
UNNAMED = "our side"
VENUE_MARK = re.compile(r" \((home|away|h|a)\)$", re.I)
# "Home goals", "Goals against", and "HG" beside "AG".
SIDED = re.compile(r"(home|away|visitors?|our|opp|opponents?)\W*_?(.+)", re.I)
SIDED_LAST = re.compile(r"(.+?)[ _]\(?(home|away|h|a|for|against)\)?", re.I)
CODED = re.compile(r"(FT|HT)?([HA])([A-Z]{1,2})")


@dataclass
class Sides:
    labels: dict[str, Cell]  # by name, each with the cell that it stands in
    facts: dict[str, Facts] = field(default_factory=dict)
    home: str | None = None
    own: str | None = None  # whose table it is, if the other is only "the opponent"

    def other(self, name: str | None) -> str | None:
        return next(side for side in self.labels if side != name) if name else None

    def called(self, text: str) -> str | None:
        """By its name, a part or an abbreviation of that, or a word such as "Home"."""
        if not text or text in self.labels:
            return text or None
        for pattern, side in (
            (AT_HOME, self.home),
            (AWAY, self.other(self.home)),
            (OURS, self.own),
            (THEIRS, self.other(self.own)),
        ):
            if side and pattern.fullmatch(text):
                return side
        found = [
            side for side, own in self.facts.items() if any(c.text == text for c in own.values())
        ]
        found = found or [side for side in self.labels if _is_short_for(text, side)]
        return found[0] if len(found) == 1 else None


def _is_short_for(text: str, name: str) -> bool:
    short, words = split_words(fold(text)), split_words(fold(name))
    is_a_code = len(text) > 1 and (
        "".join(words).startswith("".join(short)) or short == ["".join(w[0] for w in words)]
    )
    return bool(short) and (is_a_code or set(short) <= set(words) or set(words) <= set(short))


def find_sides(grids: Sequence[Grid], details: Facts) -> Sides | None:
    grids = [_with_named_parts(_with_plain_names(grid)) for grid in grids]
    named = (cells for cells in _namings(grids, details) if _are_two_names(cells))
    if not (cells := next(named, None)):
        return None
    sides = Sides({cell.text: cell for cell in cells}, {cell.text: {} for cell in cells})
    if opponent := labelled(details, OPPONENT):
        sides.own = sides.other(sides.called(opponent.text))
    elif any(AT_HOME.fullmatch(c.text) or AWAY.fullmatch(c.text) for c in details.values()):
        sides.own = cells[0].text  # a bare "Home" is said of the club that comes first
    sides.home = _home_in_details(sides, details)
    # Sheets that give full names come first, since they may say who was at home.
    for grid in sorted(grids, key=lambda grid: not _is_of_teams(grid)):
        for side, label, cell in (*_cells(grid, sides), *_totals(grid, sides)):
            for entry in entries(label, cell):
                sides.facts[side].setdefault(*entry)
            if AT_HOME.fullmatch(cell.text):
                sides.home = side
    for side, label, cell in _detailed(sides, details):
        sides.facts[side].setdefault(label, cell)
    has_players = any(column_like(g, PERSON) is not None and len(g.body) > 2 for g in grids)
    _add_names(sides, may_be_people=not has_players)
    return sides


def _with_plain_names(grid: Grid) -> Grid:
    """The marks of "Ashby (home)" and "Colne (away)" become a line, or a column, of their own."""
    for names in (grid.header[1:], [row[0] for row in grid.body]):
        marks = [found[1] for name in names if (found := VENUE_MARK.search(name))]
        if len(marks) == len(names) == 2:
            plain = [VENUE_MARK.sub("", name) for name in names]
            if names == grid.header[1:]:
                return replace(
                    grid, header=[grid.header[0], *plain], body=[*grid.body, ["H/A", *marks]]
                )
            lines = zip(plain, grid.body, marks, strict=True)
            body = [[name, *row[1:], mark] for name, row, mark in lines]
            return replace(grid, header=[*grid.header, "H/A"], body=body)
    return grid


def _with_named_parts(grid: Grid) -> Grid:
    """Under "Set", a line that starts with 1 is "Set 1"."""
    if len(grid.header) != 3 or not PERIOD.fullmatch(part := grid.header[0]):
        return grid
    body = [[f"{part} {row[0]}", *row[1:]] if row[0].isdecimal() else row for row in grid.body]
    return replace(grid, body=body)


def _namings(grids: Sequence[Grid], details: Facts) -> Iterator[list[Cell]]:
    """Cells that may be the sides' names, the likeliest first."""
    fixture = [cell for own in (AT_HOME, AWAY) if (cell := labelled(details, own))]
    yield fixture
    for grid in filter(_is_of_teams, grids):
        columns = [i for i, header in enumerate(grid.header) if TEAM.fullmatch(header)] or [0]
        for i in sorted(columns, key=lambda i: -sum(len(row[i]) for row in grid.body)):
            yield [cell_at(grid, row[i], grid.header[i], row[i]) for row in grid.body]
    for grid in grids:
        if len(grid.header) == 3 and (places := _places_across(grid)):
            yield [cell_at(grid, "", grid.header[i], grid.header[i]) for i in places]
    for grid in grids:
        if (at := column_like(grid, TEAM)) is not None and column_like(grid, PERSON) is not None:
            names = dict.fromkeys(row[at] for row in grid.body if row[at])
            yield [cell_at(grid, name, grid.header[at], name) for name in names]
    if opponent := labelled(details, OPPONENT):
        yield [labelled(details, TEAM) or worked_out(opponent.sheet, "", "", UNNAMED), opponent]


def _are_two_names(cells: Sequence[Cell]) -> bool:
    def is_a_name(cell: Cell) -> bool:
        is_a_part = any(own.fullmatch(cell.text) for own in (AT_HOME, AWAY, OURS, THEIRS))
        is_capitalised = cell.text[:1].isupper() or cell.text == UNNAMED
        return cell.number is None and is_capitalised and not is_a_part

    return len({cell.text for cell in cells}) == len(cells) == 2 and all(map(is_a_name, cells))


def _is_of_teams(grid: Grid) -> bool:
    """A line for each side. So is one of players, such as keepers, which names their teams too."""
    has_both = None not in (column_like(grid, PERSON), column_like(grid, TEAM))
    return len(grid.body) == 2 and not has_both and not is_a_list_of_fields(grid)


def _places_across(grid: Grid) -> list[int]:
    """The two columns of figures, with the statistics' names to their left or between them."""
    places = [
        i
        for i in range(len(grid.header))
        if 2 * sum(is_number(row[i]) or row[i][:1].isdigit() for row in grid.body) > len(grid.body)
    ]
    return places if len(places) == 2 else []


def _home_in_details(sides: Sides, details: Facts) -> str | None:
    if (named := labelled(details, AT_HOME)) and (side := sides.called(named.text)):
        return side
    for cell in details.values() if sides.own else ():
        if AT_HOME.fullmatch(cell.text) or AWAY.fullmatch(cell.text):
            return sides.own if AT_HOME.fullmatch(cell.text) else sides.other(sides.own)
    return None


def _cells(grid: Grid, sides: Sides) -> Iterator[tuple[str, str, Cell]]:
    """Of a sheet with the sides down it or across it."""
    lines = [grid.header, *grid.body]
    across = [list(line) for line in zip(*lines, strict=True)]
    for (header, *body), is_turned in [(lines, False)] * _is_of_teams(grid) + [(across, True)]:
        if is_turned and len(across) == 3 and _places_across(grid) == [0, 2]:
            header, body = across[1], across[::2]
        places = range(1 if is_turned else len(header))
        names = ([sides.called(line[i]) for line in body] for i in places)
        found = next((own for own in names if set(own) >= set(sides.labels)), [])
        for side, line in zip(found, body, strict=False):
            for label, text in zip(header, line, strict=True):
                if side and label:
                    row, column = (label, line[0]) if is_turned else (side, label)
                    yield side, label, cell_at(grid, row, column, text)
        if found:
            return


def _totals(grid: Grid, sides: Sides) -> Iterator[tuple[str, str, Cell]]:
    """Of a line under the players, such as "Ashby totals"."""
    for name, *texts in grid.body if column_like(grid, PERSON) == 0 else ():
        if TOTALS.search(name) and (side := sides.called(TOTALS.sub("", name))):
            for label, text in zip(grid.header[1:], texts, strict=True):
                yield side, label, cell_at(grid, name, label, text)


def _detailed(sides: Sides, details: Facts) -> Iterator[tuple[str, str, Cell]]:
    """Of a fixture's single line, where a score gives the home side first."""
    first = sides.own or sides.home
    for label, cell in details.items():
        if (record := RECORD.fullmatch(label)) and (side := sides.called(record[1]) or sides.own):
            yield from ((side, *entry) for entry in entries("Record", cell))
        elif first and (both := halves(cell)):
            order = (first, sides.other(first) or "")
            yield from zip(order, (label, label), both, strict=True)
        elif cell.number is not None and (split := _sided(label, details)):
            word = "opp" if split[0].lower().startswith("opp") else split[0]
            yield from [(side, split[1], cell) for side in [sides.called(word)] if side]


def _sided(label: str, details: Facts) -> tuple[str, str] | None:
    if found := SIDED.fullmatch(label):
        return found[1], found[2]
    if found := SIDED_LAST.fullmatch(label):
        return found[2], found[1]
    if label in ("GF", "GA"):
        return "for" if label == "GF" else "against", "Goals"
    coded = CODED.fullmatch(label)
    if coded and all(f"{coded[1] or ''}{side}{coded[3]}" in details for side in "HA"):
        return coded[2], f"{coded[1] or ''} {coded[3]}".strip()
    return None


def _add_names(sides: Sides, *, may_be_people: bool) -> None:
    """A short name has to tell the two apart."""
    has_nicknames = any(club_names(side).has_a_nickname for side in sides.labels)
    forms = {side: club_names(side, among_nicknames=has_nicknames) for side in sides.labels}
    for side, label in sides.labels.items():
        own, other = forms[side], forms[sides.other(side) or side]
        has_aces = any(SINGLES.search(column) for column in sides.facts[side])
        if PERSON.fullmatch(label.column) or (may_be_people and has_aces):
            own = ClubNames(side.split()[-1], "", has_a_nickname=False)
        place = own.place if own.place != other.place else side
        has_one = own.has_a_nickname and own.ending != other.ending
        the = "the " * own.has_a_nickname
        names = {
            NAME: side,
            NAME + WITH_ARTICLE: the + side,
            PLACE: "the " * (own.has_a_nickname and place == side) + place,
            NICKNAME: own.ending if has_one else place,
            NICKNAME + WITH_ARTICLE: the + own.ending if has_one else place,
        }
        for column, name in names.items() if side != UNNAMED else ():
            sides.facts[side][column] = Cell(
                label.sheet, label.row, label.column, name, reference=label.reference
            )
        for column, holder in ((HOME, sides.home), (OWN, sides.own)):
            if holder:
                sides.facts[side][column] = worked_out(label.sheet, side, column, +(side == holder))
