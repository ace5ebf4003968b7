"""Figures in words: "doubled", "half of all orders", "two thirds"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from reteller.claims.aggregates import Aggregate, Summary
from reteller.claims.claim import Form, Wording
from reteller.claims.directions import facts_by_words
from reteller.claims.expressions import Computed, Number, Operation, difference
from reteller.claims.scene import Fact, Scene
from reteller.claims.times import earlier_periods
from reteller.claims.vocabulary import FRACTIONS, HEDGES, MULTIPLES, Hedge
from reteller.language.numbers import SPELLED, rounded
from reteller.language.words import same_case

LEEWAY = Decimal("0.05")


@dataclass(frozen=True)
class ProportionForm(Form[Decimal]):
    """Stays while it is true, or gives way to a percentage or, for a verb, a direction."""

    said: str
    ratio: Decimal
    hedge: Hedge | None
    is_verb: bool

    def holds(self, content: Decimal) -> bool:
        error = content / self.ratio - 1
        if self.hedge in (Hedge.OVER, Hedge.AT_LEAST):
            return 0 <= (error if self.ratio > 1 or not self.is_verb else -error) < 8 * LEEWAY
        return -LEEWAY <= error <= (0 if self.hedge is Hedge.UNDER else LEEWAY)

    def print(self, content: Decimal) -> Wording | None:
        if self.holds(content):
            return Wording(self.said)
        if self.is_verb:
            return (
                None
                if content == 1
                else Wording(same_case("rose" if content > 1 else "fell", self.said))
            )
        return Wording(f"{rounded(100 * content, 0)}%") if self.ratio < 1 else None


def read_proportions(scene: Scene) -> None:
    for places, form in _proportions(scene):
        facts = [f for f in scene.facts.values() if not f.is_amount] or facts_by_words(
            scene, places[-1]
        )
        ratios = (
            ratio
            for fact in facts
            for ratio in _ratios(
                scene, fact, form, is_a_move=scene.sentence.word(places[0] - 1) == "by"
            )
        )
        if ratio := next((ratio for ratio in ratios if scene.agrees(ratio, form)), None):
            scene.claim(places, ratio, form)
        elif scene.facts or any(token.tag == "VBD" for token in scene.sentence.tokens):
            scene.passage.fault(scene.sentence.span_of(places), f"no cells give “{form.said}”")


def _proportions(scene: Scene) -> Iterator[tuple[range, ProportionForm]]:
    sentence = scene.sentence
    for place, word in enumerate(sentence.words):
        start, ratio = place, MULTIPLES.get(word)
        if word.removesuffix("s") in FRACTIONS and (
            sentence.word(place + 1) in ("of", "the")
            or "by" in sentence.words[max(0, place - 4) : place][-3:]
        ):
            start -= sentence.word(place - 1) == "-"
            parts = (SPELLED | {"a": 1}).get(sentence.word(start - 1))
            start -= bool(parts)
            is_fraction = parts or (word == "half" and sentence.tag(place - 1) not in ("JJ", "DT"))
            ratio = FRACTIONS[word.removesuffix("s")] * (parts or 1) if is_fraction else None
        if ratio:
            start, hedge = HEDGES.ending_at(sentence.words, start) or (start, None)
            places = range(start, place + 1)
            said = scene.text(places).replace(" - ", "-")
            yield places, ProportionForm(said, ratio, hedge, word.endswith("ed"))


def _ratios(scene: Scene, fact: Fact, form: ProportionForm, *, is_a_move: bool) -> Iterator[Number]:
    at, sheet = fact.at, fact.at.row.sheet
    wholes: list[Number] = []
    if form.is_verb or is_a_move:
        periods = earlier_periods(sheet, at.when)
        wholes += [replace(at, period=scene.roles.when(sheet, period)) for period in periods]
    else:
        rows = (scene.row_at(place) for place in scene.mentions.names)
        wholes += [replace(at, row=row) for row in rows if row and row is not at.row]
        wholes += [Aggregate(Summary.SUM, at, at.row)] if form.ratio < 1 else []
    for whole in wholes:
        gap = difference(at, whole)
        yield Computed(
            Operation.RATIO, Computed(Operation.ORIENTED, gap, gap) if is_a_move else at, whole
        )
