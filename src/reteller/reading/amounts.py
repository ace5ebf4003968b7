"""Turn the facts that were read into claims, and the figures that weren't into faults."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from reteller.language.clauses import Kind
from reteller.language.spans import Edit, Span
from reteller.language.words import stem
from reteller.query.expressions import Constant, Expression, Together
from reteller.reading.cues import Cue
from reteller.reading.occasions import defines
from reteller.reading.scene import Fact, Scene
from reteller.statements.claim import Fault, Form
from reteller.statements.figure_form import FigureForm, ListedAmount, SignedLevel
from reteller.statements.vocabulary import CUE_STEMS, Polar

MODIFIERS = ("JJ", "JJR", "VBN", "VBG", "NN")


def claim_figures(scene: Scene, signs: Mapping[int, Polar], *, spells_small: bool) -> None:
    """`spells_small` is the document's habit of writing counts below ten in words."""
    read = [node for fact in scene.facts.values() for node in fact.expression.walk()]
    thresholds = {node.content for node in read if isinstance(node, Constant)}
    for cue in scene.cues:
        clause = scene.context.clauses[cue.place]
        if cue.is_paired:  # a list can't lose a figure and stay in step with its partner
            clause = clause.around(Kind.PREDICATE, Kind.COMPARISON, Kind.CLAUSE)
        if cue.form.hedge and cue.form.figure.value in thresholds and not _is_bound(scene, cue):
            scene.facts.pop(cue.place, None)
        elif fact := scene.facts.get(cue.place):
            form = _spelling(scene, cue, fact.form) if spells_small else fact.form
            if fact.is_amount and form.figure.value < 0 and not cue.move:  # "(-15)" becomes "(+4)"
                form = replace(
                    form, figure=replace(form.figure, style=replace(form.figure.style, plus="+"))
                )
            if _is_a_named_gap(scene, cue, fact):
                form = replace(form, is_a_size=True)
            if fact.is_a_tally and scene.sentence.word(cue.start - 1) == "all":
                form = replace(
                    form,
                    if_changed=(Edit(scene.sentence.gap(range(cue.start - 1, cue.start)), ""),),
                )
            places, spare = range(cue.start, cue.place + 1), _spare(scene, cue)
            told = _told(scene, cue, fact, form, signs.get(cue.place))
            counts = _counted(scene, cue)
            scene.claim(
                places, *told, clause=clause, spare=spare, counts=counts, figure=fact.signed
            )
        elif not defines(scene, cue.place):
            reason = f"no cell gives {cue.form.figure.text}"
            scene.passage.faults.append(Fault(cue.span, clause, reason, _spare(scene, cue)))


def _is_a_named_gap(scene: Scene, cue: Cue, fact: Fact) -> bool:
    """In "a saving of $5" or "$5 unspent", an unknown word tells the sign, and can't be turned."""
    sentence = scene.sentence
    is_bare = sentence.word(cue.start - 1) in ("", "(", ":")
    is_neutral = is_bare or not CUE_STEMS["change"].isdisjoint(map(stem, sentence.words))
    is_unsigned = not cue.is_amount and not cue.form.figure.is_signed
    return fact.is_amount and is_unsigned and not is_neutral


def _is_bound(scene: Scene, cue: Cue) -> bool:
    return any(span.overlaps(cue.span) for span, _ in scene.formulas)


def _told(
    scene: Scene, cue: Cue, fact: Fact, form: FigureForm, sign: Polar | None
) -> tuple[Expression[Any], Form[Any]]:
    before = scene.facts.get(cue.listed_after.place) if cue.listed_after else None
    if before and cue.move:
        is_noun = scene.sentence.tag(cue.move.places[0]).startswith("NN")
        return Together((fact.told, before.told)), ListedAmount(form, cue.move.word, is_noun)
    if sign and fact.oriented_by and not fact.is_amount:
        return Together((fact.expression, fact.oriented_by)), SignedLevel(form, sign)
    return fact.told, form


def _spelling(scene: Scene, cue: Cue, form: FigureForm) -> FigureForm:
    figure, sentence = form.figure, scene.sentence
    counts = figure.is_count and sentence.tag(cue.place + 1).startswith(("NN", "JJ"))
    if not counts or figure.style.spelled_below or sentence.word(cue.place - 1) in "-–":
        return form
    return replace(form, figure=replace(figure, style=replace(figure.style, spelled_below=10)))


def _counted(scene: Scene, cue: Cue) -> Span | None:
    """The noun in "2 late trains"; there is none in "a 6-day wait"."""
    sentence, style = scene.sentence, cue.form.figure.style
    if (
        style.currency
        or style.percent
        or style.scale
        or sentence.word(cue.place - 1) in ("a", "an")
    ):
        return None
    place = cue.place + 1
    if sentence.word(place) == "-":
        return None
    while sentence.tag(place) in MODIFIERS and sentence.tag(place + 1) in ("NN", "NNS"):
        place += 1
    is_plural = cue.form.figure.value != 1
    return (
        sentence.tokens[place].span
        if sentence.tag(place) == ("NNS" if is_plural else "NN")
        else None
    )


def _spare(scene: Scene, cue: Cue) -> Span | None:
    """ "rose 5% to $40" reads as well without its 5%."""
    sentence, after = scene.sentence, scene.context.units[cue.place].stop
    if not cue.move or cue.start - cue.move.places.stop not in (0, 1):
        return None
    is_verb = sentence.tag(cue.move.places[0]).startswith("VB")
    has_level = sentence.word(after) == "to" and any(place > after for place in scene.facts)
    return scene.sentence.gap(range(cue.move.places.stop, after)) if is_verb and has_level else None
