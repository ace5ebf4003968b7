"""Who beat whom, and who was at home."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from reteller.query.aggregates import Rank
from reteller.query.expressions import At, Label, Side, difference
from reteller.query.roles import Ranking, Role
from reteller.reading.scene import Evidence, Scene
from reteller.statements.vocabulary import AT_HOME, AWAY, CONTESTS, DECIDING, SIDES
from reteller.statements.word_forms import SignForm
from reteller.tables.table import Axis


def read_contests(scene: Scene) -> None:
    rows = {place: row for place in scene.mentions.names if (row := scene.row_at(place))}
    for start, end, word in CONTESTS.find(scene.sentence.words):
        places = range(start, end)
        subject = next((rows[place] for place in reversed(rows) if place < start), None)
        rival = (
            _rival(scene, subject, [rows[place] for place in rows if place >= end])
            if subject
            else None
        )
        is_to_a_level = scene.sentence.word(end - 1) == "to" and end in scene.mentions.figures
        is_of_something = is_to_a_level or scene.sentence.word(end) in ("more", "fewer")
        if not subject or not rival or is_of_something or scene.is_claimed(places):
            continue
        form = SignForm(scene.text(places), word)
        for score in _scores(scene, subject, rival):
            margin = difference(score, score.rebind({subject: rival}))
            if scene.agrees(margin, form):
                scene.claim(places, margin, form)
                _cast_by_result(scene, score, (subject, rival)[:: word.sign])
                break
    _read_sides(scene, rows)


def _rival(scene: Scene, subject: Role, later: list[Role]) -> Role | None:
    sheet = subject.sheet
    unnamed = (
        [scene.roles.of(sheet, Axis.ROW, row) for row in sheet.rows] if len(sheet.rows) == 2 else []
    )
    return next((r for r in [*later, *unnamed] if r.sheet is sheet and r is not subject), None)


def _scores(scene: Scene, subject: Role, rival: Role) -> Iterator[At]:
    """A column that is named as a score, or one from which the text gives both sides' figures."""
    sheet = subject.sheet
    deciding = [column for column in sheet.columns if DECIDING.intersection(column.words)]
    for column in sorted(deciding, key=lambda column: len(column.words))[:1]:
        period = next((f.at.period for f in scene.facts.values() if f.at.row is subject), None)
        yield At(subject, scene.roles.of(sheet, Axis.COLUMN, column), period)
    for first, second in pairwise(fact.at for fact in scene.facts.values()):
        if first.column is second.column and {first.row, second.row} == {subject, rival}:
            yield first if first.row is subject else second


def _cast_by_result(scene: Scene, score: At, by_result: tuple[Role, ...]) -> None:
    """Where a sheet is one match, the roles are its winner and its loser."""
    if len(score.row.sheet.rows) == 2 and scene.evidence is not Evidence.HINT:
        for position, role in enumerate(by_result, start=1):
            role.rule = role.rule or Ranking(Rank(score, score.row), position)


def _read_sides(scene: Scene, rows: dict[int, Role]) -> None:
    for start, end, word in SIDES.find(scene.sentence.words) if rows else ():
        places = range(start, end)
        describes_next = scene.sentence.word(start - 1) == "the" and end in rows
        row = rows[end] if describes_next else rows[min(rows)]
        columns = (
            scene.roles.of(row.sheet, Axis.COLUMN, column) for column in row.sheet.attributes
        )
        sides = [Side(Label(row, column), AT_HOME, AWAY) for column in columns]
        form = SignForm(scene.text(places), word)
        side = next((side for side in sides if scene.agrees(side, form)), None)
        if side and not scene.is_claimed(places):
            scene.claim(places, side, form, is_substantive=False)
