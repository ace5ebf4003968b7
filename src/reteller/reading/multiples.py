"""Figures in words: "doubled", "half of all orders", "two thirds"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from reteller.language.clauses import Kind
from reteller.language.numbers import SPELLED, rounded
from reteller.language.words import same_case
from reteller.query.aggregates import Aggregate, Summary
from reteller.query.expressions import Computed, Constant, Number, Operation, Test, difference
from reteller.query.times import earlier_periods
from reteller.reading.implied import facts_by_words
from reteller.reading.scene import Fact, FigureFact, Scene
from reteller.statements.claim import Form, Wording
from reteller.statements.vocabulary import FRACTIONS, HEDGES, MULTIPLES, Hedge, Polar
from reteller.statements.word_forms import SignForm, WhileTrue
from reteller.tables.table import Unit

LEEWAY = Decimal("0.05")
CLOSE = ("just", "nearly", "almost", "a little")  # hedges that don't hold far from their figure
IN_WORDS = {
    Decimal(parts) / whole: words
    for words, parts, whole in (
        ("a tenth", 1, 10), ("a fifth", 1, 5), ("a quarter", 1, 4), ("a third", 1, 3),
        ("half", 1, 2), ("two thirds", 2, 3), ("three quarters", 3, 4), ("nine tenths", 9, 10),
    )
}  # fmt: skip
MAJORITY = Polar(1, "majority", "minority")


@dataclass(frozen=True)
class ProportionForm(Form[Decimal]):
    """Stays while it is true, or gives way to a percentage or, for a verb, a direction."""

    said: str
    ratio: Decimal
    hedge: Hedge | None
    is_verb: bool
    is_glossed: bool = False  # its percentage stands beside it, so it has to stay in words

    def holds(self, content: Decimal) -> bool:
        is_a_bound = self.hedge not in (None, Hedge.ABOUT)
        if not is_a_bound or self.said.lower().startswith(CLOSE):
            return self._is_near(content)
        return self._excess(content) >= 0 if self._is_over else self._excess(content) <= 0

    def print(self, content: Decimal) -> Wording | None:
        if self._is_near(content) or (self.ratio > 1 and self.holds(content)):
            return Wording(self.said)
        if self.is_verb:
            verb = "rose" if content > 1 else "fell"
            return None if content == 1 else Wording(same_case(verb, self.said))
        if self.is_glossed:
            near = min(IN_WORDS, key=lambda ratio: abs(ratio - content))
            hedge = ("", "more than ", "less than ")[int(content.compare(near))]
            return Wording(same_case(hedge + IN_WORDS[near], self.said))
        return Wording(f"{rounded(100 * content, 0)}%") if self.ratio < 1 else None

    @property
    def _is_over(self) -> bool:
        return self.hedge in (Hedge.OVER, Hedge.AT_LEAST)

    def _excess(self, content: Decimal) -> Decimal:
        """ "More than halved" is less than half."""
        error = content / self.ratio - 1
        return -error if self.is_verb and self.ratio < 1 else error

    def _is_near(self, content: Decimal) -> bool:
        if self._is_over:
            most = 3 * LEEWAY if self.said.lower().startswith(CLOSE) else 8 * LEEWAY
            return 0 <= self._excess(content) < most
        return (
            -2 * LEEWAY <= self._excess(content) <= 0
            if self.hedge is Hedge.UNDER
            else abs(self._excess(content)) <= LEEWAY
        )


def read_proportions(scene: Scene) -> None:
    for places, form in _proportions(scene):
        is_a_move = scene.sentence.word(places[0] - 1) == "by"
        gloss = None if is_a_move or form.ratio > 1 else _percentage_beside(scene, places[-1])
        levels: list[Fact] = [fact for fact in scene.facts.values() if not fact.is_amount]
        facts = [gloss] if gloss else levels or list(facts_by_words(scene, places[-1]))
        subject = scene.sentence.subject(scene.context.clauses[places[0]])
        facts.sort(key=lambda fact: fact.at.row not in map(scene.row_at, subject))
        form = replace(form, is_glossed=bool(gloss))
        ratios = (r for fact in facts for r in _ratios(scene, fact, form, is_a_move=is_a_move))
        if ratio := next((ratio for ratio in ratios if scene.agrees(ratio, form)), None):
            scene.claim(places, ratio, form)
        elif scene.facts or any(token.tag == "VBD" for token in scene.sentence.tokens):
            scene.passage.fault(scene.sentence.span_of(places), f"no cells give “{form.said}”")
    _read_majorities(scene)


def _read_majorities(scene: Scene) -> None:
    """ "a majority (58%)" and "most staff feel safe", where a percentage tells."""
    sentence = scene.sentence
    for place, word in enumerate(sentence.words):
        places, is_most = range(place, place + 1), word == "most" and not place
        if not (is_most or word in (MAJORITY.up, MAJORITY.down)) or scene.is_claimed(places):
            continue
        gloss = _percentage_beside(scene, place)
        facts = [gloss] if gloss else facts_by_words(scene, place)
        said, sign = scene.text(places), -1 if word == MAJORITY.down else 1
        for fact in (fact for fact in facts if _is_a_percentage(scene, fact)):
            half = Constant(Decimal(50))
            over = Test(fact.told, ">", half) if is_most else difference(fact.told, half)
            form = WhileTrue(said) if is_most else SignForm(said, MAJORITY._replace(sign=sign))
            if scene.agrees(over, form):
                scene.claim(places, over, form)
                break


def _percentage_beside(scene: Scene, place: int) -> Fact | None:
    """One that says the same again: "half of staff (53%)", "53%, or just over half"."""
    sentence, clause = scene.sentence, scene.context.clauses[place].around(Kind.CLAUSE)
    for at, fact in scene.facts.items():
        between = sentence.words[min(at, place) : max(at, place)]
        is_again = at in clause.places and not {"(", "or", ","}.isdisjoint(between)
        is_alone = not any(min(at, place) < other < max(at, place) for other in scene.facts)
        if is_again and is_alone and not fact.is_amount and fact.form.figure.style.percent:
            return fact
    return None


def _is_a_percentage(scene: Scene, fact: Fact) -> bool:
    if isinstance(fact, FigureFact):
        return bool(fact.form.figure.style.percent)
    cell = fact.at.cell(scene.cast)
    return cell is not None and cell.unit in (Unit.PERCENT, Unit.LIKELY_PERCENT)


def _proportions(scene: Scene) -> Iterator[tuple[range, ProportionForm]]:
    sentence = scene.sentence
    for place, word in enumerate(sentence.words):
        start, ratio = place, MULTIPLES.get(word)
        if word.removesuffix("s") in FRACTIONS and (
            sentence.word(place + 1) in ("of", "the", "(")
            or (word == "half" and HEDGES.ending_at(sentence.words, place))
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
    if form.ratio < 1 and not form.is_verb and not is_a_move and _is_a_percentage(scene, fact):
        yield Computed(Operation.RATIO, fact.told, Constant(Decimal(100)))
    if form.is_verb or is_a_move:
        periods = earlier_periods(sheet, at.when)
        wholes += [replace(at, period=scene.roles.when(sheet, period)) for period in periods]
    else:
        rows = [scene.row_at(place) for place in scene.mentions.names]
        if at.row.heading and at.row.heading.is_total and form.ratio < 1:  # "North had half of it"
            parts = (replace(at, row=row) for row in rows if row and row is not at.row)
            yield from (Computed(Operation.RATIO, part, at) for part in parts)
        wholes += [replace(at, row=row) for row in rows if row and row is not at.row]
        wholes += [Aggregate(Summary.SUM, at, at.row)] if form.ratio < 1 else []
    for whole in wholes:
        gap = difference(at, whole)
        yield Computed(
            Operation.RATIO, Computed(Operation.ORIENTED, gap, gap) if is_a_move else at, whole
        )
