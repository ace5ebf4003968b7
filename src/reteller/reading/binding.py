"""Decide by its readings' probabilities whether a figure is the table's, a constant or neither.

The probabilities are calibrated, so each threshold is how often that decision has to be right.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reteller.errors import InputError
from reteller.language.spans import Edit
from reteller.query.nodes import Node
from reteller.query.parsing import parse_formula
from reteller.query.queries import Measure
from reteller.query.roles import Named
from reteller.query.tallies import Condition, Tally
from reteller.reading.cues import opens_a_date
from reteller.reading.facts import Fact
from reteller.reading.figures import OpenFigure, probability_of
from reteller.reading.line import Line
from reteller.reading.proposing.superlatives import placings_in
from reteller.reading.scene import Doubt, Scene
from reteller.reading.search.candidates import Status
from reteller.reading.search.limits import is_a_threshold
from reteller.statements.figure_form import FigureForm
from reteller.statements.vocabulary import Hedge

TO_TAKE = 0.5  # to accept a figure as from the table, or as a constant
TO_CONFIRM = 0.6  # to call a figure true, in a text that may be wrong
TO_CONTRADICT = 0.5  # to call it false
TO_SPARE = 0.2  # a figure with so great a chance of being true is never called false
TO_NAME = 0.22  # for one reading, to print from it
TO_CORRECT = 0.4  # for one other value, to give it as a false figure's correction
TO_OFFER = 0.04  # for one reading, to offer it as the answer to a question


def bind(slots: Sequence[OpenFigure], formulas: Sequence[Edit]) -> None:
    """Give each scene its facts and constants. `formulas` are the user's own for some figures."""
    for slot in slots:
        scene, cue = slot.scene, slot.cue
        if own := next((text for span, text in formulas if span.overlaps(cue.span)), None):
            scene.facts[cue.place] = Fact(_users(own, scene), cue.is_amount)
            scene.imposed.add(cue.place)
        elif opens_a_date(scene.line, cue.place):
            continue
        elif slot.chosen.status is Status.CONSTANT and _is_fixed(slot):
            scene.constants.add(cue.place)
        else:
            _take_or_doubt(slot)


def _take_or_doubt(slot: OpenFigure) -> None:
    scene, cue, query = slot.scene, slot.cue, slot.chosen.query
    if query and _is_sure(slot, query):
        _unhedge(slot, query)
        scene.facts[cue.place] = Fact(_of_its_group(query, scene.line), cue.is_amount)
    if readings := list(_likely(slot)):
        unbound = probability_of(own for own in slot.choice.candidates if not own.query)
        scene.doubts.append(Doubt(cue.span, readings, cue.place in scene.facts, unbound))


def _is_sure(slot: OpenFigure, query: Measure) -> bool:
    status = slot.chosen.status
    if status is Status.DIFFERS:
        return _is_false(slot, query)
    if status is Status.UNKNOWN:
        return _of_its_value(slot, query) >= TO_TAKE
    if slot.scene.witness.is_checking:
        return _is_true(slot, query)
    return _proved(slot) >= TO_TAKE and slot.probability(query) >= TO_NAME


def _is_true(slot: OpenFigure, query: Measure) -> bool:
    """ "those over 16" is of no cell, though one holds 16, and 0.3 doesn't confirm a bare 0."""
    value, form = query.content(slot.scene.cast), slot.cue.form
    is_a_bar = value == form.figure.value and form.hedge in (Hedge.OVER, Hedge.UNDER)
    is_rounded_away = bool(value) and form.figure.is_count and not form.figure.value
    return _proved(slot) >= TO_CONFIRM and not is_a_bar and not is_rounded_away


def _is_false(slot: OpenFigure, query: Measure) -> bool:
    """A figure without a sign may be the size of a negative value."""
    value, form = query.content(slot.scene.cast), slot.cue.form
    is_its_size = value is not None and not form.figure.is_signed and form.is_near(-value)
    differing = probability_of(c for c in slot.choice.candidates if c.status is Status.DIFFERS)
    is_wrong = differing >= TO_CONTRADICT and _proved(slot) < TO_SPARE and not is_its_size
    return is_wrong and _of_its_value(slot, query) >= TO_CORRECT


def _proved(slot: OpenFigure) -> float:
    return probability_of(own for own in slot.choice.candidates if own.status.is_proved)


def _of_its_value(slot: OpenFigure, query: Measure) -> float:
    """The probability of all the readings that come to the same as this one."""
    cast, status = slot.scene.cast, slot.chosen.status
    likely = (
        c for c in slot.choice.candidates if c.status is status and c.probability > TO_OFFER / 2
    )
    value = query.content(cast)
    return probability_of(own for own in likely if own.query and own.query.content(cast) == value)


def _unhedge(slot: OpenFigure, query: Measure) -> None:
    """The "over" of "served over 19 days" is a preposition, since the table has 19 exactly."""
    scene, cue, figure = slot.scene, slot.cue, slot.cue.form.figure
    is_one_word = cue.form.hedge is Hedge.OVER and cue.start == cue.place - 1
    if is_one_word and scene.is_proved(query) and scene.witness.seen(query) == figure.value:
        cue.start, cue.span, cue.form = cue.place, figure.span, FigureForm(figure)
        scene.moves[:] = [own for own in scene.moves if own.places.stop != cue.place]


def _of_its_group(query: Measure, line: Line) -> Measure:
    """A name that is ranked is a tally's group and not its filter, so that it can be recast."""
    named = [own for referents in line.names.values() for own in referents if own.column][:1]

    def regrouped(node: Node) -> Node | None:
        if not isinstance(node, Tally) or not named or not (column := named[0].column):
            return None
        others = tuple(c for c in node.where if c != Condition(column, "==", named[0].role.label))
        if others == node.where:
            return None
        if node.by and isinstance(node.group, Named):
            others += (Condition(node.by, "==", node.group.label),)
        return replace(node, where=others, by=column, group=named[0].role)

    return query.mapped(regrouped) if named and placings_in(line) else query


def _users(formula: str, scene: Scene) -> Measure:
    query: Measure = parse_formula(formula, scene.witness.table)
    if not any(query.timelines()) and not Fact(query).is_a_count:
        raise InputError(f"can't read the formula {formula[:80]}: it names no cell")
    return query


def _is_fixed(slot: OpenFigure) -> bool:
    """A bar that the words set is one, and a reading from a column of targets is the same."""
    candidates, cue = slot.choice.candidates, slot.cue
    if is_a_threshold(slot.scene.line, cue.place):
        return True
    fixed = (own for own in candidates if own is slot.chosen or own.is_of_targets)
    return probability_of(fixed) >= TO_TAKE


def _likely(slot: OpenFigure) -> Iterator[tuple[Measure, float]]:
    others = (
        c for c in slot.choice.candidates if c is not slot.chosen and c.probability > TO_OFFER
    )
    for candidate in [slot.chosen, *sorted(others, key=lambda c: -c.probability)]:
        if candidate.query:
            yield _of_its_group(candidate.query, slot.scene.line), candidate.probability
