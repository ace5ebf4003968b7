"""The readings of one figure in one catalogue: those that have its value."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np

from reteller.query.measures import Negated, Operation
from reteller.query.queries import Measure
from reteller.reading.cues import Cue
from reteller.reading.line import Line
from reteller.reading.search.candidates import (
    RULED_OUT,
    Candidate,
    Features,
    Keys,
    Status,
    status_of,
)
from reteller.reading.search.catalogue import Catalogue, Item
from reteller.reading.search.dating import dating_for
from reteller.reading.search.pairing import Ints
from reteller.reading.search.planes import Floats
from reteller.reading.search.pointing import Pointing
from reteller.reading.search.scalings import PLAIN, Scaling, fits, is_a_rate, scalings_for
from reteller.reading.search.timings import Timing
from reteller.reading.zones import Zones
from reteller.statements.figure_form import ROUGH_ENOUGH, FigureForm
from reteller.statements.vocabulary import Sense

MOST_BY_VALUE = 30  # readings of one figure in one catalogue
FEW_ROWS = 5  # in a sheet so small, any two rows may be compared
MANY_ROWS = 20  # in a larger sheet, some value matches most figures by chance
NEIGHBOURHOOD = 0.3  # of a figure's size, within which other values show how crowded it is there
Found = tuple[float, Candidate]  # with its interest, by which only the simplest are kept


class Glance:
    """A catalogue, as the words around one place in a text cover its labels."""

    def __init__(self, catalogue: Catalogue, zones: Zones) -> None:
        self.catalogue, self.plane = catalogue, catalogue.plane
        self.subjects = Pointing("subject", catalogue.subjects, zones)
        self.quantities = Pointing("quantity", catalogue.quantities, zones)

    @cached_property
    def interest(self) -> Floats:
        """Of each item: how much of its labels the words cover, less 1 for an operation."""
        subject, quantity, code, other_subject, other_quantity = self.catalogue.columns
        subjects, quantities = self.subjects.interest, self.quantities.interest
        own = subjects[subject] + quantities[quantity]
        other = np.where(
            subject != other_subject, subjects[other_subject], quantities[other_quantity]
        )
        found: Floats = own + np.where(code > 0, np.minimum(other, 2) / 2 - 1.5, 0)
        return found

    def features(self, item: Item) -> list[Features]:
        found = [self.subjects.features(item.subject), self.quantities.features(item.quantity)]
        if item.other_subject != item.subject:
            found.append(self.subjects.features(item.other_subject, "other "))
        if item.other_quantity != item.quantity:
            found.append(self.quantities.features(item.other_quantity, "other "))
        return found

    def is_settled(self, item: Item) -> bool:
        return self.subjects.is_settled(item.subject) and self.quantities.is_settled(item.quantity)

    def is_named(self, item: Item) -> bool:
        return self.subjects.is_named(item.subject) and self.quantities.is_named(item.quantity)

    def keys(self, item: Item, timing: Timing) -> Keys:
        plane, sheet = self.plane, self.plane.timeline.sheet
        subject, other_subject = (plane.subjects[n] for n in (item.subject, item.other_subject))
        quantity, other = (plane.quantities[n] for n in (item.quantity, item.other_quantity))
        following = plane.quantities[item.quantity + 1 :][:1]
        return Keys(
            sheet,
            subject.words or "all",
            (sheet, quantity.words, quantity.context),
            other_subject.words or "all" if other_subject is not subject else None,
            (sheet, other.words, other.context) if other is not quantity else None,
            (plane, item),
            (plane.timeline, timing.view),
            timing.base and (plane.timeline, timing.base),
            (plane.timeline, timing),
            (sheet, following[0].words, following[0].context) if following else None,
        )


class Lookup(Glance):
    def __init__(self, catalogue: Catalogue, zones: Zones, line: Line, cue: Cue) -> None:
        super().__init__(catalogue, zones)
        self.line, self.cue, self.form = line, cue, cue.form
        self.scalings = list(scalings_for(line, cue, catalogue.now))
        self.dating = dating_for(catalogue, line, cue)

    def by_value(self) -> Iterator[Found]:
        catalogue, (low, high) = self.catalogue, range_of(self.form)
        found: list[tuple[float, int, Scaling]] = []
        for scaling in self.scalings:
            hits, interest = self.between(low, high, scaling)
            best = np.argsort(-interest, kind="stable")[: 8 * MOST_BY_VALUE]
            found += zip(
                interest[best].tolist(), hits[best].tolist(), [scaling] * len(best), strict=True
            )
        count, alone = 0, set[tuple[int, int, int]]()
        for own, hit, scaling in sorted(found, key=lambda entry: -entry[0]):
            number, timing = divmod(hit, len(catalogue.timings))
            item = catalogue.item(number)
            sides = {(*item[:2], timing), (*item[3:], timing)}
            if not item.operation:
                alone |= sides
            elif item.operation in (Operation.SUM, Operation.DIFFERENCE) and alone & sides:
                continue  # one of the two gives the figure by itself
            for candidate in self.candidates(number, timing, scaling):
                if candidate.status.is_proved:
                    candidate.features.append(self._luck(own, candidate))
                    yield own, candidate
                    count += 1
            if count >= MOST_BY_VALUE:
                return

    def between(self, low: float, high: float, scaling: Scaling) -> tuple[Ints, Floats]:
        """The catalogue's values of such a size, and the interest of each."""
        hits = self.catalogue.sized(low / float(scaling.factor), high / float(scaling.factor))
        items, timings = np.divmod(hits, len(self.catalogue.timings))
        is_spoken_of = self.dating.is_spoken_of[timings]
        hits, items, timings = hits[is_spoken_of], items[is_spoken_of], timings[is_spoken_of]
        return hits, self.interest[items] + self.dating.interest[timings] - (scaling != PLAIN) / 4

    @cached_property
    def _neighbours(self) -> tuple[Floats, float]:
        """The interests of the values near the figure's, in order, and the share that match it."""
        low, high = range_of(self.form)
        reach = max((high + low) / 2 * NEIGHBOURHOOD, 2 * (high - low))
        near = [self.between(low - reach, high + reach, s)[1] for s in self.scalings]
        return np.sort(np.concatenate(near)), (high - low) / (high - low + 2 * reach)

    def _luck(self, interest: float, candidate: Candidate) -> Features:
        """How many readings as plain and as well named as this one would match by chance."""
        interests, share = self._neighbours
        expected = share * (len(interests) - int(np.searchsorted(interests, interest - 1e-9)))
        steps = (limit for limit in (0.03, 0.1, 0.3, 1, 3) if expected > limit)
        features = {f"chance matches over {limit}": 1.0 for limit in steps}
        if candidate.status is Status.AGREES and candidate.steps <= 1 and candidate.is_pointed_to:
            features[f"plain to see, {'if' if expected > 0.3 else 'and not'} likely by chance"] = (
                1.0
            )
        return features

    def _is_far_fetched(self, item: Item) -> bool:
        """Among many rows, one that no word points to, or some two, will give any short figure."""
        subjects, pair = self.plane.subjects, (item.subject, item.other_subject)
        if len(subjects) <= FEW_ROWS or not all(subjects[n].row for n in pair):
            return False
        if len(subjects) > MANY_ROWS and self._names_a_row:
            return all(self.subjects.anywhere[n] < 0.5 for n in pair)
        is_named = any(self.subjects.around[n] or subjects[n].sort == "total" for n in pair)
        is_short = self.form.figure.digits < 3 or len(subjects) > MANY_ROWS
        return pair[0] != pair[1] and not is_named and is_short

    @cached_property
    def _names_a_row(self) -> bool:
        """As the figure's subject, or just before it."""
        line, place = self.line, self.cue.place
        is_bracketed = line.sentence.word(place - 1) == "("
        near = [*(() if is_bracketed else line.subject(place)), place - 2, place - 1]
        return any(not own.column for at in near for own in line.names.get(at, ()))

    def candidates(self, number: int, timing_number: int, scaling: Scaling) -> Iterator[Candidate]:
        catalogue, cue = self.catalogue, self.cue
        item, timing = catalogue.item(number), catalogue.timings[timing_number]
        level = catalogue.level(number, timing.view)
        if np.isnan(level) or not fits(scaling, cue, self.plane, item, timing, level):
            return
        if self._is_far_fetched(item):
            return
        value = float(catalogue.proof[number, timing_number]) * float(scaling.factor)
        may_be_negated = level < 0 and not item.operation and not self.form.figure.is_signed
        for is_negated in (False, True) if may_be_negated else (False,):
            told = -value if is_negated else value
            is_worked_out = bool(item.operation or timing.base or timing.view.summary)
            status, agreement = agreement_of(cue, told, is_worked_out=is_worked_out)
            shape = (
                *self._shape(
                    item, timing, is_dated="date agrees" in self.dating.features[timing_number]
                ),
                f"scaled {scaling.name}",
                *["negated"] * is_negated,
            )
            pointing = self._pointing(item)
            settled = {f"{status.value}, {pointing}": 1.0}
            views = [view for view in (timing.view, timing.base) if view]
            steps = bool(item.operation) + bool(timing.base) + (scaling != PLAIN) + is_negated
            steps += sum(bool(view.summary) + (view.name == "other") for view in views)
            settled |= {"steps": steps, "more steps than two": max(0, steps - 2)}
            yield Candidate(
                status,
                (*shape, status.value),
                [*self.features(item), self.dating.features[timing_number], agreement, settled],
                self.keys(item, timing),
                partial(self._query, item, timing, scaling, is_negated=is_negated),
                pointing,
            )

    def _pointing(self, item: Item) -> str:
        """How firmly the figure's own words point to an item."""
        axes = ((self.subjects, item.subject), (self.quantities, item.quantity))
        is_of_one = item.subject == item.other_subject and item.quantity == item.other_quantity
        is_a_target = (
            "target" in self.line.all_hints or self.line.marks.parts(self.cue.place)["level"] < 0.9
        )
        if is_of_one and any(own.is_ruled_out(n, may_be_a_target=is_a_target) for own, n in axes):
            return RULED_OUT
        if any(axis.is_passed_over(number) for axis, number in axes):
            return "passed over"
        is_named = any(axis.own[number] > 0.99 for axis, number in axes)
        if self.is_settled(item):
            return "named" if is_named and not item.operation else "settled"
        return "unsettled"

    def _shape(self, item: Item, timing: Timing, *, is_dated: bool) -> Iterator[str]:
        plane = self.plane
        yield f"subject {plane.subjects[item.subject].sort}"
        yield f"quantity {plane.quantities[item.quantity].sort}"
        if item.operation:
            is_across = item.subject == item.other_subject
            other = (
                plane.quantities[item.other_quantity]
                if is_across
                else plane.subjects[item.other_subject]
            )
            yield item.operation.name.lower()
            axis = "quantity" if is_across else "subject"
            yield f"{item.operation.name.lower()} with {axis} {other.sort}"
        elif not timing.base:
            yield f"unit {plane.units[item.subject, item.quantity].name.lower()}"
        if timing.operation and timing.base:
            is_percent = plane.units[item.subject, item.quantity].name.endswith("PERCENT")
            yield f"{timing.operation.name.lower()} over time{' of a rate' * is_percent}"
            yield f"{timing.view.name} from {timing.base.name}"
        else:
            yield "at its date" if is_dated else f"at {timing.view.name}"
        yield from self.subjects.naming(item.subject)
        yield from self.quantities.naming(item.quantity)
        if plane.timeline.track or plane.timeline.per:
            yield f"per {plane.timeline.per}" if plane.timeline.per else "longer periods"

    def _query(self, item: Item, timing: Timing, scaling: Scaling, *, is_negated: bool) -> Measure:
        is_a_share = scaling.name == "per cent" and item.operation is Operation.RATIO
        query = self.catalogue.query(item, timing, as_share=is_a_share)
        scaling = scaling._replace(factor=scaling.factor / 100) if is_a_share else scaling
        query = scaling.applied(query, int(self.plane.scales[item.subject, item.quantity]))
        return Negated(query) if is_negated else query


def agreement_of(cue: Cue, value: float, *, is_worked_out: bool) -> tuple[Status, Features]:
    """Whether a value gives the figure and, if it doesn't, how near it comes."""
    said, word = float(cue.form.figure.value), cue.move.word if cue.move else None
    told = math.copysign(value, said) if word else value
    status = status_of(cue.form, told, is_worked_out=is_worked_out)
    features = {f"digits that are {status.value}": float(min(cue.form.figure.digits, 5))}
    may_turn = word and (word.is_valuing or word.sense is Sense.UNLISTED)
    if word and may_turn and value * word.sign < 0:
        features["goes against the word's usual way"] = 1.0
    elif word and value * word.sign < 0:
        # "we lost $900 to churn" tells no move, but a cell that holds the amount lost.
        is_a_size = (
            not is_worked_out and value > 0 and not is_a_rate(cue) and word.up.startswith("gain")
        )
        features["is the size of a loss" if is_a_size else "goes the other way"] = 1.0
    if status.is_proved and said:
        lost = abs(abs(told / said) - 1)
        features |= {f"rounds off over {part}": 1.0 for part in (1e-6, 0.02) if lost > part}
        features["rounds off a single digit"] = float(lost > 1e-6 and cue.form.figure.digits == 1)
    if status is Status.DIFFERS:
        ratio = abs(math.log10(abs(value / said))) if value and said else math.inf
        if any(abs(ratio - power) < 0.002 for power in (3, 6)):
            features["differs by a scale"] = 1.0
        nearness = next((str(limit) for limit in (0.1, 0.3, 1, 2.5) if ratio <= limit), "far")
        features[f"differs, within {nearness}{' (rate)' * is_a_rate(cue)}"] = 1.0
    return status, features


def range_of(form: FigureForm) -> tuple[float, float]:
    """The least and the greatest size that could be printed as this figure."""
    figure, size = form.figure, abs(float(form.figure.value))
    margin = 10.0**-figure.places * (1.5 if figure.digits >= 3 else 0.5)
    padding = figure.places + figure.value.adjusted() + 1 - figure.digits
    if form.hedge or (padding >= 3 and figure.digits >= 2):
        step = 10.0 ** (figure.value.adjusted() + 1 - figure.digits)
        margin = max(margin, step if form.hedge else min(step / 2, size * float(ROUGH_ENOUGH)))
    return size - margin * (1 + 1e-9), size + margin * (1 + 1e-9)
