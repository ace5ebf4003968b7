"""Who beat whom, and who was at home."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from reteller.language.words import split_words, stem
from reteller.query.labels import CellText, Words
from reteller.query.measures import CellValue, Test, difference
from reteller.query.queries import Measure
from reteller.query.rankings import Ranked, Ranking
from reteller.query.roles import EACH, Named
from reteller.query.selections import Peers
from reteller.query.timelines import Timeline
from reteller.reading.index import Referent
from reteller.reading.scene import Scene
from reteller.statements.comparison import Comparison
from reteller.statements.contest import Contest
from reteller.statements.vocabulary import AT_HOME, AWAY, CONTESTS, DECIDING, SIDES
from reteller.tables.table import Sheet


def propose_contests(scene: Scene) -> None:
    sentence = scene.sentence
    sides = {place: side for place in scene.line.names if (side := _side_at(scene, place))}
    for start, end, word in CONTESTS.find(sentence.words):
        subject = next((sides[place] for place in reversed(sides) if place < start), None)
        later = [side for place, side in sides.items() if place >= end]
        rival = _rival(subject, later) if subject else None
        is_to_a_level = sentence.word(end - 1) == "to" and end in scene.line.figures
        is_of_something = is_to_a_level or sentence.word(end) in (
            "more",
            "fewer",
            "the" * (not later),
        )
        if not subject or not rival or is_of_something or not scene.is_free(range(start, end)):
            continue
        for score in _scores(scene, subject, rival):
            margin = difference(*(score.swapped({EACH: row}) for row in (subject.role, rival)))
            if scene.has_sign(margin, word.sign):
                drawn = (
                    "drew" + " with" * (word.up != "won")
                    if sentence.tag(start) != "NN"
                    else "draw with"
                )
                scene.say(Contest(scene.span(range(start, end)), margin, word.up, word.down, drawn))
                _cast_by_result(
                    scene, subject.sheet, score, (subject.role, rival)[:: word.sign], start
                )
                break
    _read_sides(scene, sides)


def _side_at(scene: Scene, place: int) -> Referent | None:
    """The row itself, where the text names it by another of its columns: a team by its city."""
    own = scene.referent_at(place)
    rows = scene.rows_named(own) if own else []
    return Referent(own.sheet, rows[0]) if own and len(rows) == 1 else None


def _rival(subject: Referent, later: list[Referent]) -> Named | None:
    sheet = subject.sheet
    named = [side.role for side in later if side.sheet is sheet]
    unnamed = map(Named.of, sheet.rows if len(sheet.rows) == 2 else [])
    return next((row for row in [*named, *unnamed] if row != subject.role), None)


def _scores(scene: Scene, subject: Referent, rival: Named) -> Iterator[Measure]:
    """A column that is named as a score, or one from which the text gives both sides' figures."""
    sheet = subject.sheet
    deciding = [column for column in sheet.columns if DECIDING.intersection(column.words)]
    for column in sorted(deciding, key=lambda column: len(column.words))[:1]:
        yield CellValue(Timeline(sheet), EACH, column)
    for first, second in pairwise(scene.facts.values()):
        is_a_score = first.for_each(first.query) == second.for_each(second.query)
        if is_a_score and {first.row, second.row} == {subject.role, rival}:
            yield first.for_each(first.query)


def _cast_by_result(
    scene: Scene, sheet: Sheet, score: Measure, by_result: tuple[Named, ...], place: int
) -> None:
    """Where a sheet is one match, the roles are its winner and its loser."""
    for position, row in enumerate(by_result if len(sheet.rows) == 2 else (), start=1):
        scene.ranked_as(row, Ranked(Ranking(Peers(sheet), score), position), place, is_lasting=True)


def _read_sides(scene: Scene, sides: dict[int, Referent]) -> None:
    for start, end, word in SIDES.find(scene.sentence.words) if sides else ():
        describes_next = scene.sentence.word(start - 1) == "the" and end in sides
        side = sides[end] if describes_next else sides[min(sides)]
        for column in side.sheet.attributes if scene.is_free(range(start, end)) else ():
            texts = {cell.text for at, cell in side.sheet.texts.items() if at.column is column}
            opening = {text: stem(next(iter(split_words(text)), "")) for text in texts}
            home = [text for text in texts if opening[text] in AT_HOME]
            if len(home) == 1 and all(own in AT_HOME | AWAY for own in opening.values()):
                text, place = CellText(side.sheet, side.role, column), Words(home[0])
                sign = difference(Test(text, "==", place), Test(text, "!=", place))
                if scene.has_sign(sign, word.sign):
                    scene.say(Comparison(scene.span(range(start, end)), sign, word.up, word.down))
                    break
