"""Gather each person's cells from every sheet. A list of goals is counted up by scorer."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import product

from reteller.language.words import capitalised
from reteller.tables.cells import Cell, Grid, Row
from reteller.tables.labels import TOTAL
from reteller.tables.matches.facts import (
    MARKED,
    Facts,
    any_of,
    cell_at,
    column_like,
    entries,
    worked_out,
)
from reteller.tables.matches.headers import (
    ASSIST,
    EVENT,
    EVENT_TYPE,
    MINUTE,
    PERIOD,
    PERSON,
    POINTS,
    TEAM,
)
from reteller.tables.matches.sides import TOTALS, Sides
from reteller.tables.values import is_gap, is_number

SIDE, ORDER = "Played for", "Line"
SCORER, PROVIDER, LEAD, WHEN = "Scorer", "Provider", "Lead", "Minute"  # of a goal
GOALS, ASSISTS = "Goals", "Assists"
GOAL = any_of("goal, try")
DECISION = any_of("dec, decision, w/l")
DECISIONS = {"W": "Decision win", "L": "Decision loss", "S": "Decision save"}
OWN_GOAL = re.compile(r"\bo\.?g\b|\bown goal", re.I)
NOBODY = re.compile(r"extras|team|unassisted|none", re.I)
REMARK = re.compile(r" ?\(.*\)| ?[*†]+$")


@dataclass
class People:
    facts: dict[str, Facts] = field(default_factory=dict)
    labels: dict[str, Cell] = field(default_factory=dict)
    goals: list[Facts] = field(default_factory=list)  # in order

    def add(self, grid: Grid, place: int, row: Row, side: str | None) -> Facts | None:
        name = REMARK.sub("", row[place])
        is_a_total = TOTAL.match(name.lower()) or TOTALS.search(name)
        if is_gap(name) or is_a_total or NOBODY.fullmatch(name):
            return None
        name = " ".join(reversed(name.split(", ", 1)))
        self.labels.setdefault(name, cell_at(grid, name, grid.header[place], row[place]))
        facts = self.facts.setdefault(name, {})
        facts.setdefault(ORDER, worked_out(grid.name, name, ORDER, len(self.facts)))
        if side:
            facts.setdefault(SIDE, worked_out(grid.name, name, SIDE, side))
        return facts


def find_people(grids: Sequence[Grid], sides: Sides | None) -> People:
    people = People()
    named = [(grid, at) for grid in grids if (at := person_column(grid)) is not None]
    named = [(g, at) for g, at in named if not (sides and g.body[0][at] in sides.labels)]
    lists = [(grid, at) for grid, at in named if sides and _is_of_events(grid)]
    lines = [own for own in named if own not in lists]
    for grid, at in lines:
        _add_lines(people, grid, at, sides, _labels(grid, at, lines))
    for grid, at in lists:
        assert sides
        _add_events(people, grid, at, sides)
    return people


def person_column(grid: Grid) -> int | None:
    places = (column_like(grid, pattern) for pattern in (PERSON, GOAL))
    found = (at for at in places if at is not None and grid.body)
    return next((at for at in found if not is_number(grid.body[0][at])), None)


def _is_of_events(grid: Grid) -> bool:
    """Its only figures say when, and at most what the score then was."""
    timed = [i for i, h in enumerate(grid.header) if MINUTE.fullmatch(h) or PERIOD.fullmatch(h)]
    others = [i for i, text in enumerate(grid.body[0]) if is_number(text) and i not in timed]
    return bool(timed) and (not others or _kind_column(grid) is not None)


def _kind_column(grid: Grid) -> int | None:
    """The one that says what happened, by its header or by most of its texts."""
    places = range(len(grid.header))
    counts = (sum(bool(EVENT.fullmatch(row[i])) for row in grid.body) for i in places)
    by_texts = next((i for i, count in enumerate(counts) if 2 * count > len(grid.body)), None)
    return by_texts if (named := column_like(grid, EVENT_TYPE)) is None else named


def _labels(grid: Grid, at: int, all_grids: Sequence[tuple[Grid, int]]) -> list[str]:
    """A batter's hits are not a pitcher's, so a header that two sheets have names its sheet."""
    others = [(other, i) for other, i in all_grids if other.header != grid.header]
    is_telling = all(other.header[i] != grid.header[at] for other, i in others)
    own = grid.header[at] if is_telling else re.sub(r"(?i)\b(?:old|new)(?![a-z])|\d", "", grid.name)
    shared = {header for other, _ in others for header in other.header}
    return [f"{own.strip('_- ')} {h}" if h in shared else h for h in grid.header]


def _sides_of(grid: Grid, sides: Sides | None) -> Iterator[str | None]:
    """From a column, a caption above some lines, or the sheet's name. Else it is the club's own."""
    at = column_like(grid, TEAM)
    titles = grid.notes, grid.name, grid.header[0].rpartition(" ")[0]  # "Ashby player"
    side = next(filter(None, map(sides.called, titles)), sides.own) if sides else None
    for row in grid.body:
        if sides and at is not None and row[at]:
            side = sides.called(row[at])
        elif sides and not any(row[1:]):
            side = sides.called(row[0]) or side
        yield side


def _add_lines(
    people: People, grid: Grid, at: int, sides: Sides | None, labels: Sequence[str]
) -> None:
    counted = {i for row in grid.body for i, text in enumerate(row) if text.isdecimal()}
    for row, side in zip(grid.body, _sides_of(grid, sides), strict=True):
        is_a_caption = not any(row[1:])
        if is_a_caption or (facts := people.add(grid, at, row, side)) is None:
            continue
        for i, label in enumerate(labels):
            cell = cell_at(grid, row[at], grid.header[i], row[i])
            if DECISION.fullmatch(grid.header[i]):
                for letter, column in DECISIONS.items():
                    facts[column] = replace(cell, number=Decimal(cell.text[:1] == letter))
            elif sides and i in counted and is_gap(cell.text):  # a box score leaves its zeros out
                facts[label] = replace(cell, number=Decimal(0))
            elif i != at and not (sides and TEAM.fullmatch(grid.header[i])):
                facts.update(entries(label, cell))


def _add_events(people: People, grid: Grid, at: int, sides: Sides) -> None:
    kind, minute, worth = _kind_column(grid), column_like(grid, MINUTE), column_like(grid, POINTS)
    helpers = [i for i, header in enumerate(grid.header) if ASSIST.fullmatch(header)]
    plain = "Tries" if grid.header[at].lower() == "try" else GOALS
    counts: Counter[tuple[int, str]] = Counter()
    score: Counter[str | None] = Counter()
    lines = list(zip(grid.body, _sides_of(grid, sides), strict=True))
    if minute is not None and column_like(grid, PERIOD) is None:
        lines.sort(key=lambda line: [*map(int, re.findall(r"\d{1,9}", line[0][minute]))])
    for row, side in lines:
        column = plain if kind is None else _counted_as(row[kind], grid, kind)
        is_own_goal = any(map(OWN_GOAL.search, row))
        facts = None if is_own_goal else people.add(grid, at, row, side)
        counts[id(facts), column] += 1
        if worth is not None and row[worth].isdecimal():
            counts[id(facts), grid.header[worth]] += int(row[worth])
        if column == GOALS:
            score[side] += 1
            goal: dict[str, int | str] = {ORDER: score.total(), SIDE: side or ""}
            goal[LEAD] = score[side] - score[sides.other(side)]
            name = next((name for name, own in people.facts.items() if own is facts), "")
            provider = next((row[i] for i in helpers[:1] if not NOBODY.fullmatch(row[i])), "")
            told = {**goal, SCORER: name, PROVIDER: "" if is_gap(provider) else provider}.items()
            people.goals.append({k: worked_out(grid.name, name, k, v) for k, v in told if v != ""})
            if minute is not None and MARKED.fullmatch(row[minute]):
                people.goals[-1][WHEN] = cell_at(grid, name, grid.header[minute], row[minute])
    for (row, side), place in product(lines, helpers):
        counts[id(people.add(grid, place, row, side)), ASSISTS] += 1
    for name, facts in people.facts.items():
        for column in dict.fromkeys(column for _, column in counts):
            facts.setdefault(column, worked_out(grid.name, name, column, counts[id(facts), column]))


def _counted_as(kind: str, grid: Grid, place: int) -> str:
    """In football a penalty or a header is a goal, and in rugby a drop goal is not."""
    has_tries = any(row[place].lower() == "try" for row in grid.body)
    is_a_goal = re.search(r"goal|^pen(?:alty)?$|header|open play|free.kick|^og$|^$", kind, re.I)
    is_void = re.search(r"miss|disallow|saved|field", kind, re.I)
    return GOALS if is_a_goal and not (has_tries or is_void) else capitalised(kind.lower())
