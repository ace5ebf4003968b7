"""Choose what each figure of a text stands for, all at once, and then again with what is known."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from reteller.errors import InputError
from reteller.language.spans import Edit
from reteller.query.measures import Constant
from reteller.query.nodes import Node
from reteller.query.parsing import parse_formula
from reteller.query.queries import Measure
from reteller.query.roles import Named
from reteller.query.tallies import Condition, Tally
from reteller.reading.cues import Cue, opens_a_date
from reteller.reading.facts import Fact
from reteller.reading.line import Line
from reteller.reading.proposing.superlatives import placings_in
from reteller.reading.scene import Doubt, Scene
from reteller.reading.search.candidates import Candidate, Choice, Keys, Status
from reteller.reading.search.combining import Operand
from reteller.reading.search.features import link_between
from reteller.reading.search.guessing import Guess
from reteller.reading.search.ranker import Ranker
from reteller.reading.search.scalings import is_a_rate
from reteller.statements.figure_form import FigureForm
from reteller.statements.vocabulary import Hedge

# The ranker's probabilities are calibrated, so these are how often each decision has to be right.
TO_TAKE = 0.5  # to take a figure for the table's, or for a constant
TO_CONFIRM = 0.6  # to call one true, in a text that may be wrong
TO_CONTRADICT = 0.5  # to call one false, for which the value given needs half as much
TO_SPARE = 0.2  # for a true reading to keep one from being called false
BEYOND_DOUBT = 0.97
TO_OFFER = 0.04  # to keep a reading as a possible answer to a question
RESCALED = "scaled rescaled"
BEFORE, AFTER = 7, 2  # figures on which another may be built


@dataclass(eq=False)
class OpenFigure:
    """One figure of the text, while its reading is being chosen."""

    scene: Scene
    cue: Cue
    choice: Choice
    lookups: list[Guess]
    chosen: Candidate = field(init=False)


def slots_of(scenes: Sequence[Scene]) -> list[OpenFigure]:
    slots: list[OpenFigure] = []
    for scene in scenes:
        for cue in scene.cues:
            choice, lookups = scene.searcher.choice(scene.line, cue, scene.moves)
            if slots:
                choice.link = link_between(slots[-1].scene.line, slots[-1].cue, scene.line, cue)
            slots.append(OpenFigure(scene, cue, choice, lookups))
    return slots


def choose(slots: Sequence[OpenFigure], ranker: Ranker) -> None:
    """The likeliest run of readings, but for a figure whose readings together outweigh that."""
    for slot, chosen in zip(slots, ranker.choose([slot.choice for slot in slots]), strict=True):
        sorts = [[c for c in slot.choice.candidates if _sort(c) is sort] for sort in Status]
        likeliest = max(sorts, key=_probability)
        slot.chosen = chosen if chosen in likeliest else max(likeliest, key=lambda c: c.probability)


def _sort(candidate: Candidate) -> Status:
    return Status.AGREES if candidate.status.is_proved else candidate.status


def _probability(candidates: Iterable[Candidate]) -> float:
    return sum(candidate.probability for candidate in candidates)


def refuse_a_lone_scale(slots: Sequence[OpenFigure]) -> None:
    """A table may be in thousands and not say so, but then more than one figure shows it."""
    rescaled = [slot for slot in slots if RESCALED in slot.chosen.shape]
    if len(rescaled) == 1 and rescaled[0].cue.form.figure.style.scale:
        choice = rescaled[0].choice
        choice.candidates = [own for own in choice.candidates if RESCALED not in own.shape]


def keep_to_rows(slots: Sequence[OpenFigure]) -> None:
    """In a table of the text, a change is of the measure that its row has just given."""
    for before, slot in pairwise(slots):
        labels, candidates = slot.scene.line.labels, slot.choice.candidates
        if labels and labels[:1] == before.scene.line.labels[:1] and slot.cue.is_amount:
            quantity = before.chosen.keys.quantity
            own = [c for c in candidates if c.status.is_proved and c.keys.quantity == quantity]
            slot.choice.candidates = (
                [*own, *(c for c in candidates if not c.query)] if own else candidates
            )


def add_built_readings(slots: Sequence[OpenFigure]) -> None:
    """Those that are worked out from the readings chosen for the figures nearby."""
    operands = [_operand(slot) for slot in slots]
    for number, slot in enumerate(slots):
        near = range(max(0, number - BEFORE), min(number + AFTER + 1, len(slots)))
        told = [
            replace(own, distance=number - other)
            for other in near
            if other != number
            and (own := operands[other])
            and (slots[other].scene is slot.scene or (other < number and own.sort == "told"))
        ]
        is_plain = slot.chosen.probability > 0.9 and "scaled as it is" in slot.chosen.shape
        is_plain = (
            is_plain and slot.chosen.status is Status.AGREES and slot.cue.form.figure.digits > 2
        )
        if (
            not is_plain
            and slot.cue.form.figure.digits + bool(slot.cue.form.figure.style.percent)
            > 1 - slot.cue.is_amount
        ):
            slot.choice.candidates += slot.scene.searcher.built_on(slot.cue, told, slot.lookups)


def widen_the_doubtful(slots: Sequence[OpenFigure]) -> None:
    """Where values are no proof, the figures around one suggest more readings of it."""
    for number, slot in enumerate(slots):
        if _probability(c for c in slot.choice.candidates if c.status.is_proved) < BEYOND_DOUBT:
            near = slots[max(0, number - AFTER - 1) : number + AFTER + 1]
            taken = [o.chosen for o in near if o is not slot and o.chosen.probability > TO_TAKE / 2]
            slot.scene.searcher.widen(slot.choice, slot.lookups, taken)


def _operand(slot: OpenFigure) -> Operand | None:
    chosen, figure = slot.chosen, slot.cue.form.figure
    unit = "%" if is_a_rate(slot.cue) else figure.style.currency
    if chosen.status is Status.CONSTANT:
        return Operand(Constant(figure.value), float(figure.value), "constant", Keys(), unit=unit)
    value = (
        slot.scene.witness.seen(chosen.query) if chosen.query and chosen.status.is_proved else None
    )
    if (
        value is None
        or not chosen.query
        or chosen.probability < TO_TAKE / 2
        or "built" in chosen.shape
    ):
        return None
    return Operand(chosen.query, float(value), "told", chosen.keys, unit=unit)


def bind(slots: Sequence[OpenFigure], formulas: Sequence[Edit]) -> None:
    """Give each scene its facts and constants. `formulas` are the user's own for some figures."""
    for slot in slots:
        scene, cue, chosen = slot.scene, slot.cue, slot.chosen
        own = next((text for span, text in formulas if span.overlaps(cue.span)), None)
        if own:
            scene.facts[cue.place] = Fact(_users(own, scene), cue.is_amount)
            scene.imposed.add(cue.place)
        elif opens_a_date(scene.line, cue.place):
            continue
        elif chosen.status is Status.CONSTANT and _is_surely_fixed(slot):
            scene.constants.add(cue.place)
        else:
            is_taken = bool(chosen.query) and _is_sure(slot)
            if is_taken and _is_a_preposition(slot):
                figure = cue.form.figure
                cue.start, cue.span, cue.form = cue.place, figure.span, FigureForm(figure)
                scene.moves[:] = [own for own in scene.moves if own.places.stop != cue.place]
            if chosen.query and is_taken:
                query = _of_its_group(chosen.query, scene.line)
                scene.facts[cue.place] = Fact(query, cue.is_amount)
            if readings := list(_likely(slot)):
                unbound = _probability(own for own in slot.choice.candidates if not own.query)
                scene.doubts.append(Doubt(cue.span, readings, is_taken, unbound))


def _is_a_preposition(slot: OpenFigure) -> bool:
    """The "over" of "served over 19 days" is no hedge, since the table has 19 exactly."""
    form, query = slot.cue.form, slot.chosen.query
    is_over = form.hedge_text.lower() == "over " and not slot.scene.witness.is_checking
    return bool(is_over and query and slot.scene.witness.seen(query) == form.figure.value)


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


def _is_sure(slot: OpenFigure) -> bool:
    """Readings that come to the same value count together."""
    chosen, candidates, cast = slot.chosen, slot.choice.candidates, slot.scene.cast
    value = chosen.query.content(cast) if chosen.query else None
    proved = _probability(own for own in candidates if own.status.is_proved)
    if chosen.status.is_proved and not slot.scene.witness.is_checking:
        return proved >= TO_TAKE
    form = slot.cue.form
    if chosen.status.is_proved:  # "those over 16" is of no cell, though one holds 16
        is_a_bar = value == form.figure.value and form.hedge in (Hedge.OVER, Hedge.UNDER)
        return proved >= TO_CONFIRM and not is_a_bar
    alike = [own for own in candidates if own.status is chosen.status]
    likely = (own for own in alike if own.probability > TO_OFFER / 2)
    same = _probability(own for own in likely if own.query and own.query.content(cast) == value)
    if chosen.status is Status.UNKNOWN:
        return same >= TO_TAKE
    is_its_size = value is not None and not form.figure.is_signed and form.is_near(-value)
    is_false = _probability(alike) >= TO_CONTRADICT and proved < TO_SPARE and not is_its_size
    return is_false and same >= TO_CONTRADICT / 2


def _is_surely_fixed(slot: OpenFigure) -> bool:
    """A reading from a column of targets comes to the same as a constant."""
    candidates = slot.choice.candidates
    fixed = (own for own in candidates if own is slot.chosen or "quantity yardstick" in own.shape)
    return _probability(fixed) >= TO_TAKE


def _likely(slot: OpenFigure) -> Iterator[tuple[Measure, float]]:
    others = (
        c for c in slot.choice.candidates if c is not slot.chosen and c.probability > TO_OFFER
    )
    for candidate in [slot.chosen, *sorted(others, key=lambda c: -c.probability)]:
        if candidate.query:
            yield candidate.query, candidate.probability
