"""What the kinds that print a figure share: its form, its atom, and the noun that it counts."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from reteller.errors import InputError
from reteller.language.clauses import Clause, Kind, Sentence
from reteller.language.spans import Span
from reteller.language.tokens import NUMBER
from reteller.query.queries import Measure
from reteller.statements.figure_form import FigureForm, figure_form
from reteller.statements.statement import Setting


def figure_atom(span: Span, prose: str) -> Iterator[tuple[Span, str]]:
    if form := figure_form(span.of(prose)):
        start, end = form.figure.span
        yield Span(span.start + start, span.start + end), NUMBER


def form_at(setting: Setting, span: Span, measure: Measure, *, unsigned: bool) -> FigureForm:
    """How the example printed this figure, with the habits that it shows around it."""
    if not (form := figure_form(setting.text(span))):
        raise InputError(f"“{setting.text(span)}” is no figure, so it takes no formula")
    sentence, place, style = setting.sentence, setting.places(span)[-1], form.figure.style
    before, is_counting = sentence.word(place - 1), _is_counting(sentence, place)
    # In "↓ -20" the amount has a sign of its own, which turns with the arrow.
    has_two_signs = form.figure.is_signed and before in ("▲", "▼", "↑", "↓")
    unsigned &= not has_two_signs
    is_apart = before == "(" or has_two_signs or (setting.passage.block.labels and style.percent)
    if form.figure.value < 0 and is_apart and not unsigned:  # "(-15)" becomes "(+4)"
        style = replace(style, plus="+")
    if form.figure.is_count and is_counting and setting.habits.spells_small and before not in "-–":
        style = replace(style, spelled_below=style.spelled_below or 10)
    zero = ("no" if is_counting else "none") if style.spelled_below and not form.hedge else ""
    form = replace(form, figure=replace(form.figure, style=style), unsigned=unsigned, zero=zero)
    if not setting.habits.has_its_table:
        return form
    old = setting.old(measure)
    return _as_fine_as_its_range(form, sentence, place, old).fitted_to(old)


def _as_fine_as_its_range(
    form: FigureForm, sentence: Sentence, place: int, old: Decimal | None
) -> FigureForm:
    """The first end of "$2.4 billion to $2.45 billion" has only lost a nought."""
    style = form.figure.style
    is_a_range = sentence.word(place + 1) == "to" and sentence.tag(place + 2) == NUMBER
    other = figure_form(sentence.tokens[place + 2].text) if is_a_range else None
    if not other or old is None or not style.scale or other.figure.style.scale != style.scale:
        return form
    finer = replace(style, decimals=max(style.decimals, other.figure.style.decimals))
    fine = replace(form, figure=replace(form.figure, style=finer))
    return fine if fine.is_exactly(old) else form


def _is_counting(sentence: Sentence, place: int) -> bool:
    return sentence.tag(place + 1).startswith(("NN", "JJ"))


def counted_noun(setting: Setting, span: Span, form: FigureForm) -> Span | None:
    """The noun in "2 late trains"; there is none in "a 6-day wait"."""
    sentence, style, place = setting.sentence, form.figure.style, setting.places(span)[-1]
    is_an_amount = style.currency or style.percent or style.scale or style.clock
    if is_an_amount or sentence.word(place - 1) in ("a", "an") or sentence.word(place + 1) == "-":
        return None
    noun = sentence.governor(place)
    if noun is None or noun < place:
        return None
    agrees = sentence.tag(noun) == ("NN" if form.figure.value == 1 else "NNS")
    return sentence.tokens[noun].span if agrees and sentence.relation(place) == "nummod" else None


def unit_after(sentence: Sentence, place: int) -> range:
    """ "orders" in "48 orders", "of net debt" in "$5 of net debt"."""
    end = place + 1
    while end <= place + 6:
        word = sentence.word(end)
        is_a_link = word in ("-", "°", "/") or (word in ("of", "per") and end <= place + 2)
        is_a_noun = sentence.tag(end).startswith(("NN", "JJ")) and sentence.tag(end) != "NNT"
        if not is_a_link and not is_a_noun:
            break
        end += 1
    return range(place + 1, end)


def clause_of(setting: Setting, span: Span) -> Clause:
    """What goes with a figure. One of "5, 3 and 8" can't go and leave the rest in step."""
    sentence, place = setting.sentence, setting.places(span)[-1]
    clause = sentence.root.innermost(place)
    is_listed = any(
        sentence.word(place + step) in (",", "and") and sentence.tag(place + 2 * step) == NUMBER
        for step in (-1, 1)
    )
    is_paired = is_listed and (clause.end - clause.start == 1 or "respectively" in sentence.words)
    return clause.around(Kind.PREDICATE, Kind.COMPARISON, Kind.CLAUSE) if is_paired else clause
