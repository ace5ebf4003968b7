"""Choose what each figure of a text stands for, all at once, and then again with what is known."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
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
from reteller.reading.search.limits import is_a_threshold
from reteller.reading.search.lookup import Lookup
from reteller.reading.search.ranker import Ranker
from reteller.reading.search.scalings import is_a_rate

SURE = 0.55  # the probability that a reading needs where its value doesn't bear it out
LIKELY = 0.2  # enough where the words name its cell
WORTH_KEEPING = 0.1  # of a rival reading, which a question may offer
BEFORE, AFTER = 7, 2  # figures on which another may be built


@dataclass(eq=False)
class OpenFigure:
    """One figure of the text, while its reading is being chosen."""

    scene: Scene
    cue: Cue
    choice: Choice
    lookups: list[Lookup]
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
    for slot, chosen in zip(slots, ranker.choose([slot.choice for slot in slots]), strict=True):
        slot.chosen = chosen if chosen.query else _plain_to_see(slot, chosen)


def _plain_to_see(slot: OpenFigure, otherwise: Candidate) -> Candidate:
    """A figure is not left out, or left as it is, if chance would hardly give a reading of it."""
    line, cue = slot.scene.line, slot.cue
    may_be_fixed = line.is_standing or is_a_threshold(line, cue.place, cue.form.figure)
    may_be_fixed |= "out of" in slot.choice.cues
    if otherwise.status is Status.CONSTANT and may_be_fixed:
        return otherwise
    clear = (own for own in slot.choice.candidates if _is_clear(own, slot))
    return max(clear, key=lambda own: own.probability, default=otherwise)


def _is_clear(candidate: Candidate, slot: OpenFigure) -> bool:
    features = {name: value for group in candidate.features for name, value in group.items()}
    is_named = any(name.endswith((", named", ", settled")) for name in features)
    if candidate.status is Status.DIFFERS:
        is_foreign = "qualified" in slot.choice.cues
        is_likely = candidate.probability > LIKELY or "differs by a scale" in features
        return is_named and is_likely and not is_foreign and "date not in the table" not in features
    digits = slot.cue.form.figure.digits
    is_against = any(name.endswith(" in against") for name in features)  # "55 ahead of budget"
    is_named |= is_against
    is_named |= digits > 2 and "chance matches over 0.1" not in features
    is_rare = (
        f"chance matches over {0.3 if is_against else 0.1}" not in features
        or not features.get("steps")
    )
    is_simple = features.get("steps", 9) <= 1 + (digits > 1)
    is_simple &= not features.get("rounds off a single digit")
    return candidate.status is Status.AGREES and is_named and is_rare and is_simple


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
        or chosen.probability < 2 * WORTH_KEEPING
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
        elif chosen.status is Status.CONSTANT:
            scene.constants.update([cue.place] * _is_surely_fixed(slot))
        elif chosen.query and (chosen.status.is_proved or _is_sure(slot)):
            scene.facts[cue.place] = Fact(_of_its_group(chosen.query, scene.line), cue.is_amount)
            if len(readings := list(_likely(slot))) > 1:
                scene.doubts.append(Doubt(cue.span, readings))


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
    cast, chosen = slot.scene.cast, slot.chosen
    if _is_clear(chosen, slot):
        return True
    if chosen.status is Status.UNKNOWN and not _needs_no_proof(slot):
        return False
    value = chosen.query and chosen.query.content(cast)
    likely = (c for c in slot.choice.candidates if c.query and c.probability > WORTH_KEEPING / 5)
    return sum(c.probability for c in likely if c.query and c.query.content(cast) == value) >= SURE


def _needs_no_proof(slot: OpenFigure) -> bool:
    """Words alone can't tell which of an export's many tallies is meant, or a cell from a bar."""
    chosen, cues = slot.chosen, slot.choice.cues
    is_a_tally = chosen.query and any(chosen.query.find(Tally))
    is_a_bar = "threshold" in cues and not any("yardstick" in part for part in chosen.shape)
    is_settled = any("unknown, unsettled" not in group for group in chosen.features[-1:])
    return is_settled and not is_a_tally and not is_a_bar


def _is_surely_fixed(slot: OpenFigure) -> bool:
    """A constant that is none would be stale, so the doubt has to be small.

    A reading from a column of targets comes to the same.
    """
    fixed = (
        c for c in slot.choice.candidates if c is slot.chosen or "quantity yardstick" in c.shape
    )
    return sum(candidate.probability for candidate in fixed) >= SURE


def _likely(slot: OpenFigure) -> Iterator[tuple[Measure, float]]:
    others = [
        c
        for c in slot.choice.candidates
        if c is not slot.chosen and c.probability > WORTH_KEEPING / 2
    ]
    for candidate in [slot.chosen, *sorted(others, key=lambda c: -c.probability)]:
        if candidate.query:
            yield candidate.query, candidate.probability
