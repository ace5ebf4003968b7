"""A table with sheets added for its match: the sides, the people, the goals and the details."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from reteller.language.words import stem
from reteller.tables.matches.details import details_of
from reteller.tables.matches.facts import Facts, any_of, column_like, labelled, sheet_of, worked_out
from reteller.tables.matches.headers import KEEPER, OF_A_KEEPER, PART, POSITION, TEAM, VOTES
from reteller.tables.matches.people import SIDE, People, find_people, person_column
from reteller.tables.matches.sides import HOME, OWN, Sides, find_sides
from reteller.tables.table import Grid, Heading, Sheet, Table

SIDES, PEOPLE, GOAL_LIST, DETAILS = "match sides", "match people", "match goals", "match details"
ADDED = (SIDES, PEOPLE, GOAL_LIST, DETAILS)
THE_MATCH = "Match"  # the one row of the details
FINISH = "Finishing place"
BEST_PART, BEST_PART_SCORE = "Best part", "Best part score"
WIDEST, WIDEST_FOR, WIDEST_AGAINST = "Widest part", "Widest part for", "Widest part against"
SETS = any_of("sets(?: won)?, games won")
SCORED, FINAL = any_of("g, goals, pts, points"), any_of("f, ft, final, total, score")
MOST_LINES = 5_000  # a larger table is not of one match
NOT_SUMMED = any_of(
    r".*(?:%|pct|rate|econ|era$|rating|avg|season|career|decision|no\.?$|#|line$|mins?$|minutes$).*"
)


@dataclass(frozen=True)
class MatchTable(Table):
    """A race, a tournament or an election has no sides, and its people have places."""

    summed: frozenset[str] = frozenset()  # columns of the sides that are their people's, added up


def as_match(table: Table, *, has_sides: bool) -> MatchTable | None:
    if isinstance(table, MatchTable):
        return table if bool(table.sheet(SIDES)) == has_sides else None
    grids = table.grids
    if sum(len(grid.body) for grid in grids) > MOST_LINES:
        return None
    details, parted = details_of(grids), [own for grid in grids for own in _parted(grid)]
    sides = find_sides(parted, details) if has_sides else None
    if not (sides or (not has_sides and any(map(_is_a_finishing_order, grids)))):
        return None
    people = find_people(parted, sides)
    summed: frozenset[str] = frozenset()
    if sides:
        summed = _complete(sides, people)
    else:
        _give_places(people, details)
    sheets = [
        sheet_of(SIDES, sides.facts if sides else {}, sides.labels if sides else {}),
        sheet_of(PEOPLE, people.facts, people.labels),
        sheet_of(GOAL_LIST, {f"Goal {n}": goal for n, goal in enumerate(people.goals, 1)}, {}),
        sheet_of(DETAILS, {THE_MATCH: details}, {}),
    ]
    return MatchTable([*table.sheets, *(sheet for sheet in sheets if sheet.rows)], grids, summed)


def _parted(grid: Grid) -> list[Grid]:
    """Each side's line may name its keeper, to whom only the keeper's own columns belong."""
    keeper = column_like(grid, KEEPER)
    if keeper is None or len(grid.body) != 2 or not TEAM.fullmatch(grid.header[0]):
        return [grid]
    if column_like(grid, SCORED) is None and column_like(grid, FINAL) is None:
        return [grid]
    places = range(len(grid.header))
    keepers = [at for at in places if at in (0, keeper) or OF_A_KEEPER.fullmatch(grid.header[at])]
    return [
        replace(
            grid,
            header=[grid.header[i] for i in own],
            body=[[r[i] for i in own] for r in grid.body],
        )
        for own in ([at for at in places if at != keeper], keepers)
    ]


def is_a_trend(table: Table) -> bool:
    """It is over several periods, even if two rivals are its rows. Q1 to Q4 may be of a game."""
    return any(
        len(sheet.periods) > 1 and any(own.has_year or own.months == 1 for own in sheet.periods)
        for sheet in table.sheets
    )


def part_columns(sheet: Sheet) -> list[Heading]:
    """The quarters, innings or sets, in order."""
    return [sheet.columns[i] for i in _parts([column.label for column in sheet.columns])]


def _parts(labels: Sequence[str]) -> list[int]:
    found: list[int] = []
    for place, label in enumerate(labels):
        if (part := PART.fullmatch(label)) and int(part[1]) == len(found) + 1:
            found.append(place)
    return found if len(found) > 1 else []


def _is_a_finishing_order(grid: Grid) -> bool:
    has_order = any(column_like(grid, own) is not None for own in (POSITION, VOTES))
    return has_order and person_column(grid) is not None


def _complete(sides: Sides, people: People) -> frozenset[str]:
    """With each side's best part and, where the table has no figure for it, its people's sums.

    Returns the labels of those sums.
    """
    summed: set[str] = set()
    first = next(iter(sides.facts.values()))
    given = [k for k, cell in first.items() if cell.number is not None and k not in (HOME, OWN)]
    squad = _whose(people, sides)
    for side, facts in sides.facts.items():
        source, labels = sides.labels[side].sheet, list(facts)
        added: dict[str, Decimal] = {}
        if parts := [facts[labels[i]].number or Decimal(0) for i in _parts(labels)]:
            added = {BEST_PART: Decimal(parts.index(max(parts)) + 1), BEST_PART_SCORE: max(parts)}
        rival = sides.facts[sides.other(side) or side]
        pairs = ((facts[labels[i]], rival.get(labels[i])) for i in _parts(labels))
        both = [(a.number or Decimal(0), b.number or Decimal(0)) for a, b in pairs if b]
        if parts and re.match("set|game", labels[_parts(labels)[0]], re.I):
            added = {} if labelled(facts, SETS) else {"Sets": Decimal(sum(a > b for a, b in both))}
        added |= _widest(both)
        if any((sums := _sums(people, side, is_theirs=side == squad)).values()) or not given:
            sums = {label: value for label, value in sums.items() if not _has(given, label)}
            added |= sums
            summed.update(sums)
        facts |= {label: worked_out(source, side, label, value) for label, value in added.items()}
    # A list that leaves a goal out can't say who was ahead.
    scored = Counter(goal[SIDE].text for goal in people.goals if SIDE in goal)
    if not any(
        all(label in own and own[label].number == scored[side] for side, own in sides.facts.items())
        for label in given or first
    ):
        people.goals.clear()
    return frozenset(summed)


def _widest(scores: Sequence[tuple[Decimal, Decimal]]) -> dict[str, Decimal]:
    """The part that a side won by most, from its score and the other's in each."""
    if not scores:
        return {}
    own, theirs = best = max(scores, key=lambda pair: pair[0] - pair[1])
    return {WIDEST: Decimal(scores.index(best) + 1), WIDEST_FOR: own, WIDEST_AGAINST: theirs}


def _whose(people: People, sides: Sides) -> str | None:
    """Players with no team are of the one side whose score their goals or points add up to."""
    sums = _sums(people, "", is_theirs=True)
    scored = {value for label, value in sums.items() if SCORED.fullmatch(label) and value}
    totals = {side: labelled(facts, FINAL) for side, facts in sides.facts.items()}
    found = [side for side, total in totals.items() if total and total.number in scored]
    return found[0] if len(found) == 1 else None


def _has(labels: Sequence[str], label: str) -> bool:
    """A side's "H" is its "Batter H"."""
    return any(stem(own.lower()) == stem(label.split()[-1].lower()) for own in labels)


def _sums(people: People, side: str, *, is_theirs: bool) -> dict[str, Decimal]:
    sums: dict[str, Decimal] = {}
    for person in people.facts.values():
        plays = person[SIDE].text == side if SIDE in person else is_theirs
        for label, cell in person.items():
            if cell.number is not None and not NOT_SUMMED.fullmatch(label):
                sums[label] = sums.get(label, 0) + cell.number * plays
    return sums


def _give_places(people: People, details: Facts) -> None:
    """Lines under the candidates, such as the turnout, have no party and are details."""
    for name, facts in list(people.facts.items()):
        has_a_text = any(cell.number is None for cell in facts.values())
        votes = labelled(facts, VOTES)
        if labelled(facts, POSITION) or (votes and has_a_text):
            continue
        del people.facts[name]
        details |= {f"{name} {label}": cell for label, cell in list(facts.items())[1:]}
    polls = [v.number or 0 for facts in people.facts.values() if (v := labelled(facts, VOTES))]
    for name, facts in people.facts.items():
        place, votes = labelled(facts, POSITION), labelled(facts, VOTES)
        if place and place.number is not None:
            facts[FINISH] = place
        elif votes and votes.number is not None:
            ahead = sum(other > votes.number for other in polls)
            facts[FINISH] = worked_out(votes.sheet, name, FINISH, ahead + 1)
