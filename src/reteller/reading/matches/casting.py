"""Give each person and goal of the example a part that any other match can fill."""

from __future__ import annotations

from collections.abc import Sequence

from reteller.query.cast import Role
from reteller.query.measures import ZERO, CellValue, Test
from reteller.query.nodes import Node
from reteller.query.rankings import Ranked, Ranking
from reteller.query.roles import EACH, Named
from reteller.query.selections import Others, Peers, Selection, Those
from reteller.query.timelines import Timeline
from reteller.reading.matches.lexicon import GROUPS
from reteller.reading.matches.line import Line
from reteller.reading.matches.match import Entity, Match, column_named
from reteller.tables.matches.headers import POSITION
from reteller.tables.matches.people import ORDER
from reteller.tables.matches.reshaping import FINISH
from reteller.tables.table import Heading


def cast_parts(match: Match, lines: Sequence[Line]) -> dict[Node, Node]:
    """For each name, the role that takes its place."""
    body = sorted(lines, key=lambda line: line.is_a_heading)
    roles: dict[Entity, Role] = {}
    for goal in sorted({goal for line in lines for goal in line.goals}, key=match.goals.index):
        roles[goal] = _in_turn(match, goal, tuple(roles.values()))
    for line in body:
        named = [] if match.sides else line.named(sorted(line.mentions))
        for entity in [*(owner for owner, _ in line.told), *named]:
            if entity in roles or entity.is_a_side or entity == match.itself:
                continue
            if not entity.is_a_person:
                roles[entity] = _in_the_league(match, entity)
            elif match.sides:
                roles[entity] = _in_a_team(match, entity, body, roles)
            else:
                roles[entity] = _in_the_field(match, entity, line, body)
    return {Named.of(entity.row): role for entity, role in roles.items()}


def _ranked(
    match: Match,
    entity: Entity,
    among: Selection,
    by: Heading,
    then: Sequence[Heading] = (),
    *,
    lowest: bool = False,
) -> Role:
    first, *others = (CellValue(Timeline(entity.sheet), EACH, column) for column in (by, *then))
    named, ranking = Named.of(entity.row), Ranking(among, first, lowest, then=tuple(others))
    if (ranking.order(match.cast) or ())[:1] != (entity.row,):
        ranking = Ranking(among, first, lowest, (named,), tuple(others))
    order = ranking.order(match.cast) or ()
    return Ranked(ranking, order.index(entity.row) + 1) if entity.row in order else named


def _in_turn(match: Match, goal: Entity, earlier: tuple[Role, ...]) -> Role:
    """The last goal stays the last, unless it has been told already."""
    order, is_last = column_named(goal.sheet, ORDER), goal == match.goals[-1]
    assert order
    among = Others(Peers(goal.sheet), earlier) if is_last and earlier else Peers(goal.sheet)
    return _ranked(match, goal, among, order, lowest=not is_last)


def _in_a_team(
    match: Match, person: Entity, lines: Sequence[Line], roles: dict[Entity, Role]
) -> Role:
    """A player's role: their rank in their best column, among those not yet told of."""
    told = list(dict.fromkeys(c for line in lines for own, c in line.told if own == person))
    led = [column for line in lines for own, column, _ in line.leaders if own == person]
    fellows, sheet = match.fellows(person), person.sheet

    def among(column: Heading) -> Selection:
        rows = Those(fellows, Test(CellValue(Timeline(sheet), EACH, column), ">", ZERO))
        taken = [
            role
            for other, role in roles.items()
            if other.is_a_person and other.row in (rows.content(match.cast) or ())
        ]
        return Others(rows, tuple(taken)) if taken and not led else rows

    def standing(column: Heading) -> int:
        return getattr(_ranked(match, person, among(column), column), "place", len(match.people))

    by = min(led or told, key=standing)
    return _ranked(match, person, among(by), by, [column for column in told if column is not by])


def _in_the_field(match: Match, person: Entity, line: Line, lines: Sequence[Line]) -> Role:
    """By finishing place, among the women if that is how they are told of."""
    everyone, finish = Peers(person.sheet), column_named(person.sheet, FINISH)
    assert finish
    for own, column, lowest in line.leaders:
        if own == person and match.value(match.cell(person, finish)) != 1:
            return _ranked(match, person, everyone, column, lowest=lowest)
    has_groups = any(word in GROUPS for other in lines for word in other.words)
    return _ranked(
        match, person, match.fellows(person) if has_groups else everyone, finish, lowest=True
    )


def _in_the_league(match: Match, club: Entity) -> Role:
    """Another club's role, by its position: the best placed of the rest, say."""
    position = next((c for c in club.sheet.columns if POSITION.fullmatch(c.label)), None)
    if not position:
        return Named.of(club.row)
    rest = Others(Peers(club.sheet), (match.role(match.lead),))
    is_last = match.value(match.cell(club, position)) == len(club.sheet.rows)
    return _ranked(match, club, rest, position, lowest=not is_last)
