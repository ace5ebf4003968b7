"""Choose what each figure of a text stands for, all at once, and then again with what is known."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from reteller.query.aggregates import OverRows, Summary
from reteller.query.measures import CellValue, Constant
from reteller.query.queries import Measure
from reteller.reading.cues import Cue
from reteller.reading.scene import Scene
from reteller.reading.search.candidates import Candidate, Choice, Keys, Status
from reteller.reading.search.combining import Operand
from reteller.reading.search.features import link_between
from reteller.reading.search.guessing import Guess
from reteller.reading.search.ranker import Ranker
from reteller.reading.search.scalings import is_a_rate

LIKELY = 0.25  # the probability of a reading on which others may be built
BEYOND_DOUBT = 0.97  # the probability of being true at which no more readings are looked for
SURE = 0.5  # the probability of a reading that counts among the text's habits
NEGLIGIBLE = 0.01  # a reading that is less probable is passed over
FEW = 3  # figures; so short a text has no habits
RESCALED, OFF_BY_A_SCALE = "scaled rescaled", "differs by a scale"
BEFORE = 7  # how many figures back a reading may be built on
AFTER = 2  # and how many ahead


@dataclass(eq=False)
class OpenFigure:
    """One figure of the text, while its reading is being chosen."""

    scene: Scene
    cue: Cue
    choice: Choice
    lookups: list[Guess]
    chosen: Candidate = field(init=False)

    def probability(self, query: Measure) -> float:
        """Several searches may have found one reading."""
        likely = (own for own in self.choice.candidates if own.probability > NEGLIGIBLE)
        return probability_of(own for own in likely if own.query == query)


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
    """Take the likeliest run of readings.

    Where a figure's readings of another status are together likelier, take the best of those.
    """
    for slot, chosen in zip(slots, ranker.choose([slot.choice for slot in slots]), strict=True):
        sorts = [[c for c in slot.choice.candidates if _sort(c) is sort] for sort in Status]
        likeliest = max(sorts, key=probability_of)
        slot.chosen = chosen if chosen in likeliest else max(likeliest, key=lambda c: c.probability)


def _sort(candidate: Candidate) -> Status:
    return Status.AGREES if candidate.status.is_proved else candidate.status


def probability_of(candidates: Iterable[Candidate]) -> float:
    return sum(candidate.probability for candidate in candidates)


def note_the_measures_told(slots: Sequence[OpenFigure]) -> None:
    """A report comes back to its measures, and the chain sees only the figures on either side."""
    told = [
        (slot, _measure(slot.chosen))
        for slot in slots
        if slot.chosen.status.is_proved and slot.chosen.probability > SURE
    ]
    for slot in slots if len(told) > FEW else ():
        others = [(other, measure) for other, measure in told if other is not slot]
        block = slot.scene.line.block
        near = {measure for other, measure in others if other.scene.line.block is block}
        anywhere = {measure for _, measure in others}
        for own in (own for own in slot.choice.candidates if own.keys.quantity):
            measure = _measure(own)
            where = (
                "nearby" if measure in near else "elsewhere" if measure in anywhere else "nowhere"
            )
            kind = f"{'test of ' * ('passing rows' in own.shape)}{len(measure)} quantities"
            own.add({f"{kind}, told {where}": 1.0})


def _measure(candidate: Candidate) -> frozenset[Hashable]:
    return frozenset(filter(None, (candidate.keys.quantity, candidate.keys.other_quantity)))


def refuse_a_lone_scale(slots: Sequence[OpenFigure]) -> None:
    """A table may be in thousands and not say so, but then more than one figure shows it."""
    likely = (
        (slot, own) for slot in slots for own in slot.choice.candidates if own.probability > LIKELY
    )
    rescaled = [slot for slot, own in likely if RESCALED in own.shape]
    for slot in rescaled if len(rescaled) == 1 and rescaled[0].cue.form.figure.style.scale else ():
        others = [own for own in slot.choice.candidates if RESCALED not in own.shape]
        slot.choice.candidates = list(filter(_is_a_slip_of_scale, others)) or others


def keep_slips_of_scale(slots: Sequence[OpenFigure]) -> None:
    """A figure with the very digits of the cell that its words name is of that cell."""
    for slot in (slot for slot in slots if not slot.chosen.query):
        likely = (own for own in slot.choice.candidates if own.probability > LIKELY)
        slot.choice.candidates = list(filter(_is_a_slip_of_scale, likely)) or slot.choice.candidates


def _is_a_slip_of_scale(candidate: Candidate) -> bool:
    return candidate.is_pointed_to and any(OFF_BY_A_SCALE in own for own in candidate.features)


def refuse_repeats(slots: Sequence[OpenFigure]) -> None:
    """A sentence doesn't tell one value twice: "63.5%, above our 63% target"."""
    for first, second in pairwise(slots):
        query = first.chosen.query
        if query and first.scene is second.scene and first.chosen.status.is_proved:
            weaker = min((second, first), key=lambda slot: slot.probability(query))
            likely = (own for own in weaker.choice.candidates if own.probability > NEGLIGIBLE)
            repeats = {own for own in likely if own.query == query}
            weaker.choice.candidates = [
                own for own in weaker.choice.candidates if own not in repeats
            ]


def keep_to_means(slots: Sequence[OpenFigure]) -> None:
    """An "average of 149" is the mean, though some row that isn't named may have 149 too."""
    for slot in slots:
        line, candidates = slot.scene.line, slot.choice.candidates
        if line.names or "mean" not in line.hints(line.segment(slot.cue.place)):
            continue
        likely = (c.query for c in candidates if c.status.is_proved and c.probability > NEGLIGIBLE)
        if any(isinstance(own, OverRows) and own.summary is Summary.MEAN for own in likely):
            slot.choice.candidates = [c for c in candidates if not isinstance(c.query, CellValue)]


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
    """Add readings that are worked out from those chosen for the figures nearby."""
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
        if probability_of(c for c in slot.choice.candidates if c.status.is_proved) < BEYOND_DOUBT:
            near = slots[max(0, number - AFTER - 1) : number + AFTER + 1]
            taken = [o.chosen for o in near if o is not slot and o.chosen.probability > LIKELY]
            slot.scene.searcher.widen(slot.choice, slot.lookups, taken)


def _operand(slot: OpenFigure) -> Operand | None:
    chosen, figure = slot.chosen, slot.cue.form.figure
    unit = "%" if is_a_rate(slot.cue) else figure.style.currency
    if chosen.status is Status.CONSTANT:
        return Operand(Constant(figure.value), float(figure.value), "constant", Keys(), unit=unit)
    value = (
        slot.scene.witness.seen(chosen.query) if chosen.query and chosen.status.is_proved else None
    )
    if value is None or not chosen.query or chosen.probability < LIKELY or "built" in chosen.shape:
        return None
    return Operand(chosen.query, float(value), "told", chosen.keys, unit=unit)
