"""Selection: "three of the five", "only South (down 11) and West (down 7) fell", "all but one"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from reteller.language.agreement import noun_for, verb_for
from reteller.language.clauses import Sentence
from reteller.language.numbers import find_figures
from reteller.language.spans import Edit, Span
from reteller.language.tokens import NUMBER
from reteller.language.words import same_case
from reteller.query import selections
from reteller.query.aggregates import RowCount
from reteller.query.cast import Cast
from reteller.query.queries import Query, Together, Value
from reteller.query.roles import has_each
from reteller.query.selections import Rows
from reteller.statements.account import Gap
from reteller.statements.calendar_words import count_words
from reteller.statements.claims import Claim, Form, Passage, Wording
from reteller.statements.figure_form import FigureForm
from reteller.statements.figures import counted_noun, form_at
from reteller.statements.statement import Setting, Statement

Scopes = tuple[Cast, ...]
LONGEST_LIST = 12  # rows; a longer one is no longer the example's kind of sentence
ALL = ("all", "both", "every", "each")


@dataclass(frozen=True)
class Count(Statement):
    """How many rows pass a test. `words` are a number, or "all" with or without theirs."""

    formula: selections.Selection
    out_of: selections.Selection | None = None  # for "all"

    def atoms(self, prose: str) -> Iterator[tuple[Span, str]]:
        return ((figure.span, NUMBER) for figure in find_figures(prose, self.words))

    def tell(self, setting: Setting) -> None:
        count, said = RowCount(self.formula), setting.text(self.words)
        sentence, places = setting.sentence, setting.places(self.words)
        if self.out_of:
            both = Together((count, RowCount(self.out_of)))
            noun = places.stop
            edits = _numbered(sentence, [noun], plural=True) if said.lower() in ALL[2:] else ()
            setting.claim(self.words, both, AllForm(said, edits), figure=count)
            return
        form = form_at(setting, self.words, count, unsigned=False)
        noun_span = counted_noun(setting, self.words, form)
        is_partitive = sentence.word(places.stop) == "of"
        verbs = _verbs_of(sentence, places[0]) if is_partitive else []
        agreeing = CountForm(form, *(_numbered(sentence, verbs, plural=p) for p in (False, True)))
        setting.claim(self.words, count, agreeing, counts=noun_span, figure=count)


@dataclass(frozen=True)
class CountForm(Form[Decimal]):
    figure: FigureForm
    if_one: tuple[Edit, ...]
    if_several: tuple[Edit, ...]

    def holds(self, content: Decimal) -> bool:
        return self.figure.holds(content)

    def print(self, content: Decimal) -> Wording:
        edits = self.if_one if content == 1 else self.if_several
        return Wording(self.figure.text_for(content), edits)

    def read_back(self, text: str) -> FigureForm | None:
        return self.figure.read_back(text)


@dataclass(frozen=True)
class AllForm(Form[tuple[Decimal, Decimal]]):
    """ "all four" becomes "three of the four"."""

    said: str
    if_not: tuple[Edit, ...] = ()

    def holds(self, content: tuple[Decimal, Decimal]) -> bool:
        told = [figure.value for figure in find_figures(self.said)] or [content[1]]
        return content[0] == content[1] == told[0]

    def print(self, content: tuple[Decimal, Decimal]) -> Wording:
        passing, total = map(int, content)
        if self.holds(content):
            return Wording(self.said)
        some = f"{count_words(passing) if passing else 'none'} of the" if passing < total else "all"
        return Wording(same_case(f"{some} {count_words(total)}", self.said[:1]), self.if_not)


@dataclass(frozen=True)
class Listing(Statement):
    """`words` list the rows of a selection, each as `item` tells the first.

    The statements within `item` are of `each` row. So is a figure elsewhere in the sentence that
    has `each` in its formula, which becomes a list too: "at 190 and 147".
    """

    formula: selections.Selection
    item: Span | None = None  # by default all the words, for a list of one
    noun: Span | None = None  # which agrees in number: "the only region"
    empty: Span | None = None  # what gives way to `none` if there are no rows
    none: str = ""
    at_most: int = 0  # rows, past which it no longer makes sense: "all but…"

    def tell(self, setting: Setting) -> None:
        item, query = self.item or self.words, ForEach(self.formula)
        own = [s for s in setting.statements if s is not self and has_each(s)]
        within = [s for s in setting.statements if s is not self and item.holds(s.words)]
        inside = _claims_of(within, setting)
        sentence, places = setting.sentence, setting.places(self.words)
        agreeing = [*(setting.places(self.noun) if self.noun else ()), *_verbs_of(sentence, places)]
        agreeing += _possessives(sentence, places) if self.noun else ()
        form = ListForm(
            item,
            setting.text(item),
            inside,
            has_serial_comma=", and " in setting.text(self.words),
            numbered=tuple(_numbered(sentence, agreeing, plural=p) for p in (False, True)),
            if_empty=Edit(self.empty, self.none) if self.empty else None,
            longest=self.at_most or LONGEST_LIST,
        )
        clause = sentence.clause_at(self.words)
        while clause.parent and clause.end < places.stop:
            clause = clause.parent
        if gap := next((own for own in within if isinstance(own, Gap)), None):
            setting.passage.fault(self.words, gap.reason, clause)
            return
        setting.claim(self.words, query, form, clause)
        for claim in _claims_of([s for s in own if not self.words.holds(s.words)], setting):
            listed = ListForm(claim.span, setting.text(claim.span), [claim])
            listed = replace(listed, is_shared=not claim.figure)
            setting.claim(claim.span, query, listed, claim.clause)


def _claims_of(statements: Sequence[Statement], setting: Setting) -> list[Claim]:
    own = replace(setting, passage=Passage(setting.sentence, setting.passage.block))
    first = (own.old(listing.formula) for listing in setting.of_kind(Listing))
    rows: Rows = next(filter(None, first), ())
    own.before = own.before.for_row(rows[0]) if rows else own.before
    for statement in statements:
        statement.tell(own)
    return sorted(own.passage.claims, key=lambda claim: claim.span)


@dataclass(frozen=True)
class ForEach(Query[Scopes]):
    rows: selections.Selection

    def evaluate(self, cast: Cast) -> Value[Scopes] | None:
        value = self.rows.evaluate(cast)
        return Value(tuple(map(cast.for_row, value.content)), value.cells) if value else None


@dataclass(frozen=True)
class ListForm(Form[Scopes]):
    item: Span
    said: str
    claims: Sequence[Claim]
    has_serial_comma: bool = False
    numbered: tuple[tuple[Edit, ...], ...] = ((), ())  # the edits for one row, and for several
    if_empty: Edit | None = None
    longest: int = LONGEST_LIST
    is_shared: bool = False  # a word for all the rows at once: the "down" of "down 5 and 3"

    def holds(self, content: Scopes) -> bool:
        return False  # a list is always printed afresh

    def print(self, content: Scopes) -> Wording | None:
        if not content:
            return Wording("", (self.if_empty,)) if self.if_empty else None
        if self.is_shared and content[1:]:
            each = [self.print((scope,)) for scope in content]
            return each[0] if len({own and own.text for own in each}) == 1 else None
        text, parts = "", list[tuple[Span, Any, Cast]]()
        for number, scope in enumerate(content if len(content) <= self.longest else ()):
            text += self._separator(number, len(content))
            at = self.item.start
            for claim in self.claims:
                value = claim.query.evaluate(scope)
                if not value or not (wording := claim.form.print(value.content)):
                    return None
                text += self.said[at - self.item.start : claim.span.start - self.item.start]
                parts.append((Span(len(text), len(text) + len(wording.text)), claim, scope))
                text, at = text + wording.text, claim.span.end
            text += self.said[at - self.item.start :]
        return Wording(text, self.numbered[len(content) > 1], tuple(parts)) if text else None

    def _separator(self, number: int, count: int) -> str:
        if number and number == count - 1:
            return ", and " if self.has_serial_comma and count > 2 else " and "
        return ", " * bool(number)


def _verbs_of(sentence: Sentence, subject: range | int) -> list[int]:
    """Those that agree with a list or a count: after it, or just before if it ends the clause."""
    places = range(subject, subject + 1) if isinstance(subject, int) else subject
    if sentence.word(places.start - 1) in ("was", "were", "is", "are"):
        return [places.start - 1]
    return sorted({verb for place in places for verb in sentence.verbs_of(place)})


def _possessives(sentence: Sentence, subject: range) -> list[int]:
    """The "its" of "Quay was the only shop to raise its prices"."""
    later = range(subject.stop, len(sentence.tokens))
    return [place for place in later if sentence.word(place) in ("its", "their")]


def _numbered(sentence: Sentence, places: Sequence[int], *, plural: bool) -> tuple[Edit, ...]:
    edits = []
    for token in (sentence.tokens[place] for place in places if place < len(sentence.tokens)):
        is_a_noun = token.tag.startswith("NN")
        text = noun_for(token.text, plural=plural) if is_a_noun else ""
        text = ("their" if plural else "its") if token.tag == "PRP$" else text
        text = text or verb_for(token.text, token.tag, plural=plural)
        edits += [Edit(token.span, text)] * (text != token.text)
    return tuple(edits)
